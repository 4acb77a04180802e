#!/usr/bin/env python3
"""Measures hlocheck's speed, peak memory, start-up and scaling, beside jaxlib if it is installed.

hlocheck is timed as a whole process on one thread, with its default profile. The reference is
timed inside a warm process, parsing and verifying only, so the comparison favours it. The figure
that is like for like is "warm": libhlocheck in this process, with the verifier's plugins alone.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "conformance"))
import synthetic
from reference import batch, xla

LARGE_LAYERS = 4000
FOLDER_FILES = 200
VERIFIER_PLUGINS = ["structure", "shape", "fusion", "composite", "sharding"]
FORMATS = {".mlir": "mlir", ".mlirbc": "mlir"}


def seconds(command: list) -> float:
    """A run that finds an error has not done the whole job, so it ends the benchmark."""
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def median_seconds(commands: list[list], runs: int) -> list[float]:
    """Runs the commands in turn, so that a busy moment costs them all alike."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds)]


def peak_megabytes(command: list) -> float:
    run = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(run.stderr.split()[-1]) * 1024 / 1e6


def warm_verifier(build: Path) -> Callable[[bytes], float]:
    """Gives a function that times reading and checking a module. As the reference's, its time leaves out freeing."""
    sys.path.insert(0, str(build / "python"))
    # The package's own functions load the plugins anew for each call.
    from hlocheck._api import Engine
    from hlocheck._library import Owned, library
    from hlocheck._sources import Source

    engine = Engine(isolated=True, settings={"select": VERIFIER_PLUGINS})

    def verify(text: bytes) -> float:
        start = time.perf_counter()
        file = Source(text, "<module>").read()
        report = Owned("report", library().hlocheck_engine_check(engine._engine, file))
        elapsed = time.perf_counter() - start
        if not library().hlocheck_report_passed(report):
            sys.exit("libhlocheck found an error")
        return elapsed

    return verify


def race(check: list, verify: Callable[[bytes], float], path: Path, runs: int) -> None:
    command = [*check, "--jobs", "1", path]
    case = {"format": FORMATS.get(path.suffix, "hlo"), "text": path.read_bytes()}
    has_reference = xla.is_installed() and path.suffix != ".pb"
    whole, warm, theirs = [], [], []
    for _ in range(runs):
        if has_reference:
            _cold, second = batch.judge_all([case, case])
            theirs.append(second["seconds"])
        whole.append(seconds(command))
        verify(case["text"])
        warm.append(verify(case["text"]))
    line = f"{path.name[:44]:44} {len(case['text']) / 1e6:5.1f} MB  peak {peak_megabytes(command):5.1f} MB"
    if theirs:
        line += f"  reference {statistics.median(theirs) * 1e3:6.1f} ms"
    for name, ours in ("process", whole), ("warm", warm):
        line += f"  {name} {statistics.median(ours) * 1e3:5.1f} ms"
        if theirs:
            line += f" {statistics.median(a / b for a, b in zip(theirs, ours)):5.1f}x"
    print(line)


def start_up(check: list, folder: Path) -> None:
    small = folder / "small.hlo"
    small.write_text(synthetic.hlo(2))
    ours, empty = median_seconds([[*check, small], ["/bin/true"]], 300)
    print(f"a small file: {ours * 1e3:.2f} ms, {ours / empty:.1f} times /bin/true")


def scaling(check: list, folder: Path, runs: int) -> None:
    many = folder / "many"
    many.mkdir()
    text = synthetic.hlo(LARGE_LAYERS // 10)
    for index in range(FOLDER_FILES):
        (many / f"{index}.hlo").write_text(text)
    one, two = median_seconds([[*check, "--jobs", jobs, many] for jobs in "12"], runs)
    print(f"{FOLDER_FILES} files: {one * 1e3:.0f} ms with --jobs 1, {one / two:.2f} times as fast with --jobs 2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("hlocheck", help="the program, in its build folder")
    parser.add_argument("files", nargs="*", type=Path, help="valid modules; by default, two generated ones")
    parser.add_argument("--runs", type=int, default=9)
    args = parser.parse_args()
    check = [Path(args.hlocheck).absolute(), "check", "--isolated"]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not args.files:
            args.files = [folder / "dense.hlo", folder / "dense.mlir"]
            for path, write in zip(args.files, (synthetic.hlo, synthetic.stablehlo)):
                path.write_text(write(LARGE_LAYERS))
        start_up(check, folder)
        scaling(check, folder, args.runs)
        verify = warm_verifier(check[0].parents[1])
        for path in args.files:
            race(check, verify, path, args.runs)


if __name__ == "__main__":
    main()
