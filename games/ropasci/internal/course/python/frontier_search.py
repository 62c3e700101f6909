"""Runs a search package as `python -m search BOARD.json` does, and keeps its output for the referee."""

import atexit
import io
import os
import runpy
import sys
import threading
from contextlib import suppress

import frontier_host as host
import frontier_package as package
from frontier_space import peak_megabytes


class Capture(threading.Thread):
    """Copies the start of standard output to a file as it comes. Standard error stays the agent's prints."""

    def __init__(self, path: str, most: int) -> None:
        super().__init__(daemon=True)
        self.file, self.room = os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600), most
        self.source, sink = os.pipe()
        os.dup2(sink, 1)
        os.close(sink)
        self.stdout, sys.stderr = (
            io.TextIOWrapper(os.fdopen(number, "wb", closefd=False), "utf-8", "backslashreplace", line_buffering=True) for number in (1, 2)
        )
        sys.stdout = self.stdout
        self.start()

    def run(self) -> None:
        for data in iter(lambda: os.read(self.source, 1 << 16), b""):
            os.write(self.file, data[: max(0, self.room)])
            self.room -= len(data)

    def close(self) -> None:
        for stream in (sys.stdout, self.stdout, sys.__stdout__):
            with suppress(OSError, ValueError, AttributeError):  # the student has closed or replaced it
                getattr(stream, "flush")()
        os.dup2(2, 1)
        self.join(0.5)  # a child that lives on may hold the pipe open


class Search(host.Player):
    def __init__(self, start: host.Message) -> None:
        self.setup = start["setup"]
        host.supplied(os.path.dirname(self.setup["board"]))

    def run(self) -> None:
        """Runs the program to its end, which comes after its threads' and its exit handlers'."""
        main, ours = self.setup["main"], threading.enumerate()
        folder, name = os.path.split(main)
        package.enter(folder)
        sys.argv = [main, self.setup["board"]]
        try:
            if os.path.isdir(main):
                runpy.run_module(package.import_member(main).__name__, run_name="__main__", alter_sys=True)
            else:
                sys.modules["__main__"] = module = type(sys)("__main__")
                module.__file__ = main
                exec(host.compile_file(main), module.__dict__)  # noqa: S102
        except SystemExit as status:
            if status.code not in (None, 0):
                raise host.Refusal(f"failed the board, as {name} ended with sys.exit({status.code!r:.200})") from None
        for thread in threading.enumerate():
            if thread not in ours and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()

    def act(self, question: host.Message) -> float:
        """Returns the peak memory in megabytes. The solution is in the output's file."""
        capture = Capture(self.setup["output"], self.setup["most"])
        try:
            host.timed(self.run)
        finally:
            capture.close()
        if capture.room < 0:
            raise host.OverLimit("output", f"wrote more than {self.setup['most'] >> 20} MB to standard output")
        return peak_megabytes()


def load(start: host.Message) -> host.Player:
    return Search(start)
