"""Speaks Frontier's protocol for a student's code, in the same process.

A game's stand-in has a function load(start), which is given the start message and
returns a Player. All of it must run on Python 3.6 and later, with no other package.
"""

import importlib
import importlib.util
import io
import json
import os
import random
import signal
import site
import sys
import time
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Callable, Dict, List, Optional, Union

import frontier_clock as clocks
import frontier_workers as workers

Message = Dict[str, Any]

PYTHONS_PATH: List[str] = workers.inherited["pythons_path"]  # before any of the student's folders is added
WALL_FACTOR = 10  # as cpuclock.WallFactor
EVENTS_IN_A_MESSAGE = 500
MAX_FRAMES = 8  # of a traceback; a runaway recursion has a thousand
PACKAGES = {"sklearn": "scikit-learn", "cv2": "opencv-python", "yaml": "pyyaml", "PIL": "pillow"}


class Player:
    """A student's agent, as a game's stand-in wraps it."""

    def act(self, question: Message) -> Any:
        """Returns the action for question["view"]. The student's code is called through timed."""
        raise NotImplementedError

    def end(self, question: Message) -> None:
        """Is shown the last position."""


class Refusal(Exception):
    """Says in a sentence, with no traceback, what is wrong with an agent."""


class OverLimit(BaseException):
    """Interrupts the student's code. It is no Exception, so that `except Exception` lets it pass."""

    def __init__(self, limit: str, message: str) -> None:
        super().__init__(message)
        self.limit = limit


def line_buffered_output() -> io.TextIOWrapper:
    return io.TextIOWrapper(os.fdopen(1, "wb", closefd=False), "utf-8", "backslashreplace", line_buffering=True)


class Connection:
    """The pipes to Frontier, moved to where the student's code will not read or write by accident."""

    def __init__(self) -> None:
        self.start: Message = workers.inherited["start"]
        self.pid = 0  # of the process that has the pipes, which no worker does
        self.events: List[Message] = []

    def connect(self) -> None:
        # What Python has already read ahead stays in sys.stdin's buffer, so the start message is taken first.
        self.start = workers.inherited["start"] = json.loads(sys.stdin.buffer.readline().decode())
        self.reader = os.fdopen(os.dup(0), "rb")
        self.writer = os.fdopen(os.dup(1), "wb")
        self.pid = os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = line_buffered_output()

    def send(self, message: Message) -> None:
        if os.getpid() != self.pid:  # a forked copy has run on past its parent's call
            os._exit(0)
        if self.events:
            message["events"] = self.events
            self.events = []
        self.writer.write(json.dumps(message, separators=(",", ":"), default=plain).encode() + b"\n")
        self.writer.flush()


class Timer:
    """Charges the student's code its time, and interrupts it at the limit."""

    def __init__(self, by_cpu: bool, cycle_rate: float) -> None:
        self.by_cpu = by_cpu
        self.processor = clocks.processor_clock(cycle_rate)
        self.clock = self.processor if by_cpu else clocks.Clock(time.perf_counter)
        self.limit = self.overtime = self.spent = 0.0
        self.armed = False
        self.late = False
        self.alarm: Optional[clocks.ThreadAlarm] = None  # where there is no setitimer

    def install(self) -> None:
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGALRM, self.on_alarm)
            signal.signal(signal.SIGPROF, self.on_alarm)
        else:
            self.alarm = clocks.ThreadAlarm(self.on_alarm)

    def on_alarm(self, number: int, frame: object) -> None:
        if self.armed:
            self.late = True
            raise OverLimit("time", "was late")

    def set(self, seconds: float) -> None:
        wall_seconds = seconds * (WALL_FACTOR if self.by_cpu else 1) + self.overtime
        processor_seconds = seconds + self.overtime if self.by_cpu else 0
        if self.alarm:
            self.alarm.set(wall_seconds, processor_seconds)
        else:
            self.set_signals(wall_seconds, processor_seconds)

    def clear(self) -> None:
        if self.alarm:
            self.alarm.clear()
        else:
            self.set_signals(0, 0)

    def set_signals(self, wall_seconds: float, processor_seconds: float) -> None:
        interval = 0.05 if wall_seconds else 0  # it repeats, for code that catches every exception
        if self.by_cpu:
            signal.setitimer(signal.ITIMER_PROF, processor_seconds, interval)
        signal.setitimer(signal.ITIMER_REAL, wall_seconds, interval)


wire = Connection()
if wire.start is None:  # this process is not a worker
    wire.connect()
