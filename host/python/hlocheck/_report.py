"""What a check gives."""

from __future__ import annotations

import html
import json
import linecache
import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._abi import SEVERITIES
from ._library import Owned, library, required

if TYPE_CHECKING:
    from ._edits import Edit
    from ._flow import Node
    from ._module import Computation, Module, Op, Value

    Subject: TypeAlias = Op | Value | Node | Computation | Module

Severity = Literal["note", "warning", "error"]
RENDER_COLOR, RENDER_NOTES, RENDER_ANY_SOURCE = 1, 2, 4


def printable(text: str) -> str:
    """Safe on one line of a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


@dataclass(frozen=True)
class Frame:
    """A line of the program that made an op."""

    file: str
    line: int | None
    function: str | None
    source: str | None = None  # Its text, if the program was lowered in this process.
    is_library: bool = False  # It is in JAX or another installed package.


def frames_of(origin: list[dict[str, Any]], is_live: bool) -> tuple[Frame, ...]:
    def source(frame: dict[str, Any]) -> str | None:
        return linecache.getline(frame["file"], frame["line"] or 0).strip() or None if is_live else None

    return tuple(Frame(frame["file"], frame["line"], frame["function"], source(frame), "library" in frame) for frame in origin)


def users_frame(origin: tuple[Frame, ...]) -> Frame | None:
    return min(origin, key=lambda frame: frame.is_library, default=None)


@dataclass(frozen=True)
class Note:
    message: str
    line: int | None = None
    column: int | None = None
    origin: tuple[Frame, ...] = ()
    subject: Subject | None = field(default=None, repr=False)


@dataclass(repr=False)
class Finding:
    """One finding of a report. A rule makes its own with a subject and a message."""

    subject: Subject | None
    message: str
    help: str | None = None
    # The check fills these in, and a rule cannot choose them.
    rule: str = field(default="", init=False)
    severity: Severity = field(default="warning", init=False)
    op: str | None = field(default=None, init=False)
    computation: str | None = field(default=None, init=False)
    line: int | None = field(default=None, init=False)
    column: int | None = field(default=None, init=False)
    origin: tuple[Frame, ...] = field(default=(), init=False)  # Innermost first.
    # `note` and `fix` add to these.
    notes: list[Note] = field(default_factory=list, init=False)
    edits: list[Edit] = field(default_factory=list, init=False)

    @property
    def frame(self) -> Frame | None:
        """The user's own line: the innermost that is in no installed library."""
        return users_frame(self.origin)

    def note(self, subject: Subject, message: str) -> Finding:
        """Points at another party."""
        self.notes.append(Note(message, subject=subject))
        return self

    def fix(self, *edits: Edit) -> Finding:
        """`fix` applies all of a finding's edits, or none."""
        self.edits += edits
        return self

    def __repr__(self) -> str:
        where = f"{self.frame.file}:{self.frame.line}: " if self.frame else f"line {self.line}: " if self.line else ""
        return printable(f"{where}{self.severity}: {self.message} [{self.rule}]")

    def _repr_html_(self) -> str:
        parts = [f"<b>{html.escape(repr(self))}</b>"]
        if self.frame and self.frame.source:
            parts.append(f"<pre>{html.escape(self.frame.source)}</pre>")
        return f"<div>{''.join(parts)}<ul>{''.join(f'<li>{html.escape(item)}</li>' for item in remarks_of(self))}</ul></div>"


def remarks_of(finding: Finding) -> list[str]:
    """Its notes, each with its Python line, and its help."""
    remarks = []
    for note in finding.notes:
        frame = users_frame(note.origin)
        where = f"{frame.file}:{frame.line}: " if frame else ""
        remarks.append(f"{where}note: {note.message}")
    return remarks + ([f"help: {finding.help}"] if finding.help else [])


def finding_of(found: dict[str, Any], is_live: bool) -> Finding:
    finding = Finding(None, found["message"], found["help"])
    for key in ("rule", "severity", "op", "computation", "line", "column"):
        setattr(finding, key, found[key])
    finding.origin = frames_of(found["origin"], is_live)
    finding.notes = [Note(note["message"], note["line"], note["column"], frames_of(note["origin"], is_live)) for note in found["notes"]]
    return finding


class Rendered:
    def __init__(self, report: Owned, is_live: bool) -> None:
        self._report = report
        self._flags = RENDER_ANY_SOURCE if is_live else 0
        self._lock = threading.Lock()

    def render(self, format: str = "text", *, color: bool = False, verbose: bool = False) -> str:
        """In one of the command line's formats."""
        flags = self._flags | RENDER_COLOR * color | RENDER_NOTES * verbose
        with self._lock:
            text: bytes = required(library().hlocheck_report_render(self._report, format.encode(), flags))
        return text.decode()

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


class Report(Rendered):
    findings: list[Finding]
    ok: bool  # No finding is at or above the profile's `fail-on`, which is "error" by default.

    def __init__(self, report: Owned, is_live: bool) -> None:
        super().__init__(report, is_live)
        self._file = json.loads(self.render("json"))["files"][0]
        self.findings = [finding_of(found, is_live) for found in self._file["findings"]]
        self.ok = bool(library().hlocheck_report_passed(report))

    def raise_for(self, severity: Severity = "error") -> None:
        """Raises an AssertionError with the text report, if a finding is that severe."""
        __tracebackhide__ = True
        if severity not in SEVERITIES[1:]:
            raise ValueError(f"the severity is 'error', 'warning' or 'note', not {severity!r}")
        if any(SEVERITIES.index(finding.severity) >= SEVERITIES.index(severity) for finding in self.findings):
            raise AssertionError(self.render(verbose=severity == "note").rstrip("\n"))

    def _repr_html_(self) -> str:
        shown = [finding._repr_html_() for finding in self.findings if finding.severity != "note"]
        return "".join(shown) + f"<p>{html.escape(repr(self).rsplit(chr(10), 1)[-1])}</p>"


@dataclass(frozen=True)
class Fixed:
    text: str
    report: Report  # Of the findings that are left.


class Diff(Rendered):
    """The lists hold the items of the command's JSON."""

    added: list[dict[str, Any]]
    removed: list[dict[str, Any]]
    changed: list[dict[str, Any]]
    cost: dict[str, dict[str, Any]]
    same: bool | None  # None if no difference is seen, but constants are elided.

    def __init__(self, report: Owned) -> None:
        super().__init__(report, is_live=False)
        found = json.loads(self.render("json"))
        self.added, self.removed, self.changed, self.cost = found["added"], found["removed"], found["changed"], found["cost"]
        differs = self.added or self.removed or self.changed
        self.same = False if differs else None if found["elided_constants"] else True
