"""Makes the modules that Frontier has sent importable, and starts the host or one of its workers.

They are found before any of the same name on disk, so a course's own engine beside the
student's file is never run. Those in the folder fallback have names that a student's own file
may well have, and are found last.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER
from types import ModuleType
from typing import Any, Dict, Optional

# These are set by the command that runs this.
SOURCES: Dict[str, str]  # by path
PARENT: Optional[Dict[str, Any]]  # in a worker, what its parent has told it


def bytecode(file: str, source: str, cache: str) -> Any:
    """Compiles a module, unless the cache folder has the code of this very source."""
    if not cache:
        return compile(source, "<frontier>/" + file, "exec")
    path = os.path.join(cache, "{}.{}-{}".format(file.replace("/", "."), MAGIC_NUMBER.hex(), sys.flags.optimize))
    try:
        with open(path, "rb") as stored:
            if is_private(os.fstat(stored.fileno())):
                stored_source, code = marshal.loads(stored.read())
                if stored_source == source:
                    return code
    except (OSError, EOFError, ValueError, TypeError):  # it is missing or damaged
        pass
    code = compile(source, "<frontier>/" + file, "exec")
    store(path, marshal.dumps((source, code)))
    return code


def is_private(file: os.stat_result) -> bool:
    """Reports whether no other user can have written a file. On Windows, the user's profile sees to that."""
    return sys.platform == "win32" or (file.st_uid == os.geteuid() and not file.st_mode & 0o022)


def store(path: str, data: bytes) -> None:
    """Replaces a file at one stroke, if it can, since other agents are starting too."""
    temporary = f"{path}.{os.getpid()}"
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
        os.replace(temporary, path)
    except OSError:
        try:
            os.remove(temporary)
        except OSError:  # it was never made
            pass


class SourceImporter:
    """Finds and loads the modules in one folder of sources."""

    def __init__(self, sources: Dict[str, str], folder: str) -> None:
        self.sources = sources
        self.folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> Optional[ModuleSpec]:
        stem = self.folder + name.replace(".", "/")
        for file in (stem + ".py", stem + "/__init__.py"):
            if file in self.sources:
                loader: Any = self
                return ModuleSpec(name, loader, loader_state=file, is_package=file.endswith("/__init__.py"))
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        file = module.__spec__.loader_state
        exec(bytecode(file, self.sources[file], self.sources["cache"]), module.__dict__)  # noqa: S102


def main(sources: Dict[str, str], parent: Optional[Dict[str, Any]]) -> None:
    importer = SourceImporter(sources, "")
    sys.meta_path.insert(0, importer)
    sys.meta_path.append(SourceImporter(sources, "fallback/"))
    for name in list(sys.modules):
        if importer.find_spec(name):  # a fork server has preloaded the course's own
            del sys.modules[name]
    __import__("frontier_workers").install(sources, parent)
    host = __import__("frontier_host")
    if parent is None:
        host.serve(sources["entry"])
    else:
        host.prepare_worker(parent["seed"])


main(SOURCES, PARENT)  # noqa: F821