timer = Timer(wire.start["clock"] == "cpu", wire.start.get("cycle_rate", 0))
watch: Any = None  # frontier_watch.session, if any decision may be watched
counts: Dict[str, int] = {}  # what a stand-in puts here goes into the reply: expanded, generated, uncounted


def timed(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls the student's code within what is left of this decision's time."""
    timer.set(min(1e6, max(1e-3, timer.limit - timer.spent)))
    began = timer.clock.read()
    try:
        timer.armed = True
        return function(*arguments)
    finally:
        timer.armed = False
        timer.spent += timer.clock.since(began)
        timer.clear()


def emit(event: Message) -> None:
    """Sends an event of a watched decision. What a worker does is not seen."""
    if os.getpid() != wire.pid:
        return
    if watch:  # in the log, it has its place among the calls
        watch.log.write(f"E\t{json.dumps(event, default=plain)}\n")
        return
    wire.events.append(event)
    if len(wire.events) >= EVENTS_IN_A_MESSAGE:
        armed = timer.armed
        timer.armed = False  # an interruption would leave half a message
        wire.send({"type": "events"})
        timer.armed = armed


def plain(value: Any) -> Any:
    """Converts what json cannot write: a NumPy value to Python's own types, and anything else to its repr."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)[:200]


def load_file(path: str, name: str = "") -> ModuleType:
    """Runs a Python file as a module, with its folder on the import path."""
    if os.path.isdir(path):
        raise Refusal(f"{path} is a folder; name the Python file in it")
    folder, file = os.path.split(path)
    name = name or os.path.splitext(file)[0]
    if name in sys.modules:  # a random.py must not replace Python's
        name = "agent_" + name
    sys.path[:0] = [entry for entry in (folder, os.getcwd()) if entry not in sys.path]
    loader = SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    workers.share_module(name, path)
    exec(compile_file(path), module.__dict__)  # noqa: S102
    return module


def compile_file(path: str) -> Any:
    source = read_source(path)
    return watch.compile_source(source, path) if watch else compile(source, path, "exec")


def read_source(path: str) -> bytes:
    """Returns a Python file's bytes, as UTF-8 if it was saved as UTF-16."""
    with open(path, "rb") as file:
        source = file.read()
    return source.decode("utf-16").encode() if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source


def supplied(folder: str) -> None:
    """Says that Frontier has made a folder for this game, so that no result depends on what it holds later."""
    trace = sys.modules.get("frontier_trace")  # sitecustomize.py, in a batch
    if trace is not None:
        trace.log("supplied", folder)


class NumPySeeder:
    """Seeds NumPy when it is first imported, which an agent that does without it never pays for."""

    def __init__(self, stream: random.Random) -> None:
        self.stream = stream

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec is not None:
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_seed(module: Any) -> None:
                run(module)
                module.seed(self.stream.getrandbits(32))
                if hasattr(module, "bit_generator"):  # where default_rng() gets its entropy
                    module.bit_generator.randbits = self.stream.getrandbits

            loader.exec_module = run_and_seed
        return spec


def seed_everything(seed: Union[int, str]) -> None:
    """Seeds random and NumPy, and also whatever later asks them for a seed from the system."""
    stream = random.Random(seed)
    reseed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        reseed(self, stream.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seeded)
    setattr(random, "seed", getattr(random, "_inst").seed)
    random.seed()
    sys.meta_path.insert(0, NumPySeeder(stream))


def is_host_file(file: str) -> bool:
    return file.startswith(("<frontier>", "<frozen ", "<string>")) or file == importlib.__file__ or file.endswith(("runpy.py", "sitecustomize.py"))


def describe(error: BaseException) -> str:
    """Returns a line on an exception and then its traceback, with only the student's frames."""
    if isinstance(error, Refusal):
        return str(error)
    # A student's token.py is set aside meanwhile, or it would break Python's own traceback module.
    path = sys.path
    student_folders = set(sys.path) - set(PYTHONS_PATH)
    names = {name for name in sys.modules.copy() for folder in student_folders if "." not in name and os.path.isfile(os.path.join(folder, name + ".py"))}
    aside = {name: sys.modules[name] for name in names if os.path.dirname(getattr(sys.modules[name], "__file__", None) or os.sep) in student_folders}
    for name in aside:
        del sys.modules[name]
    sys.path = list(PYTHONS_PATH)
    try:
        return format_error(error)
    finally:
        sys.path = path
        sys.modules.update(aside)


def format_error(error: BaseException) -> str:
    import traceback  # slow to import, and seldom needed

    report = chained = traceback.TracebackException.from_exception(error)
    skipped = 0
    while True:
        chained.stack[:] = [frame for frame in chained.stack if not is_host_file(frame.filename)]
        skipped += len(chained.stack[:-MAX_FRAMES])
        del chained.stack[:-MAX_FRAMES]
        earlier = chained.__cause__ or chained.__context__
        if earlier is None:
            break
        chained = earlier
    if isinstance(error, OverLimit):
        return "{}\nIt was at:\n{}".format(error, "".join(report.stack.format()[-3:])) if report.stack else str(error)
    file, line = (report.stack[-1].filename, report.stack[-1].lineno) if report.stack else (None, None)
    words = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        file, line, words = error.filename, error.lineno, error.msg
    place = f" at {os.path.basename(file)}:{line}" if file else ""
    text = "raised {}{}{}\n".format(type(error).__name__, place, ": " + words.split("\n")[0][:200] if words else "")
    gap = f"(Earlier calls that are not shown: {skipped})\n" if skipped else ""
    return text + "".join(report.format()) + gap + advice(error)


def advice(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name and error.name.split(".")[0] not in sys.modules:
        name = error.name.split(".")[0]
        return (
            f"If {name} is a file of yours, put it beside the agent. If it is your course's, check that the agent is for {wire.start['game']}.\n"
            f"If it is a package, install it: {sys.executable} -m pip install {PACKAGES.get(name, name)}"
        )
    if isinstance(error, EOFError) and "reading a line" in str(error):  # from input(), and not from a pickle or a worker
        return "An agent has no standard input."
    return ""


def answer(kind: str, work: Callable[[], Any]) -> None:
    """Does the work for one message, and replies with its result or its failure."""
    timer.spent = 0.0
    timer.late = False
    reply: Message = {"type": kind}
    try:
        reply["action"] = work()
        json.dumps(reply, allow_nan=False, default=plain)
    except BaseException as error:  # noqa: BLE001 (sys.exit and Ctrl-C are failures of the agent too)
        reply = {"type": "error", "message": describe(error), "limit": error.limit if isinstance(error, OverLimit) else ""}
    if timer.late:
        reply.update(type="error", limit="time")
    reply.update(counts, seconds=timer.spent)
    counts.clear()
    if timer.by_cpu and workers.were_started():  # our clock leaves them out, so Frontier's must do
        del reply["seconds"]
    if kind == "ready":
        reply["python"] = sys.executable
    try:
        sys.stdout.flush()
    except (OSError, ValueError, AttributeError):  # the student has closed or replaced it
        pass
    wire.send(reply)


def prepare_worker(seed: str) -> None:
    """Gives a worker what the agent's own process has, before it imports any of the student's code."""
    seed_everything(seed)
    if sys.stdout is not None:
        sys.stdout = line_buffered_output()  # a pool kills its workers without a flush
    workers.repeat_calls()


def act(player: Player, question: Message) -> Any:
    if "log" not in question:
        return player.act(question)
    watch.begin(**question["log"])
    try:
        return player.act(question)
    finally:
        watch.end()


def move_home(home: str) -> None:
    """Gives the agent a throwaway home folder. The packages and the fonts' cache in the real one stay in use."""
    os.environ.setdefault("PYTHONUSERBASE", site.getuserbase())
    os.environ.setdefault("MPLCONFIGDIR", os.path.expanduser("~/.cache/matplotlib"))
    os.environ.update(HOME=home, USERPROFILE=home)


def serve(entry: str) -> None:
    """Loads the agent through a game's stand-in, and answers until the input ends."""
    global watch
    if wire.start.get("watched"):
        watch = importlib.import_module("frontier_watch.session")
        watch.install()
    if "FRONTIER_HOME" in os.environ:
        move_home(os.environ.pop("FRONTIER_HOME"))
    players: List[Player] = []
    sys.argv = [wire.start["path"]]
    seed_everything(wire.start["seed"])
    timer.install()
    timer.limit = 60.0
    answer("ready", lambda: players.append(importlib.import_module(entry).load(wire.start)))
    for line in wire.reader:
        question = json.loads(line.decode())
        timer.limit = question["time_limit"]
        timer.overtime = question.get("overtime", 0.0)
        if question["type"] == "act":
            answer("action", partial(act, players[0], question))
        else:
            answer("done", partial(players[0].end, question))
