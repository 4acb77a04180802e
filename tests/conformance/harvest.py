#!/usr/bin/env python3
"""Collects the modules in a peer's own test suite and labels each with the reference's verdict.

GIT_DIR is a clone of the peer. The output quotes its tests: keep it outside every repository.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True
from reference import batch, cases, xla

# suite: (revision, folders). XLA's revision is close to the XLA inside the reference jaxlib.
SUITES = {
    "xla": ("711951f826ab8473db2b96666663c2d255133915", ["xla/hlo", "xla/service"]),
    "stablehlo": ("HEAD", ["stablehlo/tests", "stablehlo/testdata"]),
    "shardy": ("HEAD", ["shardy/dialect/sdy/ir"]),
}
OTHER_MODES = [{"mixed_precision": True}, {"layout_sensitive": True}]
LARGEST = 200_000
FOREIGN_OP = re.compile(r"^\s*(?:%[^=\n]*=\s*)?(?!stablehlo\.|func\.|sdy\.|chlo\.|builtin\.)[a-z_]+\.[a-z_]", re.MULTILINE)


def sources(git_dir: Path, revision: str, folders: list[str], endings: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    git = ["git", "-C", str(git_dir)]
    listing = subprocess.run([*git, "ls-tree", "-r", "--name-only", revision, *folders], capture_output=True, text=True, check=True)
    with subprocess.Popen([*git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=-1) as blobs:
        for path in listing.stdout.splitlines():
            if path.endswith(endings) and not re.search("fuzz|crash|security|vhlo", path):
                blobs.stdin.write(f"{revision}:{path}\n".encode())
                blobs.stdin.flush()
                size = blobs.stdout.readline().split()[-1]
                if size != b"missing":
                    yield path, blobs.stdout.read(int(size) + 1).decode(errors="replace")


def split(files: Iterator[tuple[str, str]], form: str) -> list[dict]:
    """A case for each distinct raw string of a C++ file, or section of any other file."""
    names: dict[str, str] = {}
    for path, source in files:
        pattern = r'R"(\w*)\((?P<text>.*?)\)\1"' if path.endswith(".cc") else r"(?P<text>.+?)(?:^// -----[^\n]*|\Z)"
        for match in re.finditer(pattern, source, re.DOTALL | re.MULTILINE):
            if len(match["text"]) < LARGEST:
                names.setdefault(match["text"], f"{path}:{source.count(chr(10), 0, match.start()) + 1}")
    return [{"name": name, "format": form, "text": text} for text, name in names.items()]


def labelled(case: dict, result: dict) -> dict:
    return case | {"verdict": result["verdict"], "message": result.get("message", "")}


def label_hlo(found: list[dict]) -> Iterator[dict]:
    found = [case for case in found if re.search(r"^\s*(HloModule|ENTRY|ROOT)\b", case["text"], re.MULTILINE)]
    results = [list(batch.judge_all([case | mode for case in found])) for mode in [{}, *OTHER_MODES]]
    for case, plain, *others in zip(found, *results):
        # Outside these two suites, text that does not parse is a template or a fragment.
        on_purpose = re.search(r"hlo_(parser|verifier)_test", case["name"])
        if plain.get("stage") == "parse" and not on_purpose:
            continue
        yield labelled(case, plain)
        for mode, result in zip(OTHER_MODES, others):
            if result["verdict"] != plain["verdict"] or (on_purpose and result["verdict"] == "valid"):
                yield labelled(case | mode, result)


def label_mlir(found: list[dict]) -> Iterator[dict]:
    """Keeps StableHLO and Shardy cases on which the test's own expectation and the reference agree."""
    wanted = []
    for case in found:
        code = re.sub(r"^\s*//.*$|\s//[^\"\n]*$|\s// (CHECK|expected-).*$", "", case["text"], flags=re.MULTILINE)
        if re.search(r"\b(stablehlo|sdy)\.", code) and not FOREIGN_OP.search(code):
            wanted.append(case | {"text": code, "verdict": "invalid" if "expected-error" in case["text"] else "valid"})
    for case, result in zip(wanted, batch.judge_all(wanted)):
        if re.search(r"ops_stablehlo_quantized|testdata/quantized", case["name"]):
            yield case | {"message": "labelled by the suite: jaxlib lacks the quant dialect"}
        elif (
            result["verdict"] == case["verdict"]
            and "!quant." not in case["text"]
            and not re.search(r"[cm]hlo\.|Dialect `", result.get("message", ""))
        ):
            yield labelled(case, result)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("git_dir", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--under", nargs="+", help="folders to read, in place of the suite's usual ones")
    args = parser.parse_args()
    xla.require()

    revision, folders = SUITES[args.suite]
    if args.suite == "xla":
        found = label_hlo(split(sources(args.git_dir, revision, args.under or folders, ("_test.cc", ".hlo")), "hlo"))
    else:
        found = label_mlir(split(sources(args.git_dir, revision, args.under or folders, (".mlir",)), "mlir"))
    cases.write(args.output, found)


if __name__ == "__main__":
    main()
