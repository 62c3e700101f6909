"""Stands in for the modules in which the engine has kept its constants over the years."""

import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Dict, List, Optional

import frontier_host as host

Constants = Dict[str, int]

PACKAGES = ("settings", "utils", "runner")
PYTHONS_OWN = list(sys.path)  # before any of the team's folders is added


def nearby(name: str) -> List[str]:
    """Returns what has a name in the team's folders."""
    folders = [folder for folder in sys.path if folder not in PYTHONS_OWN]
    return [os.path.join(folder, name) for folder in folders if os.path.exists(os.path.join(folder, name))]


class Settings:
    """Finds and loads those modules. They need neither the engine nor pygame to be there."""

    def __init__(self, modules: Dict[str, Constants]) -> None:
        self.modules = modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> Optional[ModuleSpec]:
        if name not in self.modules or name in PACKAGES and nearby(name + ".py"):  # a utils.py is the team's own
            return None
        loader: Any = self
        spec = ModuleSpec(name, loader, is_package=name in PACKAGES)
        if name in PACKAGES:
            spec.submodule_search_locations = nearby(name)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Takes any further names from the module on disk, as far as that runs. Ours win: they are the rules played."""
        name = module.__name__
        module.__dict__.update(self.modules[name])
        if name != "runner":  # which is the engine itself
            for file in nearby(os.path.join(name, "__init__.py") if name in PACKAGES else os.path.join(*name.split(".")) + ".py")[:1]:
                with suppress(ImportError):
                    exec(compile(host.read_source(file), file, "exec"), module.__dict__)  # noqa: S102
        module.__dict__.update(self.modules[name])
        for child in self.modules:
            if child.startswith(name + "."):
                __import__(child)


def install(constants: Dict[str, Constants]) -> None:
    game, size = constants["game"], constants["size"]
    everything = {**game, **size}
    oldest = {**everything, "SCREEN_WIDTH": size["FOOTBALL_PITCH_WIDTH"], "SCREEN_HEIGHT": size["FOOTBALL_PITCH_HEIGHT"]}
    modules = {"settings": {}, "settings.game": game, "settings.size": size, "runner": {}, "runner.settings": oldest}
    modules.update({"utils": everything, "utils.game": game, "utils.size": size})
    sys.meta_path.insert(0, Settings(modules))
