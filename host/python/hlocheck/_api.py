"""check, fix, read, cost and diff."""

import functools
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, sizeof
from typing import Any

from . import _abi as abi
from ._discovery import find_plugins, plugin_folders
from ._library import Error, Owned, library, prefix, required
from ._module import Module
from ._plugin import Plugin
from ._report import Diff, Fixed, Report
from ._rules import Rule
from ._sources import Source, source_of
from ._view import View, host_at

AnyPath = str | os.PathLike[str]


def toml_text(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml_text(key)} = {toml_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_text, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class Engine:
    """It reads profiles once, so each call of the API makes its own."""

    def __init__(
        self,
        *,
        profile: str | Iterable[str] = (),
        config: AnyPath | None = None,
        isolated: bool = False,
        settings: Mapping[str, object] | None = None,
        rules: Iterable[Rule] = (),
        plugin_dirs: Iterable[AnyPath] = (),
    ) -> None:
        given: dict[str, list[Rule]] = {}
        for rule in rules:
            if not isinstance(rule, Rule):
                raise TypeError(f"{rule!r} is no rule; declare it with @hlocheck.rule")
            given.setdefault(rule.id.partition(".")[0], []).append(rule)
        folders = plugin_folders(plugin_dirs)
        bundled = prefix() / "lib/hlocheck/plugins"
        for name in given:
            if (bundled / f"{name}.so").exists():
                raise Error(f"the plugin name `{name}` is taken by hlocheck's own rules")
        loaders = find_plugins(folders) | {name: functools.partial(lambda listed: ("", listed), listed) for name, listed in given.items()}
        self._raised: list[BaseException] = []
        plugins = [Plugin(name, load, self._raised.append) for name, load in loaders.items()]
        assignments = [f"plugins.{name}.enabled=true" for name in given]
        assignments += [f"{key}={toml_text(value)}" for key, value in (settings or {}).items()]
        storage = abi.Storage()
        options = abi.EngineOptions(
            sizeof(abi.EngineOptions),
            not isolated,
            storage.strings([*folders, str(bundled)]),
            storage.array(abi.EmbeddedPlugin, [plugin.record() for plugin in plugins]),
            storage.string(os.fspath(config or "")),
            storage.strings([profile] if isinstance(profile, str) else profile),
            storage.strings(assignments),
        )
        self._engine = Owned("engine", library().hlocheck_engine_new(byref(options)), plugins)

    def run(self, job: str, *sources: Source) -> Owned:
        files = [source.read() for source in sources]
        try:
            return Owned("report", getattr(library(), f"hlocheck_engine_{job}")(self._engine, *files), self._engine)
        except Error as error:
            cause = self._raised.pop() if self._raised else None
            if isinstance(cause, KeyboardInterrupt):
                raise cause from None
            raise error from cause

    def check(self, source: Source) -> Report:
        return Report(self.run("check", source), source.is_live)


def check(
    program: object,
    /,
    *arguments: object,
    profile: str | Iterable[str] = (),
    config: AnyPath | None = None,
    isolated: bool = False,
    settings: Mapping[str, object] | None = None,
    rules: Iterable[Rule] = (),
    plugin_dirs: Iterable[AnyPath] = (),
) -> Report:
    """Checks a function with its arguments, a Lowered, Compiled or Exported, an MLIR module, text, bytes or a Path.

    Nothing is run. The keywords are the command line's flags; `settings` is its `--set`.
    """
    engine = Engine(profile=profile, config=config, isolated=isolated, settings=settings, rules=rules, plugin_dirs=plugin_dirs)
    return engine.check(source_of(program, arguments))


def fix(program: object, /, *arguments: object, **keywords: Any) -> Fixed:
    """Applies plugins' edits, and gives the new text. No file is changed. The keywords are check's."""
    source = source_of(program, arguments, as_text=True)
    fixed = Engine(**keywords).run("fix", source)
    text, report = library().hlocheck_report_fixed_text(fixed), Report(fixed, source.is_live)
    if text.data is None:
        raise Error(f"a module with errors is not fixed:\n{report!r}")
    return Fixed(str(text), report)


def require_sound(report: Report, families: Sequence[str]) -> None:
    if any(finding.severity == "error" and finding.rule.startswith(tuple(families)) for finding in report.findings):
        raise Error(f"the module has errors:\n{report!r}")


def read(program: object, /, *arguments: object, index: int | None = None) -> Module:
    """Gives a module to walk. `index` chooses one of a file that holds several."""
    source = source_of(program, arguments)
    report = Engine(isolated=True, settings={"select": ["syntax"]}).check(source)
    require_sound(report, ["syntax.", "limit."])
    count = len(report._file["modules"])
    if (index is None and count > 1) or not 0 <= (index or 0) < count:
        raise Error(f"{source.path} holds {count} modules; choose one with `index`")
    file = source.read()
    address = required(library().hlocheck_file_module(file, index or 0))
    return Module(View(host_at(library().hlocheck_host_table()), address, file), source)


def cost(program: object, /, *arguments: object, by: str | None = None, top: int | None = None) -> dict[str, Any]:
    """FLOPs, communication and peak memory, under the keys of the command's JSON."""
    options = {key: value for key, value in (("by", by), ("top", top)) if value is not None}
    source = source_of(program, arguments)
    report = Engine(isolated=True, settings={"plugins.cost": options, "select": ["structure", "shape", "cost"]}).check(source)
    require_sound(report, [""])
    if len(modules := report._file["modules"]) > 1:
        raise Error(f"{source.path} holds {len(modules)} modules, and cost takes one")
    figures: dict[str, Any] = modules[0]["tables"].get("cost", {})
    return figures


def diff(before: object, after: object, /) -> Diff:
    """Compares two programs, whatever their names, metadata and order."""
    return Diff(Engine(isolated=True, settings={"select": ["cost"]}).run("diff", source_of(before), source_of(after)))
