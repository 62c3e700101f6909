"""Makes the modules that Frontier has sent importable, and starts the host.

They are found before any of the same name on disk, so a course's own engine beside the
student's file is never run.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Dict, Optional

SOURCES: Dict[str, str]  # by path; set by the command that runs this


class Sent:
    """Finds and loads the modules in sources."""

    def __init__(self, sources: Dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object = None, target: object = None) -> Optional[ModuleSpec]:
        stem = name.replace(".", "/")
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


sys.meta_path.insert(0, Sent(SOURCES))  # noqa: F821
__import__("frontier_host").serve(SOURCES["entry"])  # noqa: F821
