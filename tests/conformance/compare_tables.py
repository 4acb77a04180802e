#!/usr/bin/env python3
"""Lists the ops, attributes and types that XLA, StableHLO and Shardy have, and hlocheck's tables lack.

Each repository is a git directory, which may be followed by `@` and a branch or commit. The exit
status is 1 if anything is missing.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

CORE = Path(__file__).resolve().parents[2] / "core"

# What upstream declares, but no module holds as such.
LEFT_OUT = {
    "HLO attribute": {"foo", "bar", "entry", "exit"},  # An example in a comment, and the fields of `domain`.
    "HLO element type": {"primitive_type_invalid", "tuple", "opaque_type", "token", "buffer"},
}

# A kind of name, upstream's names of that kind, and ours.
Comparison = tuple[str, set[str], set[str]]


def upstream(repository: str, path: str) -> str:
    folder, _, revision = repository.partition("@")
    return subprocess.run(["git", "-C", folder, "show", f"{revision or 'HEAD'}:{path}"], capture_output=True, text=True, check=True).stdout


def ours(pattern: str) -> str:
    return "".join(path.read_text() for path in CORE.rglob(pattern))


def names(pattern: str, text: str) -> set[str]:
    return set(re.findall(pattern, text))


def compare_hlo(xla: str) -> Iterator[Comparison]:
    yield (
        "HLO opcode",
        names(r'V\(k\w+, "([\w-]+)"', upstream(xla, "xla/hlo/ir/hlo_opcode.h")),
        names(r'OP\(k\w+, "([\w-]+)"', ours("opcodes.def")),
    )

    known = names(r'(?:ATTRIBUTE|ENUMERATION)\("([\w-]+)', ours("attributes.def")) | names(r'"(\w+)=?"', ours("*.cpp"))
    yield "HLO attribute", names(r'attrs\["([\w-]+)"\]', upstream(xla, "xla/hlo/parser/hlo_parser.cc")), known

    data = upstream(xla, "xla/xla_data.proto")

    def enumerators(enum: str) -> set[str]:
        body = re.split(r"\n *}", data.split(f"enum {enum} {{")[1])[0]
        return {name.lower() for name in names(r"\n +([A-Z0-9_]+) = \d+", body)}

    yield "HLO element type", enumerators("PrimitiveType"), names(r'ELEMENT\(k\w+, "(\w+)"', ours("elements.def"))
    words = {word.lower() for word in names(r"\w+", ours("attributes.def"))}
    for enum, prefix in (("Algorithm", "alg_"), ("Precision", ""), ("RandomAlgorithm", ""), ("FftType", "")):
        yield f"HLO {enum}", {name.removeprefix(prefix) for name in enumerators(enum)}, words


def compare_dialect(dialect: str, definitions: str) -> Iterator[Comparison]:
    """Compares the ops of a TableGen file, and their attributes."""
    rows = {row[1]: row[0] for row in re.finditer(r'^(?:AS|OWN)\("([\w.-]+)".*?"\)$', ours("mlir_ops.def"), re.DOTALL | re.MULTILINE)}
    for op in re.finditer(r'^def \w+Op\s*:\s*\w+<\s*"([\w.-]+)"(.*?)(?=^def |^class |\Z)', definitions, re.DOTALL | re.MULTILINE):
        name = f"{dialect}.{op[1]}"
        row = rows.get(name) or (rows.get(f"stablehlo.{op[1]}") if dialect == "mhlo" else None)
        yield "MLIR op", {name}, {name} if row else set()
        arguments = re.search(r"let arguments = (.*?)\);", op[2], re.DOTALL)
        # MHLO's further attributes are for XLA's own use.
        if row and arguments and dialect != "mhlo":
            yield f"attribute of {name}", names(r"Attr\b[^$]*?:\$(\w+)", arguments[1]), names(r"\w+", row)


def compare_versions(stablehlo: str) -> Iterator[Comparison]:
    revised = re.search(r"kRevisedOps =(.*?);", ours("op_table.cpp"), re.DOTALL)
    assert revised
    theirs = names(r'"(\w+_v[2-9])"', upstream(stablehlo, "stablehlo/dialect/VhloOps.td"))
    yield "VHLO op", theirs, {f"{name}_v2" for name in names(r"\w+", revised[1])}
    newest = re.search(r"getCurrentVersion\(\) { return Version\((\d+), (\d+)", upstream(stablehlo, "stablehlo/dialect/Version.h"))
    assert newest
    yield "StableHLO version", {f"{newest[1]}, {newest[2]}"}, names(r"kNewestArtifact\{(\d+, \d+)", ours("container.cpp"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("xla", "stablehlo", "shardy"):
        parser.add_argument(name)
    args = parser.parse_args()

    comparisons = [
        *compare_hlo(args.xla),
        *compare_dialect("mhlo", upstream(args.xla, "xla/mlir_hlo/mhlo/IR/hlo_ops.td")),
        *compare_dialect("stablehlo", upstream(args.stablehlo, "stablehlo/dialect/StablehloOps.td")),
        *compare_dialect("chlo", upstream(args.stablehlo, "stablehlo/dialect/ChloOps.td")),
        *compare_dialect("sdy", upstream(args.shardy, "shardy/dialect/sdy/ir/ops.td")),
        *compare_versions(args.stablehlo),
    ]
    missing = [f"{kind}: {name}" for kind, theirs, known in comparisons for name in sorted(theirs - known - LEFT_OUT.get(kind, set()))]
    print(*missing, f"{len(missing)} of {sum(len(theirs) for _, theirs, _ in comparisons)} names are missing", sep="\n")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
