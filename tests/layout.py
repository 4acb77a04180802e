#!/usr/bin/env python3
"""Checks that no include points up the layers, and that no source folder is a heap."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES = 40
# A file may include those of its own layer and of the ones before it. Plugins see only the first.
LAYERS = [
    "core/include",
    "core/support",
    "core/ir",
    "core/rewrite",
    "core/formats",
    "core/analysis",
    "host/support",
    "host/engine",
    "host/report",
    "host/tools",
    "host/library",
    "host/cli",
    "host/python",
]


def layer_of(path):
    return next((number for number, layer in enumerate(LAYERS) if path.startswith(layer + "/")), 0)


def faults():
    for top in "core", "host", "plugins":
        for path in (ROOT / top).rglob("*"):
            name = str(path.relative_to(ROOT))
            if path.is_dir() and sum(inner.is_file() for inner in path.iterdir()) > MOST_FILES:
                yield f"{name} holds more than {MOST_FILES} files"
            if path.suffix in (".h", ".c", ".cpp"):
                for included in re.findall(r'^#include "((?:core|host)/.*)"', path.read_text(), re.MULTILINE):
                    if layer_of(included) > layer_of(name):
                        yield f"{name} includes {included}, which is of a higher layer"


sys.exit("\n".join(faults()) or 0)
