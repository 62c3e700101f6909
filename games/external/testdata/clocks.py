"""Tries the clocks that only Windows uses, on a simulated machine."""

import ctypes
import random
import sys
import types

sys.path.append("python")
import frontier_clock as clocks

SLICE = 0.003
HERTZ = 2.6e9


class Machine:
    """Runs each of some rivals for a slice whenever our process has had one."""

    def __init__(self, rivals):
        self.rivals = rivals
        self.wall = self.cpu = 0.0

    def work(self, seconds):
        slices_ended = (self.cpu + seconds) // SLICE - self.cpu // SLICE
        self.cpu += seconds
        self.wall += seconds + slices_ended * SLICE * self.rivals

    def ticks(self):
        return self.cpu // clocks.TICK * clocks.TICK

    def query_cycles(self, process, address):
        assert process.value == ctypes.c_void_p(-1).value
        ctypes.cast(address, ctypes.POINTER(ctypes.c_uint64))[0] = int(self.cpu * HERTZ)


def cycle_clock(machine):
    ctypes.windll = types.SimpleNamespace(kernel32={"QueryProcessCycleTime": machine.query_cycles})
    return clocks.processor_clock(HERTZ)


def estimating_clock(machine):
    return clocks.EstimatingClock(machine.ticks, lambda: machine.wall)


def charges(make_clock, rivals, work):
    machine = Machine(rivals)
    clock = make_clock(machine)
    for _ in range(3000):
        machine.work(random.uniform(0, SLICE))  # the stand-in's turn
        began = clock.read()
        machine.work(work)
        yield clock.since(began)


random.seed(1)
for make_clock, tolerance in ((cycle_clock, 0.001), (estimating_clock, 0.25)):
    for rivals in (0, 1, 4):
        for work in (0.0003, 0.004, 0.02, 1):
            charged = list(charges(make_clock, rivals, work))
            ratio = sum(charged) / len(charged) / work
            assert min(charged) > 0 and abs(ratio - 1) < tolerance, (make_clock, rivals, work, ratio)
