//! One interpreter that has an engine loaded. `host.py` and `host.mjs` are the other end.
//!
//! It is sent a line for each batch: the time allowed in milliseconds, a space, and the request. It sends an empty reply
//! when the engine has loaded, and then one for each batch. It ends itself when its input closes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;
use std::sync::{Arc, atomic::AtomicUsize, atomic::Ordering};
use std::thread;

/// Starts a line that is a reply, and not something that the engine printed.
const REPLY_MARK: char = '\u{1e}';
const LONGEST_REPLY: u64 = 64 << 20;
const LONGEST_PRINT: u64 = 2_000;
/// An engine that prints in every run would bury the command's own messages.
const MAX_PRINTS: usize = 20;

pub(crate) struct Interpreter {
    pub program: &'static str,
    arguments: &'static [&'static str],
    runner: &'static str,
}

static PYTHON: Interpreter = Interpreter {
    program: "python3",
    arguments: &["-B", "-c", include_str!("host.py")],
    runner: include_str!("../../../../www/engine/runner.py"),
};

static NODE: Interpreter = Interpreter {
    program: "node",
    arguments: &["--input-type=module", "-e", include_str!("host.mjs"), "--"],
    runner: include_str!("../../../../www/engine/runner.mjs"),
};

impl Interpreter {
    pub(crate) fn of(path: &Path) -> Option<&'static Interpreter> {
        match path.extension()?.to_str()? {
            "py" => Some(&PYTHON),
            "js" | "mjs" | "cjs" => Some(&NODE),
            _ => None,
        }
    }
}

/// What a process sent, with the number that it was started under. `None` once it has ended.
pub(crate) type Event = (u64, Option<String>);

/// Passes an engine's first prints on to the error stream, under its name.
#[derive(Clone)]
pub(crate) struct Prints {
    name: String,
    count: Arc<AtomicUsize>,
}

impl Prints {
    pub(crate) fn new(name: &str) -> Prints {
        Prints { name: name.to_owned(), count: Arc::default() }
    }

    fn pass_on(&self, line: &str) {
        if line.is_empty() {
            return;
        }
        match self.count.fetch_add(1, Ordering::Relaxed) {
            ..MAX_PRINTS => crate::print::to_stderr(&format!("{}: {line:.*}", self.name, LONGEST_PRINT as usize)),
            MAX_PRINTS => crate::print::to_stderr(&format!("{}: …", self.name)),
            _ => {}
        }
    }
}

/// A longer line comes in pieces.
fn lines(stream: impl Read, longest: u64) -> impl Iterator<Item = String> {
    let mut stream = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        stream.by_ref().take(longest).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
    })
}

/// Dropping it ends the interpreter, and whatever that started.
pub(crate) struct Process(Child);

impl Process {
    pub(crate) fn start(
        interpreter: &Interpreter,
        engine: &Path,
        number: u64,
        events: Sender<Event>,
        prints: &Prints,
    ) -> io::Result<Process> {
        let mut command = Command::new(interpreter.program);
        command.args(interpreter.arguments).arg(engine).env("ASHLAB_RUNNER", interpreter.runner);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own it can be ended together with its children, and Ctrl-C prints no traceback.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process = Process(command.spawn()?);

        let output = process.0.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stray = prints.clone();
        thread::spawn(move || {
            for line in lines(output, LONGEST_REPLY) {
                match line.strip_prefix(REPLY_MARK) {
                    Some(reply) => _ = events.send((number, Some(reply.to_owned()))),
                    None => stray.pass_on(&line),
                }
            }
            events.send((number, None))
        });
        let errors = process.0.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let prints = prints.clone();
        thread::spawn(move || lines(errors, LONGEST_PRINT).for_each(|line| prints.pass_on(&line)));
        Ok(process)
    }

    /// A process that has ended takes nothing, and its end comes as an [`Event`].
    pub(crate) fn send(&mut self, timeout_ms: u32, request: &str) {
        let _ = self.0.stdin.as_mut().map(|input| input.write_all(format!("{timeout_ms} {request}\n").as_bytes()));
    }

    /// Ends it if need be, and says how it ended.
    pub(crate) fn end(mut self) -> String {
        self.kill();
        self.0.wait().map(|status| status.to_string()).unwrap_or_default()
    }

    fn kill(&mut self) {
        // Its input is open until it has been waited for, after which its id could be another's.
        if self.0.stdin.take().is_some() {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.0),
                rustix::process::Signal::KILL,
            );
            let _ = self.0.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}
