"""Imports a student's package as an engine does that is run from the folder above it."""

import importlib
import importlib.util
import itertools
import os
import re
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Iterator, List, Tuple

import frontier_host as host
import frontier_workers as workers

MAX_FOLDERS = 50  # of a package, that are searched for what it imports


def is_package(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "__init__.py"))


def uses_folder(source: bytes, folder: str) -> bool:
    """Tells whether a source imports from a folder by its name, or opens a file in it."""
    name = re.escape(os.path.basename(folder).encode("utf-8", "replace"))
    return bool(re.search(rb"""(?m)^[ \t]*(from|import)\s+%s[.\s]|["'](\./)?%s/""" % (name, name), source))


def is_member(file: str) -> bool:
    """Tells whether a file is a module of a package, which need not have an __init__.py."""
    folder = os.path.dirname(file)
    source = host.read_source(file)
    return is_package(folder) or uses_folder(source, folder) or bool(re.search(rb"(?m)^[ \t]*from\s+\.", source))


def sources_in(package: str) -> Iterator[Tuple[int, bytes]]:
    """Yields the source of each module of a package, with the number of folders between the two."""
    for folder, below, files in itertools.islice(os.walk(package), MAX_FOLDERS):
        below[:] = sorted(name for name in below if name.isidentifier() and name != "__pycache__")
        for file in files:
            if file.endswith(".py") and os.path.isfile(os.path.join(folder, file)):
                yield folder[len(package) :].count(os.sep), host.read_source(os.path.join(folder, file))


def needs_parent(chain: List[str], level: int) -> bool:
    """Tells whether the package chain[level] is imported as part of one of the packages above it, which follow it in chain."""
    names = [os.path.basename(folder) for folder in chain]
    above = [folder for folder in chain[level + 1 :] if os.path.basename(folder) not in names[: level + 1]]
    for depth, source in sources_in(chain[level]):
        imports_from_above = re.search(rb"(?m)^[ \t]*from\s+\.{%d}" % (depth + 2), source)
        if imports_from_above or any(uses_folder(source, folder) for folder in above):
            return True
    name = re.escape(names[level].encode("utf-8", "replace"))
    parent = host.read_source(os.path.join(chain[level + 1], "__init__.py"))
    return bool(re.search(rb"(?m)^[ \t]*from\s+\.(%s\b|\s+import\b.*\b%s\b)" % (name, name), parent))


def top_package(folder: str) -> str:
    """Returns the outermost package that a folder is part of. An __init__.py above it does not settle that, as it may be a stray one."""
    chain = [folder]
    while os.path.dirname(chain[-1]) != chain[-1] and is_package(os.path.dirname(chain[-1])):
        chain.append(os.path.dirname(chain[-1]))
    level = 0
    while level + 1 < len(chain) and needs_parent(chain, level):
        level += 1
    return chain[level]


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
    workers.share_module(name, spec.origin, [folder])
    sys.modules[name] = package = importlib.util.module_from_spec(spec)
    if spec.loader is not None and is_package(folder):
        spec.loader.exec_module(package)
    return package


def import_member(path: str) -> ModuleType:
    """Imports a package, or a module of one, from the folder that holds the package."""
    is_folder = os.path.isdir(path)
    top = top_package(path if is_folder else os.path.dirname(path))
    inner = path if is_folder else os.path.splitext(path)[0]
    below = [name for name in inner[len(top) :].split(os.sep) if name]
    enter(os.path.dirname(top))
    if not is_package(top):  # it may only be where some files are kept together
        sys.path.append(top)
    name = os.path.basename(top).replace(".", "_")
    if name in sys.modules:  # a folder named random must not replace Python's
        name = "agent_" + name
    register(top, name)
    return importlib.import_module(".".join([name, *below]))


def import_agent(path: str) -> ModuleType:
    """Imports a package, a module of one or a file on its own, and moves to where its data files are."""
    if os.path.isdir(path) or is_member(path):
        return import_member(path)
    enter(os.path.dirname(path))
    return host.load_file(path)
