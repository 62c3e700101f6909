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
    # Python 3.12 dropped imp. Older ones get our loader too, since theirs reads source in a way that cannot be watched.
    _supply("imp", PY_SOURCE=1, new_module=types.ModuleType, load_module=_load_module, load_source=load_source, reload=importlib.reload)
    # Python 3.8 dropped cgi.escape, and 3.13 the rest of cgi.
    _supply("cgi", escape=_escape)
    # The display modules need these to be imported.
    tkinter = _supply("tkinter", Tk=_NoWindow)
    vars(tkinter).setdefault("_tkinter", types.SimpleNamespace(DONT_WAIT=2))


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


def _supply(name: str, **members: object) -> types.ModuleType:
    """Sets members of one of Python's modules, or of an empty one where it is missing. The rest stays for the student to import."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = importlib.import_module(name)
    except ImportError:
        module = sys.modules[name] = types.ModuleType(name)
        module.__spec__ = importlib.machinery.ModuleSpec(name, None)  # importlib.util.find_spec refuses a module without one
    vars(module).update(members)
    return module


def _load_module(name: str, file: Optional[IO[Any]], path: str, _details: object) -> types.ModuleType:
    return load_source(name, path, file)


def _escape(text: str, quote: bool = False) -> str:
    escaped = html.escape(text, quote=False)
    return escaped.replace('"', "&quot;") if quote else escaped


class _NoWindow:
    def __init__(self, *_args: object, **_options: object) -> None:
        raise RuntimeError("Frontier opens no window: give pacman.py -q, or autograder.py --no-graphics")
