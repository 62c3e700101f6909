"""Loads the student's files, and runs the folder's own autograder on one question."""

import importlib
import math
import os
import re
import sys
import traceback
from typing import Any, Callable, List

from frontier_host import Message, timer

from .check_folder import Folder, OutOfTime, Sink, charged_time, member, spelling, time_limit

# A sound solution needs a few milliseconds for these kinds of test.
SMALL_TESTS = {"GraphSearchTest", "GraphGameTreeTest", "PacmanSearchTest", "CornerProblemTest", "ClosestDotTest"}
SMALL_TEST_SECONDS = 2.0  # of the processor's time
MAX_MESSAGES = 200  # of one test


def load(folder: Folder, job: Message) -> Message:
    """Imports files as pacman.py does, but keeps the errors that it swallows."""
    failures = {}
    for file in job["files"]:
        try:
            with time_limit(charged_time() + job["seconds"] / len(job["files"])):
                importlib.import_module(file[:-3])
        except BaseException as error:  # noqa: BLE001 (a file may also exit, or never end)
            failures[file] = folder.failure(error)
    return failures


def wrap_tests(folder: Folder, wrap: Callable[[Callable[..., Any]], Callable[..., Any]]) -> None:
    """Wraps the method `execute` of each kind of test that is defined from now on."""

    def wrap_execute(subclass: Any) -> None:
        if "execute" in vars(subclass):
            subclass.execute = wrap(subclass.execute)

    member(folder.module("testClasses"), "TestCase").__init_subclass__ = classmethod(wrap_execute)


def name_of(case: Any) -> str:
    path: str = case.path
    return os.path.splitext(path)[0].replace(os.sep, "/")


class Recorder:
    """Notes how each test ends."""

    def __init__(self, folder: Folder, deadline: float) -> None:
        self.folder = folder
        self.deadline = deadline
        self.tests: List[Message] = []

    def install(self) -> None:
        wrap_tests(self.folder, self.recording)
        setattr(traceback, "print_exc", self.note_caught_error)

    def note_caught_error(self, *_args: object, **_options: object) -> None:
        """In a graded game the engine catches an agent's error, and only prints it."""
        error = sys.exc_info()[1]
        if error is not None and self.tests:
            self.tests[-1].setdefault("failure", self.folder.failure(error))

    def recording(self, execute: Callable[..., Any]) -> Callable[..., Any]:
        def recorded(case: Any, grades: Any, *arguments: Any) -> Any:
            name = name_of(case)
            if self.tests and self.tests[-1]["name"] == name:  # a test has called its base class
                return execute(case, grades, *arguments)
            test: Message = {"name": name, "class": type(case).__name__, "messages": [], "passed": False}
            self.tests.append(test)
            setattr(grades, spelling(grades, "addMessage"), lambda message, *_args, **_options: keep(test["messages"], message))
            if "Heuristic" in test["class"]:
                self.folder.remember_maze_distances()
            began = timer.processor.read()
            try:
                with time_limit(self.deadline, SMALL_TEST_SECONDS if test["class"] in SMALL_TESTS else math.inf):
                    result = execute(case, grades, *arguments)
            except BaseException as error:
                # A test of beliefs plays on after it has failed.
                if type(error) is not OutOfTime or not any(message.startswith("FAIL") for message in test["messages"]):
                    test["failure"] = self.folder.failure(error)
                raise
            finally:
                test["seconds"] = timer.processor.since(began)
            test["passed"] = bool(result) and not any(message.startswith("FAIL") for message in test["messages"])
            setattr(grades, spelling(grades, "addMessage"), lambda *_args, **_options: None)
            return result

        return recorded


def keep(messages: List[str], message: object) -> None:
    if len(messages) < MAX_MESSAGES:
        messages.append(str(message)[:2000])


def grade(folder: Folder, job: Message) -> Message:
    recorder = Recorder(folder, charged_time() + job["seconds"])
    output = sys.stdout = Sink()
    result: Message = {"tests": recorder.tests}
    try:
        recorder.install()
        folder.run("autograder", *job["arguments"])
    except BaseException as error:  # noqa: BLE001 (the student's code may exit)
        if not isinstance(error, SystemExit) or error.code:
            result["failure"] = folder.failure(error)
    marks = re.search(r"### Question " + re.escape(job["question"]) + r": ([\d.]+)/([\d.]+) ###", output.text)
    if marks:
        result["marks"] = {"got": float(marks.group(1)), "most": float(marks.group(2))}
    return result
