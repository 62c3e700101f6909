"""Watches a failed test for `frontier check`, which may have been started outside the folder."""

import os

from . import watch


def install(settings: str) -> None:
    """The first line of the settings is the folder, and the rest is as for watch.install."""
    folder, _, rest = settings.partition("\n")
    os.chdir(folder)
    watch.install(rest)
