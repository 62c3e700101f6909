"""Lets every Python 3 edition of the course run on any Python from 3.6, with no Tk and no bytecode."""

import html
import importlib.machinery
import importlib.util
import os
import sys
import types
import warnings
from typing import IO, Any, Optional


def install() -> None:
    """Call this before any of the folder's files is imported. A second call does no harm."""
    sys.dont_write_bytecode = True
    # The engine's patterns have escapes such as "\A" in plain strings, of which Python 3.12 and later warn.
    warnings.filterwarnings("ignore", message=".*invalid escape sequence")
    sys.modules["imp"] = _imp()
    sys.modules["cgi"] = _cgi()
    sys.modules["tkinter"] = _tkinter()


def load_source(name: str, path: str, file: Optional[IO[Any]] = None) -> types.ModuleType:
    """Runs a file as the module of that name. As with imp, a module that is already loaded is run again in place."""
    loader = importlib.machinery.SourceFileLoader(name, os.path.abspath(getattr(file, "name", path)))
    spec = importlib.util.spec_from_file_location(name, loader.path, loader=loader)
    assert spec is not None
    is_new = name not in sys.modules
    if is_new:
        sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(sys.modules[name])
    except BaseException:
        if is_new:
            del sys.modules[name]
        raise
    return sys.modules[name]


def _module(name: str, **members: object) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__spec__ = importlib.machinery.ModuleSpec(name, None)  # importlib.util.find_spec refuses a module without one
    vars(module).update(members)
    return module


def _imp() -> types.ModuleType:
    """Python 3.12 dropped imp. Older ones get ours too, since theirs reads source in a way that cannot be watched."""

    def load_module(name: str, file: Optional[IO[Any]], path: str, _details: object) -> types.ModuleType:
        return load_source(name, path, file)

    return _module("imp", PY_SOURCE=1, new_module=types.ModuleType, load_module=load_module, load_source=load_source, reload=importlib.reload)


def _cgi() -> types.ModuleType:
    """Python 3.8 dropped cgi.escape, and 3.13 the rest, which the course does not use."""

    def escape(text: str, quote: bool = False) -> str:
        escaped = html.escape(text, quote=False)
        return escaped.replace('"', "&quot;") if quote else escaped

    return _module("cgi", escape=escape)


def _tkinter() -> types.ModuleType:
    """Enough for the display modules to be imported. Opening a window is an error."""

    class Window:
        def __init__(self, *_args: object, **_options: object) -> None:
            raise RuntimeError("Frontier opens no window: give pacman.py -q, or autograder.py --no-graphics")

    return _module(
        "tkinter",
        Tk=Window,
        Canvas=Window,
        PhotoImage=Window,
        TclError=type("TclError", (Exception,), {}),
        NW="nw",
        _tkinter=_module("_tkinter", DONT_WAIT=2),
    )
