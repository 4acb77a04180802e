"""Rules in Python: how they are declared."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from ._abi import SEVERITIES
from ._report import Finding

OptionValue = bool | int | str | list[int] | list[str]
Check = Callable[..., Iterable[Finding] | None]


@dataclass(frozen=True)
class Rule:
    id: str
    check: Check
    ops: tuple[str, ...] | None
    severity: str
    options: Mapping[str, OptionValue]
    summary: str
    explanation: str
    example: str


def rule(
    id: str,
    *,
    ops: Iterable[str] | None = None,
    severity: Literal["off", "note", "warning", "error"] = "warning",
    example: str = "",
) -> Callable[[Check], Rule]:
    """Declares a function that yields findings as the rule `plugin.name`.

    It is given each op with one of the opcodes `ops` ("*" is any) at each of its call sites, or with
    no `ops`, the module. Its docstring is the rule's summary and explanation. Its keyword-only
    parameters are options that a profile can set, and have the types of their defaults.
    """
    if not re.fullmatch(r"[a-z][a-z0-9-]*\.[a-z][a-z0-9-]*", id):
        raise ValueError(f"a rule's id is `plugin.name`, in lower-case letters, digits and dashes, not {id!r}")
    if severity not in SEVERITIES:
        raise ValueError(f"the severity is one of {', '.join(SEVERITIES)}, not {severity!r}")
    opcodes = None if ops is None else (ops,) if isinstance(ops, str) else tuple(ops)
    if opcodes == ():
        raise ValueError(f"rule {id} names no op; leave `ops` out to be given the module")

    def declare(check: Check) -> Rule:
        options = {name: given.default for name, given in inspect.signature(check).parameters.items() if given.kind == given.KEYWORD_ONLY}
        for name, default in options.items():
            if not isinstance(default, bool | int | str | list | tuple):
                raise TypeError(f"option {name} of rule {id} needs a default that is a bool, an int, a str or a list of ints or strs")
        summary, _, explanation = (inspect.getdoc(check) or "").partition("\n\n")
        return Rule(id, check, opcodes, severity, options, " ".join(summary.split()), explanation, textwrap.dedent(example).strip("\n"))

    return declare
