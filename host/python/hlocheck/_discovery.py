"""Finds plugins in Python by their names, and imports one only when it is needed."""

import functools
import importlib.metadata
import importlib.util
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from ._library import Error, prefix
from ._rules import Rule

Loader = Callable[[], tuple[str, Sequence[Rule]]]


def plugin_folders(given: Iterable[str | os.PathLike[str]]) -> list[str]:
    folders = [os.fspath(folder) for folder in given]
    for folder in folders:
        if not os.path.isdir(folder):
            raise Error(f"`{folder}` is no folder of plugins")
    # Elsewhere an empty entry means the working directory, which may be a stranger's.
    return folders + [folder for folder in os.environ.get("HLOCHECK_PLUGIN_PATH", "").split(":") if folder]


def rules_in(name: str, module: Any) -> tuple[str, Sequence[Rule]]:
    rules = [found for found in vars(module).values() if isinstance(found, Rule)]
    for found in rules:
        if found.id.partition(".")[0] != name:
            raise ValueError(f"the rule {found.id} is in the plugin {name}, so its id must start with `{name}.`")
    if not rules:
        raise ValueError("it declares no rule")
    return (module.__doc__ or "").strip().partition("\n")[0], rules


def load_file(name: str, path: Path) -> tuple[str, Sequence[Rule]]:
    spec = importlib.util.spec_from_file_location(f"_hlocheck_plugin_{name}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return rules_in(name, module)


def load_entry_point(point: importlib.metadata.EntryPoint) -> tuple[str, Sequence[Rule]]:
    return rules_in(point.name, point.load())


@functools.cache
def installed_plugins(path: tuple[str, ...]) -> dict[str, Loader]:
    points = (point for found in importlib.metadata.distributions(path=list(path)) for point in found.entry_points)
    return {point.name: functools.partial(load_entry_point, point) for point in points if point.group == "hlocheck.plugins"}


def find_plugins(folders: Sequence[str]) -> dict[str, Loader]:
    """The first folder that has a name wins, whether as NAME.py or as NAME.so."""
    here = os.getcwd()
    found = dict(installed_plugins(tuple(entry for entry in sys.path if os.path.abspath(entry) != here)))
    # What happens to be installed must not take the place of hlocheck's own checks.
    for path in (prefix() / "lib/hlocheck/plugins").glob("*.so") if found else ():
        found.pop(path.stem, None)
    for folder in reversed(folders):
        for path in Path(folder).glob("*.py"):
            if re.fullmatch(r"[a-z][a-z0-9-]*", path.stem):
                found[path.stem] = functools.partial(load_file, path.stem, path.absolute())
        for path in Path(folder).glob("*.so"):
            found.pop(path.stem, None)
    return found
