"""Holds a student's code to the memory budget."""

import sys

import frontier_host as host


def peak_megabytes() -> float:
    """Returns the most that this process has held in RAM."""
    if sys.platform == "linux":  # where getrusage starts from the parent's peak
        with open("/proc/self/status", "rb") as status:
            return sum(int(line.split()[1]) for line in status if line.startswith(b"VmHWM")) / 1024
    elif sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, and then eight sizes, of which the peak working set is the first.
        counters = (ctypes.c_size_t * 10)()
        this_process = ctypes.c_void_p(-1)
        if not ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters)):
            raise ctypes.WinError()
        return ctypes.c_size_t.from_buffer(counters, 8).value / 2**20
    else:
        return float(__import__("resource").getrusage(0).ru_maxrss) / (2**20 if sys.platform == "darwin" else 1024)


class Space:
    """Charges what is taken from now on, so that the imports so far are free."""

    def __init__(self, start: host.Message) -> None:
        self.budget = float(start["options"]["memory-budget"])
        self.free = peak_megabytes()

    def check(self) -> None:
        taken = peak_megabytes() - self.free if self.budget else 0
        if taken > self.budget:
            raise host.OverLimit("memory", f"took {taken:.0f} MB, and has {self.budget:g} MB for the game")
