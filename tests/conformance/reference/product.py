"""Runs hlocheck through its command line and JSON report."""

import json
import subprocess
from pathlib import Path

BATCH = 250


def mode_flags(case: dict) -> tuple[str, ...]:
    flags: tuple[str, ...] = ("--isolated", "--profile", case["profile"]) if "profile" in case else ("--isolated",)
    if case.get("defaults"):  # As a user runs it, with the target left to hlocheck.
        return flags
    for key in ("layout_sensitive", "mixed_precision"):
        flags += ("--set", f"target.{key.replace('_', '-')}={str(case.get(key, False)).lower()}")
    return flags


def check(binary: str, paths: list[Path], flags: tuple[str, ...] = ("--isolated",)) -> list[dict | None]:
    """The report's entry for each path; None where hlocheck crashed, hung or exited with 2."""
    if len(paths) > BATCH:
        return [entry for start in range(0, len(paths), BATCH) for entry in check(binary, paths[start : start + BATCH], flags)]
    try:
        run = subprocess.run([binary, "check", "--format", "json", *flags, *paths], capture_output=True, timeout=30, check=False)
        if run.returncode in (0, 1):
            entries = {entry["path"]: entry for entry in json.loads(run.stdout)["files"]}
            return [entries[str(path)] for path in paths]
    except (subprocess.TimeoutExpired, ValueError, KeyError):
        pass
    if len(paths) == 1:
        return [None]
    half = len(paths) // 2
    return check(binary, paths[:half], flags) + check(binary, paths[half:], flags)


def errors(entry: dict) -> list[dict]:
    return [finding for finding in entry["findings"] if finding["severity"] == "error"]
