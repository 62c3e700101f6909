"""Measures processor time finely on every system, as the Go package cpuclock does, and gives Windows an alarm."""

import _thread
import signal
import sys
import time
from typing import Any, Callable, Optional, Tuple

Reading = Tuple[float, float]  # of the wall clock and the processor's, in seconds

# These are as in cpuclock.
TICK = 1 / 64
SHORT_SPAN = 0.0005
MEMORY = 1.0


class Clock:
    """Charges what one fine clock shows."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now

    def read(self) -> Reading:
        return 0.0, self.now()

    def since(self, began: Reading) -> float:
        return self.now() - began[1]


class EstimatingClock(Clock):
    """Works out processor time from a clock that moves in ticks, as cpuclock's estimator does."""

    def __init__(self, ticks: Callable[[], float], wall: Callable[[], float]) -> None:
        super().__init__(ticks)
        self.wall = wall
        self.recent_wall = self.recent_cpu = 0.0

    def read(self) -> Reading:
        cpu = self.now()  # first, since it is slow to read
        return self.wall(), cpu

    def since(self, began: Reading) -> float:
        wall = self.wall() - began[0]
        if wall < SHORT_SPAN:
            return wall
        cpu = self.now() - began[1]
        while self.recent_wall > MEMORY:
            self.recent_wall /= 2
            self.recent_cpu /= 2
        self.recent_wall += wall
        self.recent_cpu += cpu
        share = (self.recent_cpu + TICK / 2) / self.recent_wall
        return min(wall, cpu + TICK, max(share * wall, cpu - TICK))


def resource_clock() -> Clock:
    """Is for Linux, which moves process_time on only at its ticks, milliseconds apart, while a timer is set."""
    resource = __import__("resource")

    def now() -> float:
        usage = resource.getrusage(resource.RUSAGE_SELF)
        return float(usage.ru_utime + usage.ru_stime)

    return Clock(now)


def cycle_clock(rate: float) -> Clock:
    ctypes = __import__("ctypes")
    query = ctypes.windll.kernel32["QueryProcessCycleTime"]
    this_process = ctypes.c_void_p(-1)
    cycles = ctypes.c_uint64()
    address = ctypes.byref(cycles)

    def now() -> float:
        query(this_process, address)
        return float(cycles.value / rate)

    return Clock(now)


def processor_clock(cycle_rate: float) -> Clock:
    """Returns the best clock of this process's processor time. The rate is cpuclock.CycleRate."""
    if cycle_rate:
        try:
            return cycle_clock(cycle_rate)
        except ImportError:  # a conda environment that is not activated may not find the library that ctypes needs
            pass
    if sys.platform == "win32":
        return EstimatingClock(time.process_time, time.perf_counter)
    return resource_clock() if sys.platform == "linux" else Clock(time.process_time)


class ThreadAlarm:
    """Calls a handler in the main thread, again and again once the time is up. It does what setitimer does, which Windows lacks."""

    POLL_SECONDS = 0.02

    def __init__(self, handler: Callable[[int, Any], None]) -> None:
        self.handler = handler
        self.deadlines: Optional[Reading] = None
        self.earliest = 0.0  # on the wall clock. Until then the slower clock of processor time is not read
        signal.signal(signal.SIGINT, self.on_signal)
        _thread.start_new_thread(self.poll, ())

    def set(self, wall_seconds: float, processor_seconds: float) -> None:
        """Sets both limits. There is none on processor time if that is 0."""
        now = time.perf_counter()
        self.earliest = now + (processor_seconds or wall_seconds)
        self.deadlines = now + wall_seconds, time.process_time() + processor_seconds + TICK if processor_seconds else float("inf")

    def clear(self) -> None:
        self.deadlines = None

    def is_due(self) -> bool:
        deadlines = self.deadlines
        now = time.perf_counter()
        return deadlines is not None and now >= self.earliest and (now >= deadlines[0] or time.process_time() >= deadlines[1])

    def on_signal(self, number: int, frame: object) -> None:
        if self.is_due():  # the signal may have been meant for an earlier setting
            self.handler(number, frame)

    def poll(self, sleep: Callable[[float], None] = time.sleep) -> None:
        """Holds its own sleep, since a student's code may replace the module's."""
        while True:
            sleep(self.POLL_SECONDS)
            if not self.is_due():
                continue
            if hasattr(signal, "raise_signal"):  # from Python 3.8. Only this one ends a time.sleep
                signal.raise_signal(signal.SIGINT)
            else:
                _thread.interrupt_main()
