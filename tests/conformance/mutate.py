#!/usr/bin/env python3
"""Makes cases that differ from a valid module by one small edit, labelled by the reference.

Most come out invalid, some stay valid; hlocheck must agree on both. The same seed gives the
same cases. Mutants of harvested cases stay outside every repository, like their sources.
"""

import argparse
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

sys.dont_write_bytecode = True
from reference import batch, cases, xla

LARGEST = 6000
MOST_OF_A_KIND = 8
Edit = Callable[[re.Match, str, random.Random], str]

ELEMENT_TYPES = {
    "hlo": ["pred", "s8", "s32", "s64", "u32", "bf16", "f16", "f32", "f64", "c64"],
    "mlir": ["i1", "i8", "i32", "i64", "ui32", "bf16", "f16", "f32", "f64", "complex<f32>"],
}
OPCODES = {
    "hlo": "add and atan2 shift-left complex negate abs not sqrt popcnt real is-finite copy convert bitcast-convert reshape tuple".split(),
    "mlir": "add and atan2 shift_left power negate abs not sqrt popcnt sign floor".split(),
}
OP_LINE = {"hlo": r"= .*?[\])}] ([a-z][a-z0-9-]*)\(", "mlir": r"(?<![#!])\b(?:stablehlo|sdy)\.(\w+)"}


def nudge(match: re.Match, _text: str, rng: random.Random) -> str:
    number = int(match[0])
    return str(rng.choice([n for n in (number + 1, number - 1, number * 2, 0, 1) if n != number]))


def one_of(choices: list[str]) -> Edit:
    return lambda _match, _text, rng: rng.choice(choices)


def another(pattern: str) -> Edit:
    """Another name defined earlier in the module."""
    return lambda match, text, rng: rng.choice(re.findall(pattern, text, re.MULTILINE) or [match[0]])


def edits(form: str) -> list[tuple[str, str, Edit]]:
    """(kind, what it matches in an op's line, its replacement)."""
    common: list[tuple[str, str, Edit]] = [
        ("drop-item", r", ?-?\d+(?=[,\]}>])", one_of([""])),
        ("add-item", r"(?<=\d)(?=[\]}])", one_of([",0", ",1", ",2"])),
        ("swap-items", r"(?<=[\[{(])([%\w.-]+)(, ?)([%\w.-]+)(?=[,\]})])", lambda m, _t, _r: m[3] + m[2] + m[1]),
        ("number", r"(?<![\w.%-])\d+(?![\w.])", nudge),
    ]
    if form == "hlo":
        return common + [
            ("number", r"(?<=[=x_:])\d+(?=[x_ :\]},])", nudge),
            ("element-type", r"\b(?:pred|[suc]\d+|b?f\d+)(?=\[)", one_of(ELEMENT_TYPES[form])),
            ("operand", r"(?:(?<=\w\()|(?<=, ))%?[a-zA-Z_][\w.-]*(?=[,)])", another(r"^\s*(%?[\w.-]+) = ")),
            ("drop-operand", r", %?[a-zA-Z_][\w.-]*(?=\))", one_of([""])),
            ("drop-attribute", r", \w+=(?:\{[^{}]*\}|[%\w.-]+)(?=,|$)", one_of([""])),
            ("opcode", r"(?<=[\])}] )[a-z][a-z-]*(?=\()", one_of(OPCODES[form])),
            ("callee", r"(?:(?<=to_apply=)|(?<=calls=)|(?<=body=)|(?<=condition=))%?[\w.-]+", another(r"^\s*(%?[\w.-]+) (?:\(.*)?\{$")),
        ]
    return common + [
        ("dimension", r"(?<=[<x])\d+(?=x)", nudge),
        ("dynamic", r"(?<=[<x])\d+(?=x)", one_of(["?"])),
        ("rank", r"(?<=[<x])\d+x", one_of([""])),
        ("element-type", r"(?<=[<x])(?:u?i\d+|b?f\d+)(?=>)", one_of(ELEMENT_TYPES[form])),
        ("opcode", rf"(?<=stablehlo\.)(?:{'|'.join(OPCODES[form])})\b", one_of(OPCODES[form])),
    ]


def mutant(case: dict, line_number: int, rng: random.Random) -> dict | None:
    lines = case["text"].split("\n")
    line = lines[line_number]
    kind, pattern, edit = rng.choice(edits(case["format"]))
    spots = list(re.finditer(pattern, line.split("metadata={")[0]))
    if not spots:
        return None
    spot = rng.choice(spots)
    new = edit(spot, "\n".join(lines[:line_number]), rng)
    if new == spot[0]:
        return None
    lines[line_number] = line[: spot.start()] + new + line[spot.end() :]
    text = "\n".join(lines)
    # MLIR spells a value's type at every mention, so an edit to one mention tests only the parser.
    for tensor in re.finditer(r"tensor<[^<>]*>", line):
        if tensor.start() < spot.start() < tensor.end() and rng.random() < 0.9:
            changed = line[tensor.start() : spot.start()] + new + line[spot.end() : tensor.end()]
            text = case["text"].replace(tensor[0], changed)
    modes = {key: case[key] for key in ("layout_sensitive", "mixed_precision") if key in case}
    return {"name": f"{case['name']} line {line_number + 1} {kind}", "format": case["format"], "text": text, **modes}


def varied(mutants: list[dict]) -> Iterator[dict]:
    """Labels mutants, and keeps any one kind of rejection of one op from crowding out the rest."""
    seen: Counter[tuple[str, str]] = Counter()
    for case, result in zip(mutants, batch.judge_all(mutants)):
        message = result.get("message", "")
        words = re.findall(r"(?<![%\w.])[A-Za-z]{3,}(?![\w.])", message.split("error:", 1)[-1].split("]: ", 1)[-1])
        kind = (case.pop("op"), " ".join(words[:8]))
        seen[kind] += 1
        if result["verdict"] == "valid" or seen[kind] <= MOST_OF_A_KIND:
            yield case | {"verdict": result["verdict"], "message": message}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path, help="JSON Lines files of cases")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("-n", "--count", type=int, default=20_000, help="mutants to try; repetitive ones are dropped")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    xla.require()

    # Drawing the opcode first gives rare ops as many mutants as common ones.
    lines_by_op = defaultdict(list)
    for case in (case for path in args.sets for case in cases.read(path)):
        # The reference cannot judge quantized types, and is slow on elided constants, which it allocates.
        if case["verdict"] == "valid" and len(case["text"]) < LARGEST and not re.search(r"!quant\.|\{\.\.\.\}", case["text"]):
            for number, line in enumerate(case["text"].split("\n")):
                if not line.lstrip().startswith("//") and (op := re.search(OP_LINE[case["format"]], line)):
                    lines_by_op[op[1]].append((case, number))

    rng, ops = random.Random(args.seed), sorted(lines_by_op)
    made: dict[str, dict] = {}
    for _ in range(args.count * 50):
        op = rng.choice(ops)
        if len(made) < args.count and (case := mutant(*rng.choice(lines_by_op[op]), rng)):
            made.setdefault(case["text"], case | {"op": op})
    cases.write(args.output, varied(list(made.values())))


if __name__ == "__main__":
    main()
