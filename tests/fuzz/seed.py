#!/usr/bin/env python3
"""Usage: seed.py TARGET FOLDER

Fills a new folder with a fuzz target's seeds, from our own test files, and writes the words that
its code looks for to FOLDER.dict.
"""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
LARGEST = 16_000
SUFFIXES = {
    "hlo": ["hlo"],
    "mlir": ["mlir"],
    "proto": ["pb"],
    "bytecode": ["mlirbc"],
    "wrapper": ["pb", "mlirbc"],
    "diff": ["hlo", "mlir"],
    "profile": ["toml"],
    "fix": ["hlo", "mlir"],
}
WORD_FOLDERS = {
    "hlo": ["core/ir", "core/formats/hlo/text", "core/analysis/sharding"],
    "mlir": ["core/ir", "core/formats/mlir", "core/analysis/sharding"],
    "proto": ["core/formats/hlo/proto"],
    "bytecode": ["core/formats/mlir/bytecode"],
    "wrapper": ["core/formats"],
    "diff": ["core/ir", "host/tools/diff"],
    "profile": ["host/engine/profile", "plugins/policy", "configs"],
    "fix": ["core/rewrite", "plugins/dead_ops"],
}


def words(target: str) -> set[str]:
    sources = [path for folder in WORD_FOLDERS[target] for path in (ROOT / folder).rglob("*.*")]
    return {word.decode() for path in sources for word in re.findall(rb'"([\w.#!<=-]{2,40})"', path.read_bytes())}


def samples(suffix: str) -> Iterator[bytes]:
    for folder in ("configs", "docs", "plugins", "tests"):
        yield from (path.read_bytes() for path in sorted((ROOT / folder).rglob(f"*.{suffix}")))
    for path in sorted((ROOT / "tests/conformance/cases").iterdir()):
        cases = map(json.loads, path.read_bytes().splitlines())
        yield from (case["text"].encode() for case in cases if case["format"] == suffix)


def field(number: int, payload: bytes) -> bytes:
    """A protocol buffer's field of bytes. Its length takes two bytes, which serves up to 16 kB."""
    return bytes([number << 3 | 2, len(payload) & 0x7F | 0x80, len(payload) >> 7]) + payload


def wrapped(seeds: list[bytes]) -> list[bytes]:
    """As gzip files, an XProf trace and an export of JAX."""
    binary = ROOT / "tests/binary"
    event = field(2, b"program") + field(5, field(6, (binary / "repeats.pb").read_bytes()[:LARGEST]))
    trace = field(1, field(2, b"/host:metadata") + field(4, field(2, event)))
    return [*map(gzip.compress, seeds), trace, (binary / "exported.bin").read_bytes()]


def main(target: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    seeds = [seed for suffix in SUFFIXES[target] for seed in samples(suffix) if len(seed) <= LARGEST]
    if target == "wrapper":
        seeds = wrapped(seeds)
    if target == "diff":
        seeds = [seed + b"\f" + seed for seed in seeds]
    if target == "mlir":
        seeds += [first + b"\n// -----\n" + second for first, second in zip(seeds[:20], seeds[20:], strict=False)]
    for index, seed in enumerate(seeds):
        (folder / str(index)).write_bytes(seed)
    folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in sorted(words(target))))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
