"""The program's commands with plugins in Python, and `run`."""

import argparse
import ctypes
import importlib.util
import os
import runpy
import signal
import sys
import traceback

from . import _abi as abi
from ._api import Engine
from ._discovery import find_plugins, plugin_folders
from ._library import Error, prefix
from ._plugin import Plugin
from ._watch import Watcher, findings_text


def is_module(name: str) -> bool:
    try:
        return all(name.split(".")) and importlib.util.find_spec(name) is not None
    except ModuleNotFoundError as error:
        # Otherwise one of its packages is there, and fails to import something else.
        if f"{name}.".startswith(f"{error.name}."):
            return False
        raise


def run_script(words: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m hlocheck run", description="Runs a script, and checks each program that JAX lowers in it.")
    parser.add_argument("--profile", action="append", default=[], metavar="NAME", help="apply a bundled profile on top")
    parser.add_argument("--config", metavar="FILE", help="use this profile, not the nearest hlocheck.toml")
    parser.add_argument("-m", action="store_true", dest="is_module", help="the script is a module, as with `python -m`")
    parser.add_argument("script")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed to the script")
    options = parser.parse_args(words)
    if not options.is_module and not os.path.exists(options.script):
        raise Error(f"there is no script `{options.script}`")
    status = 0
    errors: set[str] = set()

    def tell() -> None:
        nonlocal status
        try:
            if findings := watcher.new_findings():
                print(findings_text(findings), file=sys.stderr)
                status = max(status, 1)
        except Error as error:
            # A wrong profile is wrong for every program.
            if str(error) not in errors:
                print(f"hlocheck: error: {error}", file=sys.stderr)
            errors.add(str(error))
            status = 2

    watcher = Watcher(Engine(profile=options.profile, config=options.config), tell)
    sys.argv = [options.script, *options.arguments]
    sys.path.insert(0, os.getcwd() if options.is_module else os.path.dirname(os.path.realpath(options.script)))
    # Looking for it imports its packages, which may already lower programs.
    if options.is_module and not is_module(options.script):
        raise Error(f"there is no module `{options.script}`")
    try:
        if options.is_module:
            runpy.run_module(options.script, run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(options.script, run_name="__main__")
    except SystemExit as exit:
        if exit.code:
            raise
    finally:
        tell()
        print(f"hlocheck: checked {watcher.program_count} programs", file=sys.stderr)
    return status


def run_command(words: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m hlocheck", add_help=False, allow_abbrev=False)
    parser.add_argument("--plugin-dir", action="append", default=[])
    loaders = find_plugins(plugin_folders(parser.parse_known_args(words)[0].plugin_dir))
    plugins = [Plugin(name, load, traceback.print_exception) for name, load in loaders.items()]
    storage = abi.Storage()
    # The process is the program's from here on.
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    status: int = ctypes.CDLL(str(prefix() / "lib/hlocheck/libhlocheck-program.so")).hlocheck_program(
        storage.string(str(prefix() / "bin/hlocheck")),
        storage.strings(words),
        storage.array(abi.EmbeddedPlugin, [plugin.record() for plugin in plugins]),
    )
    return status


def main(words: list[str]) -> int:
    try:
        return run_script(words[1:]) if words[:1] == ["run"] else run_command(words)
    except Error as error:
        print(f"hlocheck: error: {error}", file=sys.stderr)
        return 2
