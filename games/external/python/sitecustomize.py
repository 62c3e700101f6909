"""Logs the files that a Python process uses, so that a batch can tell when a result is out of date.

Frontier puts a copy in a folder on PYTHONPATH, so every Python that a program starts runs it first.
Each process appends to its own log in that folder at once, so nothing is lost when it is killed.
trace.go reads the logs.

It wraps functions, because Python 3.6 has no audit hooks, and because a hook would slow every
id() and so every deepcopy. It imports only what Python has loaded already, so it hides no module
of the program's.
"""

import abc
import builtins
import io
import os
import site
import stat
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Set, Tuple

FOLDER = os.path.dirname(__file__)
START = os.environ.get("FRONTIER_TRACE_START", "")  # the working directory in which the program was started
STANDARD_LIBRARY = os.path.join(os.path.dirname(os.__file__), "")
IGNORED_FOLDERS = ("/proc/", "/sys/", "/dev/", FOLDER)

# Functions that leave the reading to native code or to another program, by the module that has them.
NATIVE_READERS = {
    "sqlite3.dbapi2": "connect",
    "ctypes": "CDLL.__init__",
    "subprocess": "Popen.__init__",
    "h5py": "File.__init__",
}

real_open = os.open
real_stat = os.stat
logged: "Set[Tuple[str, str, bool]]" = set()


def stamp(path: str) -> str:
    """Describes what is at a path, as games.FileStamp does."""
    try:
        status = real_stat(path)
    except (OSError, ValueError):
        return "absent"
    if stat.S_ISDIR(status.st_mode):
        return f"folder:{status.st_mtime_ns}"
    return f"file:{status.st_size}:{status.st_mtime_ns}" if stat.S_ISREG(status.st_mode) else "other"


def is_library(path: str) -> bool:
    return path.startswith(STANDARD_LIBRARY) or "site-packages" in path or "dist-packages" in path


def log(kind: str, path: "Any", relative: bool = False) -> None:
    """Logs a use, unless it has been logged. A relative one depends on where the program was started."""
    try:
        path = os.fsdecode(path)
        relative = relative or not os.path.isabs(path) and os.getcwd() == START
        path = os.path.abspath(path)
    except (TypeError, ValueError, OSError):  # a file descriptor, or a mistake that the real function reports
        return
    if (kind, path, relative) in logged or path.startswith(IGNORED_FOLDERS) or "__pycache__" in path or "\0" in path:
        return
    logged.add((kind, path, relative))
    found = "absent" if kind == "no-module" else stamp(path)
    record = f"{time.time():.6f} {kind} {found} {is_library(path):d} {relative:d} {path}\0"
    try:
        file = real_open(os.path.join(FOLDER, f"{os.getpid()}.log"), os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o600)
        try:
            os.write(file, os.fsencode(record))
        finally:
            os.close(file)
    except UnicodeError:  # no file has such a name
        pass
    except OSError:
        mark_incomplete()


def mark_incomplete() -> None:
    """Tells Frontier that a log is incomplete, in a way that works on a full disk."""
    try:
        os.unlink(__file__)
    except OSError:
        pass


def log_open(file: "Any" = None, mode: "Any" = "r", *more: "Any", **named: "Any") -> None:
    mode = str(mode)
    if "w" in mode or "x" in mode:
        log("write", file)
        return
    if "r" in mode or "+" in mode:
        log("read", file)
    if "a" in mode or "+" in mode:
        log("append", file)


def log_os_open(path: "Any" = None, flags: int = 0, *more: "Any", **named: "Any") -> None:
    if flags & (os.O_TRUNC | os.O_EXCL):
        log("write", path)
        return
    if not flags & os.O_WRONLY:
        log("read", path)
    if flags & (os.O_WRONLY | os.O_RDWR):
        log("append", path)


def log_rename(src: "Any" = None, dst: "Any" = None, **named: "Any") -> None:
    log("read", src)
    log("write", dst)


def path_logger(kind: str, default: "Any" = None) -> "Callable[..., None]":
    def log_path(path: "Any" = default, *more: "Any", **named: "Any") -> None:
        log(kind, default if path is None else path)

    return log_path


class Wrapped:
    """A function that logs before it runs. Like a built-in, it does not become a method in a class, on which pathlib relies."""

    def __init__(self, module: "Any", name: str, before: "Callable[..., None]") -> None:
        self.__wrapped__ = getattr(module, name)
        self.__module__ = module.__name__  # with the name, this is how it is pickled
        self.name = name
        self.before = before

    def __call__(self, *arguments: "Any", **named: "Any") -> "Any":
        if named.get("dir_fd") is None:
            try:
                self.before(*arguments, **named)
            except TypeError:  # the real function reports it
                pass
        return self.__wrapped__(*arguments, **named)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.__wrapped__, name)

    def __eq__(self, other: object) -> bool:  # for `os.stat in os.supports_fd`
        return other is self or other is self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce__(self) -> "Any":
        return self.name


def wrap(module: object, name: str, before: "Callable[..., None]") -> None:
    if hasattr(module, name):
        setattr(module, name, Wrapped(module, name, before))


