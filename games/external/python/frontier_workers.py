"""Gives the processes that multiprocessing starts by spawn or forkserver the same set-up as the agent's own.

Such a worker is a fresh Python. The first thing that it unpickles is its parent's "preparation
data", so we add an entry to that which runs frontier_boot.py when it is unpickled.
"""

import importlib
import itertools
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Callable, Dict, List, Optional, Tuple

SPAWN_MODULES = ("multiprocessing.spawn", "joblib.externals.loky.backend.spawn", "loky.backend.spawn")
# Each is imported only when the first process of its kind is started.
START_MODULES = (
    "multiprocessing.popen_fork",
    "multiprocessing.popen_forkserver",
    "multiprocessing.popen_spawn_posix",
    "multiprocessing.popen_spawn_win32",
    "joblib.externals.loky.backend.popen_loky_posix",
    "loky.backend.popen_loky_posix",
)

# The student's folders stay off the path meanwhile, where a json.py could hide Python's. The path is restored with the rest of the data.
BOOT = """import sys
sys.path[:] = PARENT["pythons_path"]
exec(compile(SOURCES["frontier_boot.py"], "<frontier>/boot", "exec"))
"""

# What a worker is told. The start message is there once the host has read it.
inherited: Dict[str, Any] = {"start": None, "pythons_path": list(sys.path), "modules": {}, "calls": []}


def were_started() -> bool:
    return not sys.modules.keys().isdisjoint(START_MODULES)


def share_module(name: str, file: Optional[str], folders: Optional[List[str]] = None) -> None:
    """Lets workers import a module that may not be found by its name. A package has folders, and may have no file."""
    inherited["modules"][name] = (file, folders)


def call_in_workers(function: Callable[..., object], *arguments: Any) -> None:
    """Has each worker call a function of a stand-in before it imports the student's code. The arguments must be plain data."""
    call = (function.__module__, function.__name__, arguments)
    if call not in inherited["calls"]:
        inherited["calls"].append(call)


def repeat_calls() -> None:
    for module, function, arguments in list(inherited["calls"]):
        getattr(importlib.import_module(module), function)(*arguments)


class SharedLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> Any:
        return compile(__import__("frontier_host").read_source(self.path), self.path, "exec")


class SharedModules:
    """Finds the modules that the parent has shared."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> Optional[ModuleSpec]:
        if name not in inherited["modules"]:
            return None
        file, folders = inherited["modules"][name]
        spec = ModuleSpec(name, SharedLoader(name, file) if file else None, origin=file)
        spec.has_location = bool(file)
        spec.submodule_search_locations = folders
        return spec


class Boot:
    """Runs frontier_boot.py in the process that unpickles it."""

    def __init__(self, sources: Dict[str, str], seed: str) -> None:
        self.names = {"__name__": "frontier_boot", "SOURCES": sources, "PARENT": dict(inherited, seed=seed)}

    def __reduce__(self) -> Tuple[Any, ...]:
        return exec, (BOOT, self.names)


class SpawnPatcher:
    """Extends a module's get_preparation_data when it is imported, which an agent without workers never pays for."""

    def __init__(self, sources: Dict[str, str]) -> None:
        self.sources = sources
        self.numbers = itertools.count(1)

    def extend(self, module: Any) -> None:
        original = module.get_preparation_data

        def get_preparation_data(*arguments: Any, **named: Any) -> Any:
            seed = "{}/{}".format(inherited.get("seed", inherited["start"]["seed"]), next(self.numbers))
            return dict(original(*arguments, **named), frontier=Boot(self.sources, seed))

        module.get_preparation_data = get_preparation_data

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        spec = PathFinder.find_spec(name, path) if name in SPAWN_MODULES else None
        if spec is not None:
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_extend(module: ModuleType) -> None:
                run(module)
                self.extend(module)

            loader.exec_module = run_and_extend
        return spec


def install(sources: Dict[str, str], parent: Optional[Dict[str, Any]]) -> None:
    patcher = SpawnPatcher(sources)
    sys.meta_path.insert(0, patcher)
    for name in SPAWN_MODULES:
        if name in sys.modules:
            patcher.extend(sys.modules[name])
    if parent is not None:
        inherited.update(parent)
        sys.meta_path.insert(0, SharedModules())
        for name in parent["modules"]:  # a fork server may have preloaded it, with the course's own engine
            sys.modules.pop(name, None)
