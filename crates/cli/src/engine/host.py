"""The process that runs a Python engine for the command line. process.rs is the other end."""

import sys

# `-c` puts the current folder first, where a file could stand in for a standard module.
sys.path[:] = [folder for folder in sys.path if folder]

import faulthandler
import os
import queue
import signal
import threading
import types

REPLY_MARK = "\x1e"
GRACE_SECONDS = 3

runner = types.ModuleType("ashlab_runner")
exec(compile(os.environ.pop("ASHLAB_RUNNER"), "ashlab_runner", "exec"), vars(runner))  # noqa: S102

# The engine gets an empty input, and what it prints goes to the error stream.
requests = os.fdopen(os.dup(0), encoding="utf-8")
replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout.reconfigure(line_buffering=True, encoding="utf-8", errors="replace")
lines: "queue.SimpleQueue[str]" = queue.SimpleQueue()


def read_requests() -> None:
    """The input closes however the command ends. This process then ends too, with any that the engine started."""
    for line in requests:
        lines.put(line)
    if hasattr(os, "killpg"):
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def interrupt(*_: object) -> None:
    raise runner.Hung


def set_alarm(seconds: float) -> None:
    """Zero turns it off. Only an interruption from inside can say at which line the engine hangs."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    # Native code can keep every Python thread from running, but not this watchdog.
    if seconds:
        faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def reply(text: str) -> None:
    replies.write(f"{REPLY_MARK}{text}\n")
    replies.flush()


threading.Thread(target=read_requests, daemon=True).start()
sys.argv[:] = sys.argv[1:]
reply(runner.load(sys.argv[0]))
while True:
    timeout_ms, request = lines.get().split(" ", 1)
    set_alarm(int(timeout_ms) / 1000)
    answer = runner.run_batch(request)
    set_alarm(0)
    reply(answer)