def wrap_method(owner: object, name: str, before: "Callable[..., None]") -> None:
    method = getattr(owner, name)

    def wrapped(*arguments: "Any", **named: "Any") -> "Any":
        before(*arguments, **named)
        return method(*arguments, **named)

    setattr(wrapped, "__wrapped__", method)
    setattr(owner, name, wrapped)


def log_arguments(*arguments: "Any", **named: "Any") -> None:
    """Logs as read the first path among some arguments or in a list among them, and each other one that is a file."""
    lists = [argument if isinstance(argument, (list, tuple)) else [argument] for argument in (*arguments, *named.values())]
    paths = [word for words in lists for word in words if isinstance(word, (str, bytes, os.PathLike))]
    for index, path in enumerate(paths):
        if index == 0 or stamp(os.fsdecode(path)).startswith("file:"):
            log("read", path)


def wrap_native_reader(loader: "Any", dotted_name: str) -> None:
    """Wraps a function of a module once its loader has run it."""
    run = loader.exec_module

    def run_and_wrap(module: "Any") -> None:
        run(module)
        class_name, _, name = dotted_name.rpartition(".")
        owner = getattr(module, class_name, None) if class_name else module
        if owner is not None and hasattr(owner, name):
            wrap_method(owner, name, log_arguments)

    loader.exec_module = run_and_wrap


def log_import(name: str, path: "Any", spec: "Any") -> None:
    """Logs the file of a module, and the folders in which one of that name would have been found first."""
    last = name.rpartition(".")[2]
    file = spec.origin if spec is not None and spec.has_location else None
    folders = list(sys.path if path is None else path)
    if path is None and site.ENABLE_USER_SITE and site.USER_SITE not in folders:
        folders.insert(0, str(site.USER_SITE))  # it joins the path when something is first installed there
    for entry in folders:
        if not isinstance(entry, str):
            continue
        folder = os.path.abspath(entry)
        place = os.path.join(folder, last)
        relative = path is None and folder == START
        if file and os.path.abspath(file).startswith((place + ".", place + os.sep)):
            log("read", getattr(spec.loader, "archive", file), relative)
            if spec.submodule_search_locations is None and not is_library(place):
                log("look", os.path.join(place, "__init__.py"))
            return
        log("no-module", place, relative)
        if spec is None:  # any folder of that name would do as a package
            log("look", place, relative)
    log("read", file)


def wrap_imports() -> None:
    machinery: Any = sys.modules["_frozen_importlib_external"]
    find_spec = machinery.PathFinder.find_spec

    def logged_find_spec(fullname: str, path: "Any" = None, target: "Any" = None) -> "Any":
        log("read", getattr(sys.modules.get("__main__"), "__file__", None))
        spec = find_spec(fullname, path, target)
        try:
            log_import(fullname, path, spec)
        except OSError:  # the working directory is gone
            mark_incomplete()
        if fullname in NATIVE_READERS and spec is not None and isinstance(spec.loader, machinery.SourceFileLoader):
            wrap_native_reader(spec.loader, NATIVE_READERS[fullname])
        return spec

    machinery.PathFinder.find_spec = staticmethod(logged_find_spec)
    # These load a file by its path.
    wrap_method(machinery.SourceFileLoader, "path_stats", lambda loader, path: log("read", path))
    wrap_method(machinery.FileLoader, "get_data", lambda loader, path: log("read", path))


def wrap_file_io() -> None:
    real = io.FileIO

    class AnyFileIO(abc.ABCMeta):
        def __instancecheck__(cls, instance: object) -> bool:  # open() still makes the real one
            return isinstance(instance, real) if cls is FileIO else super().__instancecheck__(instance)

    class FileIO(io.FileIO, metaclass=AnyFileIO):
        def __init__(self, *arguments: "Any", **named: "Any") -> None:
            log_open(*arguments, **named)
            super().__init__(*arguments, **named)

    setattr(io, "FileIO", FileIO)


def wrap_files() -> None:
    wrap(builtins, "open", log_open)
    setattr(io, "open", builtins.open)
    wrap(io, "open_code", path_logger("read"))
    wrap_file_io()
    wrap(os, "open", log_os_open)
    for name in ("stat", "lstat", "access"):
        wrap(os, name, path_logger("look"))
    if os.name == "nt":  # where these do not call os.stat
        for name in ("exists", "lexists", "isfile", "isdir"):
            wrap(os.path, name, path_logger("look"))
    for name in ("listdir", "scandir"):
        wrap(os, name, path_logger("list", os.curdir))
    for name in ("rename", "replace"):
        wrap(os, name, log_rename)
    wrap(os, "mkdir", path_logger("write"))


def run_original_sitecustomize() -> None:
    """Runs the sitecustomize that this one hides, if there is one."""
    sys.path[:] = [entry for entry in sys.path if entry != FOLDER]
    this = sys.modules["frontier_trace"] = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


wrap_files()
wrap_imports()
log("python", sys.executable)
run_original_sitecustomize()
