"""Stands in for the modules in which the engine has kept its constants over the years."""

import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Dict, List, Optional

import frontier_extras as extras
import frontier_host as host
import frontier_workers as workers

Constants = Dict[str, int]

PACKAGES = ("settings", "utils", "runner")


def nearby(name: str) -> List[str]:
    """Returns what has a name in the team's folders."""
    folders = [folder for folder in sys.path if folder not in host.PYTHONS_PATH]
    return [os.path.join(folder, name) for folder in folders if os.path.exists(os.path.join(folder, name))]


class Settings:
    """Finds and loads those modules. They need neither the engine nor pygame to be there."""

    def __init__(self, rules: Dict[str, Constants], others: Dict[str, extras.Names]) -> None:
        self.rules = rules  # by module
        self.others = others

    def stands_in_for(self, name: str) -> bool:
        """A utils.py is the team's own, and so is a module without rules that is on disk."""
        path = os.path.join(*name.split("."))
        if name in self.rules:
            return not (name in PACKAGES and nearby(path + ".py"))
        return name in self.others and not nearby(path + ".py") and not nearby(path)

    def find_spec(self, name: str, path: object = None, target: object = None) -> Optional[ModuleSpec]:
        if not self.stands_in_for(name):
            return None
        loader: Any = self
        spec = ModuleSpec(name, loader, is_package=name in PACKAGES)
        if name in PACKAGES:
            spec.submodule_search_locations = nearby(name)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Takes any further names from the module on disk, as far as that runs. Our rules win: they are those played."""
        name = module.__name__
        rules = self.rules.get(name, {})
        module.__dict__.update(self.others.get(name, {}), **rules)
        if name != "runner":  # which is the engine itself
            for file in nearby(os.path.join(name, "__init__.py") if name in PACKAGES else os.path.join(*name.split(".")) + ".py")[:1]:
                with suppress(ImportError):
                    exec(compile(host.read_source(file), file, "exec"), module.__dict__)  # noqa: S102
        module.__dict__.update(rules)
        for child in (*self.rules, *self.others):
            if child.startswith(name + ".") and self.stands_in_for(child):
                __import__(child)


def install(constants: Dict[str, Constants]) -> None:
    game, size = constants["game"], constants["size"]
    everything = {**game, **size}
    oldest = {**everything, "SCREEN_WIDTH": size["FOOTBALL_PITCH_WIDTH"], "SCREEN_HEIGHT": size["FOOTBALL_PITCH_HEIGHT"]}
    modules = {"settings": {}, "settings.game": game, "settings.size": size, "runner": {}, "runner.settings": oldest}
    modules.update({"utils": everything, "utils.game": game, "utils.size": size})
    sys.meta_path.insert(0, Settings(modules, extras.modules(game, size)))
    workers.call_in_workers(install, constants)
