"""Makes the modules that Frontier has sent importable, and starts the host or one of its workers.

They are found before any of the same name on disk, so a course's own engine beside the
student's file is never run. Those in the folder fallback have names that a student's own file
may well have, and are found last.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Dict, Optional

# These are set by the command that runs this.
SOURCES: Dict[str, str]  # by path
PARENT: Optional[Dict[str, Any]]  # in a worker, what its parent has told it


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
        exec(compile(self.sources[file], "<frontier>/" + file, "exec"), module.__dict__)  # noqa: S102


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
