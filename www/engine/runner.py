"""Runs batches on an author's Python engine, in the page and on the command line.

A request and a reply are JSON text. crates/schema/src/external/protocol.rs is the other end, and judges the results.
"""

from __future__ import annotations

import importlib.util
import json
import numbers
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from time import perf_counter
from typing import Any

Path = list  # The keys and indexes that lead to a dial.

_run_spec: Callable[[dict, list | None], Any]
_engine_path = ""


class Hung(BaseException):
    """Raised inside a run that has taken too long, by a host that can interrupt one."""


def _fault(kind: str, error: BaseException) -> dict:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _engine_path]
    line = frames[-1].lineno if frames else None
    message = traceback.format_exception_only(type(error), error)[-1].strip()
    if isinstance(error, SyntaxError) and error.filename == _engine_path:
        line = error.lineno
    if isinstance(error, Hung):
        return {"kind": "hung", "line": line}
    return {"kind": kind, "message": message, "line": line}


def load(path: str) -> str:
    """Imports the engine as a script beside it would. Gives a reply if that fails, and otherwise nothing."""
    global _run_spec, _engine_path
    _engine_path = os.path.abspath(path)
    folder, file_name = os.path.split(_engine_path)
    name = os.path.splitext(file_name)[0]
    sys.path.insert(0, folder)
    try:
        module_spec = importlib.util.spec_from_file_location(name, _engine_path)
        module = importlib.util.module_from_spec(module_spec)
        sys.modules.setdefault(name, module)
        module_spec.loader.exec_module(module)
        _run_spec = module.run_spec
    except BaseException as error:  # noqa: BLE001
        return json.dumps({"fault": _fault("load", error)})
    return ""


def _watched(container: dict | list, on_read: Callable[[Any], None]) -> dict | list:
    """A copy that reports each key that is read. Any other use of it reports `None`, for all keys."""
    base = dict if isinstance(container, dict) else list

    def reporting(name: str, names_key: bool) -> Callable:
        def method(self: Any, *args: Any, **kwargs: Any) -> Any:
            is_plain = names_key and args and (base is dict or isinstance(args[0], int) and args[0] >= 0)
            on_read(args[0] if is_plain else None)
            return getattr(base, name)(self, *args, **kwargs)

        return method

    by_key = {"__getitem__", "get", "setdefault"}
    harmless = {"__class__", "__class_getitem__", "__doc__", "__getattribute__", "__hash__", "__init__", "__new__"}
    harmless |= {"__contains__", "__len__", "__setitem__", "fromkeys"} if base is dict else {"__len__"}
    methods = {name: reporting(name, name in by_key) for name in vars(base) if name not in harmless}
    # A copy or a pickle of it is a plain one.
    methods["__reduce_ex__"] = lambda self, _: (base, (self.copy(),))
    if base is list:
        methods["__radd__"] = lambda self, other: other + self.copy()
    return type(base.__name__, (base,), methods)(container)


def _watch(spec: dict, paths: list[Path], reads: list[bool]) -> dict:
    """Swaps in containers that set `reads` when the engine reads the dial at the same position of `paths`."""
    root = [spec]
    for parent_path in sorted({tuple(path[:-1]) for path in paths}, key=len, reverse=True):
        keys = {path[-1]: at for at, path in enumerate(paths) if tuple(path[:-1]) == parent_path}

        def on_read(key: Any, keys: dict = keys) -> None:
            for known, at in keys.items():
                reads[at] = reads[at] or key is None or key == known

        holder, key = _place(root, [0, *parent_path])
        holder[key] = _watched(holder[key], on_read)
    return root[0]


def _place(root: Any, path: Path) -> tuple[Any, Any]:
    for step in path[:-1]:
        root = root[step]
    return root, path[-1]


def _plain(result: Any) -> dict | str:
    """The parts of a result that count, or its text if it has no `won`."""
    if not isinstance(result, (dict, Mapping)) or result.get("won") not in (True, False):
        return repr(result)
    plain = {}
    for key, value in result.items():
        kind = type(value)
        if kind is int:
            plain[str(key)] = value
        # Asking for an abstract class is slow.
        elif kind is not bool and kind is not str and isinstance(value, numbers.Integral):
            plain[str(key)] = int(value)
    plain["won"] = bool(result["won"])
    if isinstance(result.get("ending"), str):
        plain["ending"] = result["ending"]
    return plain


def _copier(value: Any) -> Callable[[], Any]:
    """Gives what makes a deep copy of `value`, many times as fast as `copy.deepcopy`. Its numbers may change meanwhile."""
    if not isinstance(value, (dict, list)):
        return lambda: value
    items = value.items() if isinstance(value, dict) else enumerate(value)
    nested = [(key, _copier(item)) for key, item in items if isinstance(item, (dict, list))]

    def copy() -> Any:
        copied = value.copy()
        for key, copy_item in nested:
            copied[key] = copy_item()
        return copied

    return copy if nested else value.copy


def _turn(spec: dict, dials: list) -> list:
    """Sets each path's value, and gives the paths and values that undo that."""
    before = []
    for path, value in dials:
        holder, key = _place(spec, path)
        before.append((path, holder[key]))
        holder[key] = value
    return before


def _runs(request: dict) -> Iterator[tuple[dict, list | None, list[bool]]]:
    """Each run's own copy of the spec and the actions, and the list that its reads will be noted in."""
    turned = json.loads(request["spec"])
    copy_spec = _copier(turned)
    copy_script = _copier(turned.get("script"))
    for cell in request["cells"]:
        written = _turn(turned, cell["set"])
        copy_actions = copy_script if cell["actions"] is None else cell["actions"].split().copy
        watched = cell["watch"]
        for seed in cell["seeds"]:
            spec = copy_spec()
            spec["seed"] = seed
            reads = [False] * len(watched)
            yield _watch(spec, watched, reads) if watched else spec, copy_actions(), reads
        _turn(turned, written)


def run_batch(text: str) -> str:
    """Stops early at a fault, or once the request's budget is spent."""
    request = json.loads(text)
    deadline = perf_counter() + request["budgetMs"] / 1000
    reply: dict = {"results": []}
    inside = 0.0
    try:
        for spec, actions, reads in _runs(request):
            began = perf_counter()
            result = _run_spec(spec, actions)
            ended = perf_counter()
            inside += ended - began
            plain = _plain(result)
            if reads and isinstance(plain, dict):
                plain["reads"] = reads
            reply["results"].append(plain)
            if ended > deadline:
                break
    except BaseException as error:  # noqa: BLE001
        reply["fault"] = _fault("exited" if isinstance(error, SystemExit) else "threw", error)
    reply["ms"] = 1000 * inside
    return json.dumps(reply, separators=(",", ":"))
