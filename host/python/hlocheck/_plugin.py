"""Offers rules in Python to an engine, through the ABI of any plugin."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from ctypes import addressof, byref, sizeof
from typing import Any

from . import _abi as abi
from ._edits import EditWriter
from ._module import Module, Op
from ._report import Finding
from ._rules import OptionValue, Rule
from ._view import View, host_at
from ._words import ELEMENT, OPCODE, words_of

OPTION_BOOL, OPTION_INT, OPTION_STRING, OPTION_INTS, OPTION_STRINGS = 1, 2, 4, 5, 6
SCOPE_OP, SCOPE_MODULE = 1, 3


def option_type(default: OptionValue) -> int:
    if isinstance(default, bool | int | str):
        return OPTION_BOOL if isinstance(default, bool) else OPTION_INT if isinstance(default, int) else OPTION_STRING
    return OPTION_INTS if default and isinstance(default[0], int) else OPTION_STRINGS


def option_value(setting: Any, kind: int) -> Any:
    if kind in (OPTION_INTS, OPTION_STRINGS):
        return [option_value(item, OPTION_INT if kind == OPTION_INTS else OPTION_STRING) for item in setting.items.items(abi.Setting)]
    return str(setting.string) if kind == OPTION_STRING else bool(setting.integer) if kind == OPTION_BOOL else setting.integer


def report(view: View, number: int, finding: Finding) -> None:
    if not isinstance(finding, Finding):
        raise TypeError(f"a rule yields hlocheck.Finding, not {type(finding).__name__}")

    def place(subject: Any) -> Any:
        if getattr(subject, "_view", None) is not view or not hasattr(subject, "_place"):
            raise TypeError(f"a finding is about an op, a value, a node or a computation of its module, or the module, not {subject!r}")
        return subject._place

    storage = abi.Storage()
    record = abi.Finding(sizeof(abi.Finding), number, place(finding.subject), storage.string(finding.message))
    if finding.help:
        record.help = storage.string(finding.help)
    if finding.notes:
        record.notes = storage.array(abi.Note, [abi.Note(place(note.subject), storage.string(note.message)) for note in finding.notes])
    if finding.edits:
        record.edits = storage.array(abi.Edit, list(map(EditWriter(view, storage).record, finding.edits)))
    view.host.table.report(view.address, byref(record))


class Plugin:
    """`load` gives its rules, and is called only if a profile turns it on."""

    def __init__(self, name: str, load: Callable[[], tuple[str, Sequence[Rule]]], on_error: Callable[[BaseException], None]) -> None:
        self.name = name
        self._load = load
        self._on_error = on_error
        self._storage = abi.Storage()
        self._options: dict[str, OptionValue] = {}
        self._declaration: abi.Plugin | None = None

    def record(self) -> abi.EmbeddedPlugin:
        return abi.EmbeddedPlugin(self._storage.string(self.name), self._storage.keep(abi.Entry(self._enter)))

    def _fail(self, module: int | None, error: BaseException) -> None:
        self._on_error(error)
        self._host.table.fail(module, abi.String.of(f"{type(error).__name__}: {error}"))

    def _enter(self, host: int, _: object) -> int | None:
        self._host = host_at(host)
        try:
            self._declaration = self._declaration or self._declare(*self._load())
        except BaseException as error:  # noqa: BLE001 Not even SystemExit may pass for success.
            self._fail(None, error)
            return None
        return addressof(self._declaration)

    def _declare(self, summary: str, rules: Sequence[Rule]) -> abi.Plugin:
        storage = self._storage
        text = storage.string
        records, checks = [], []
        for number, rule in enumerate(rules):
            for name, default in rule.options.items():
                if self._options.setdefault(name, default) != default:
                    raise ValueError(f"two rules give the option {name} different defaults")
            opcodes = () if rule.ops is None or "*" in rule.ops else rule.ops
            for opcode in opcodes:
                if "." not in opcode or opcode.startswith(("stablehlo.", "chlo.", "sdy.")):  # Any other may be of a dialect that we lack.
                    self._host.opcode(opcode)
            name = rule.id.partition(".")[2]
            records.append(
                abi.Rule(text(name), abi.SEVERITIES.index(rule.severity), text(rule.summary), text(rule.explanation), text(rule.example))
            )
            run = storage.keep(abi.Run(self._runner(number, rule)))
            checks.append(abi.Check(SCOPE_MODULE if rule.ops is None else SCOPE_OP, number, storage.strings(opcodes), run))
        options = [
            abi.Option(
                text(name.replace("_", "-")),
                option_type(default),
                text(f"For {', '.join(rule.id for rule in rules if name in rule.options)}."),
                default if isinstance(default, int) else 0,
                text(default if isinstance(default, str) else ""),
                isinstance(default, int | str),
            )
            for name, default in self._options.items()
        ]
        return abi.Plugin(
            sizeof(abi.Plugin),
            abi.VERSION,
            text(self.name),
            summary=text(summary),
            builds_on=storage.strings(["structure", "shape"]),
            rules=storage.array(abi.Rule, records),
            options=storage.array(abi.Option, options),
            checks=storage.array(abi.Check, checks),
            words=storage.keep(abi.Words(lambda out: self._list_words(rules, out))),
        )

    def _list_words(self, rules: Sequence[Rule], out: Any) -> None:
        host, storage = self._host, self._storage
        try:
            words = sorted(words_of(rules))
            out[0] = storage.array(abi.Word, [abi.Word(kind, storage.string(name)) for kind, name in words])
            # The host knows both formats' names, but `opcode` and `dtype` give only HLO's.
            own_names = {
                OPCODE: lambda name: host.opcode_name(host.table.find_opcode(name)),
                ELEMENT: lambda name: host.dtypes.get(host.table.find_element(name), ""),
            }
            slips = [
                f"`{name}` matches nothing, since rules see it as `{own}`"
                for kind, name in words
                if kind in own_names and (own := own_names[kind](abi.String.of(name))) not in ("", name)
            ]
            if slips:
                host.table.fail(None, abi.String.of("; ".join(slips)))
        except BaseException as error:  # noqa: BLE001
            self._fail(None, error)

    def _settings(self, rule: Rule, module: int) -> dict[str, Any]:
        return {
            name: option_value(setting.contents, option_type(default))
            for number, (name, default) in enumerate(self._options.items())
            if name in rule.options and (setting := self._host.table.option(module, number))
        }

    def _runner(self, number: int, rule: Rule) -> Callable[[int, int, object, object], None]:
        def run(module: int, subject: int, _data: object, _state: object) -> None:
            host = self._host
            view = View(host, module)
            try:
                if not host.table.rule_enabled(module, number):
                    return
                settings = self._settings(rule, module) if rule.options else {}
                if rule.ops is None:
                    subjects: list[Module] | list[Op] = [Module(view)]
                else:
                    instances = host.flow.instances(module, view.ops.at(abi.Op, subject).computation).numbers()
                    subjects = [Op(view, subject, instance) for instance in instances or [abi.NONE]]
                for each in subjects:
                    for finding in rule.check(each, **settings) or ():
                        report(view, number, finding)
            except BaseException as error:  # noqa: BLE001
                self._fail(module, error)
            finally:
                view.close()

        return run
