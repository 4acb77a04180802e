"""Labelled cases: JSON Lines files, or folders of ordinary compiler output."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path

FORMATS = {".hlo": "hlo", ".mlir": "mlir", ".pb": "pb", ".mlirbc": "mlirbc", ".txt": "hlo"}


def read(path: Path) -> list[dict]:
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.suffix in FORMATS)
        files = [file for file in files if file.suffix != ".txt" or file.read_bytes().startswith(b"HloModule")]
        files = [file for file in files if "memory-usage-report" not in file.name]
        return [
            {
                "name": str(file.relative_to(path)),
                "format": FORMATS[file.suffix],
                "text": file.read_bytes(),
                "verdict": "valid",
                "quiet": True,
                "defaults": True,
            }
            for file in files
        ]
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, cases: Iterable[dict]) -> None:
    counts: dict[str, int] = {}
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as out:
        for case in cases:
            counts[case["verdict"]] = counts.get(case["verdict"], 0) + 1
            print(json.dumps(case), file=out)
    print(f"{path}: {counts}")


def text_bytes(case: dict) -> bytes:
    return case["text"] if isinstance(case["text"], bytes) else case["text"].encode()


def save(cases: list[dict], folder: Path) -> list[Path]:
    """Writes a numbered file a case."""
    paths = [folder / f"{index:06}.{case['format']}" for index, case in enumerate(cases)]
    for path, case in zip(paths, cases):
        path.write_bytes(text_bytes(case))
    return paths
