"""Imports a student's package as an engine does that is run from the folder above it."""

import importlib
import importlib.util
import os
import re
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import frontier_host as host


def is_package(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "__init__.py"))


def is_member(file: str) -> bool:
    """Tells a module of a package, which needs no __init__.py, from a file on its own."""
    folder = os.path.dirname(file)
    name = re.escape(os.path.basename(folder).encode("utf-8", "replace"))
    uses = rb"""(?m)^[ \t]*(from\s+\.|(from|import)\s+%s[.\s])|["'](\./)?%s/""" % (name, name)  # imports from it, or opens a file in it
    return is_package(folder) or bool(re.search(uses, host.read_source(file)))


def enter(root: str) -> None:
    """Makes root the working directory and the first place to import from."""
    before = os.getcwd()
    os.chdir(root)
    sys.path[:0] = [root] if root == before else [root, before]


def register(folder: str, name: str) -> ModuleType:
    """Imports a folder as the package of that name, even if something else on the path has the name too."""
    if is_package(folder):
        spec = importlib.util.spec_from_file_location(name, os.path.join(folder, "__init__.py"))
        assert spec is not None
    else:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [folder]
    sys.modules[name] = package = importlib.util.module_from_spec(spec)
    if spec.loader is not None and is_package(folder):
        spec.loader.exec_module(package)
    return package


def import_member(path: str) -> ModuleType:
    """Imports a package, or a module of one, from the folder that holds the package."""
    top, below = path, []
    while not os.path.isdir(top) or is_package(os.path.dirname(top)) and os.path.dirname(top) != top:
        below.append(os.path.basename(top) if os.path.isdir(top) else os.path.splitext(os.path.basename(top))[0])
        top = os.path.dirname(top)
    enter(os.path.dirname(top))
    if not is_package(top):  # it may only be where some files are kept together
        sys.path.append(top)
    name = os.path.basename(top).replace(".", "_")
    if name in sys.modules:  # a folder named random must not replace Python's
        name = "agent_" + name
    register(top, name)
    return importlib.import_module(".".join([name, *reversed(below)]))


def import_agent(path: str) -> ModuleType:
    """Imports a package, a module of one or a file on its own, and moves to where its data files are."""
    if os.path.isdir(path) or is_member(path):
        return import_member(path)
    enter(os.path.dirname(path))
    return host.load_file(path)
