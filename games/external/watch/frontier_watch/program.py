"""Runs a program as `python SCRIPT`, `python -m MODULE` or `python -c CODE` would, and watches all of it, its last thread included."""

import os
import sys

from . import log, session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List


def run_script(path: str, namespace: "Dict[str, Any]") -> None:
    if not os.path.isfile(path):  # a folder with a __main__.py
        sys.path.insert(0, path)
        __import__("runpy")._run_module_as_main("__main__", False)
        return
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    if sys.version_info >= (3, 9):
        path = os.path.join(os.getcwd(), path)
    loader = session.machinery.SourceFileLoader("__main__", path)
    namespace.update(__file__=path, __cached__=None, __loader__=loader)
    exec(session.compile_source(loader.get_data(path), path), namespace)  # noqa: S102


def run(form: str, words: "List[str]") -> None:
    namespace = vars(sys.modules["__main__"])
    if form == "-m":
        sys.argv[:] = [form, *words[1:]]
        sys.path.insert(0, os.getcwd())
        __import__("runpy")._run_module_as_main(words[0])
    elif form == "-c":
        sys.argv[:] = [form, *words[1:]]
        sys.path.insert(0, "")
        exec(session.compile_watched(words[0], "<string>", words[0]), namespace)  # noqa: S102
    else:
        sys.argv[:] = words
        run_script(words[0], namespace)


def without_own_frames(trace: "Any") -> "Any":
    while trace is not None and trace.tb_frame.f_code.co_filename.startswith(session.OWN_FOLDER):
        trace = trace.tb_next
    if sys.version_info >= (3, 7):  # noqa: UP036 (3.6 cannot change a traceback)
        kept = trace
        while kept is not None and kept.tb_next is not None:
            if kept.tb_next.tb_frame.f_code.co_filename.startswith(session.OWN_FOLDER):
                kept.tb_next = kept.tb_next.tb_next
            else:
                kept = kept.tb_next
    return trace


def note_crash(error: BaseException) -> None:
    path, line = "", 0
    trace = error.__traceback__
    while trace is not None:
        if trace.tb_frame.f_code.co_filename in log.files and 0 < (trace.tb_lineno or 0) <= log.files[trace.tb_frame.f_code.co_filename].line_count:
            path, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
    file = log.files[path].declare() if path else ""
    log.write(f"X\t{file}\t{line}\t{type(error).__name__}: {log.escape(str(error)[:300])}\n")


def main(course: "Any") -> None:
    """The arguments are the course's settings, the seed, the log, the name to watch, the two counts of lines, the form of the command, and its words.

    The course, unless it is None, is a module that knows the program's engine.
    """
    settings, seed, path, wanted, line_count, lines_after, form, *words = sys.argv[1:]
    if seed != "0":
        __import__("random").seed(int(seed))
    session.install()
    if course:
        course.install(settings)
    session.watch_input()
    session.begin(path, wanted, int(line_count), int(lines_after))
    try:
        run(form, words)
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as error:  # noqa: BLE001
        note_crash(error)
        session.end()
        trace = without_own_frames(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)
