"""Checks each program that JAX lowers or compiles in this process."""

import functools
import importlib.abc
import importlib.machinery
import importlib.util
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._api import Engine
from ._library import Error
from ._report import Finding, printable, remarks_of
from ._sources import Source, source_of

COMPILED_EVENT = "/jax/core/compile/backend_compile_duration"


class AfterImport(importlib.abc.MetaPathFinder):
    """Importing JAX early would keep a program from first setting its environment variables."""

    def __init__(self, name: str, then: Any) -> None:
        self.name, self.then = name, then

    def find_spec(self, fullname: str, path: Sequence[str] | None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if fullname != self.name:
            return None
        others = (finder.find_spec(fullname, path) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None)
        if spec is not None and spec.loader is not None:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_tell(module: Any) -> None:
                execute(module)
                self.then(module)

            loader.exec_module = execute_and_tell
        return spec


class Watcher:
    """JAX dumps what it compiles. What it only lowers passes through `Traced.lower`."""

    def __init__(self, engine: Engine, on_program: Any = None) -> None:
        self.program_count = 0
        self._engine = engine
        self._on_program = on_program or (lambda: None)
        self._lock = threading.RLock()
        self._own_folder = tempfile.TemporaryDirectory(prefix="hlocheck-")
        self._jax: Any = None
        self._trouble: str | None = None
        self._lowered: list[Source] = []
        self._undumped_count = 0
        self._dumps_read: set[Path] = set()
        self._seen: set[object] = set()
        if "jax" in sys.modules:
            self._attach(sys.modules["jax"])
        else:
            sys.meta_path.insert(0, AfterImport("jax", self._attach))

    def _attach(self, jax: Any) -> None:
        try:
            if folder := jax.config.values["jax_dump_ir_to"]:
                self._dumps_read.update(Path(folder).glob("*.mlir"))
            else:
                jax.config.update("jax_dump_ir_to", self._own_folder.name)
            jax.monitoring.register_event_duration_secs_listener(self._on_event)
            lower = jax.stages.Traced.lower
        except (AttributeError, KeyError) as error:
            self._trouble = f"JAX {jax.__version__} lacks a hook by which programs are seen ({error}); call hlocheck.check on them"
            return

        @functools.wraps(lower)
        def lower_and_keep(*arguments: Any, **keywords: Any) -> Any:
            lowered = lower(*arguments, **keywords)
            self._lowered.append(source_of(lowered))
            self._on_program()
            return lowered

        jax.stages.Traced.lower = lower_and_keep
        self._jax = jax

    def _on_event(self, event: str, _seconds: float, **_details: object) -> None:
        if event != COMPILED_EVENT:
            return
        with self._lock:
            # The dump is written before the event, though another thread may have taken it.
            self._undumped_count += 1
            folder = self._jax.config.values["jax_dump_ir_to"]
            for path in sorted(set(Path(folder).glob("*_compile.mlir")) - self._dumps_read if folder else ()):
                if not (data := path.read_bytes()):  # Another thread is writing it.
                    continue
                self._undumped_count -= 1
                self._lowered.append(Source(data, str(path.name), is_live=True))
                if folder == self._own_folder.name:
                    path.unlink()
                else:
                    self._dumps_read.add(path)
        self._on_program()

    def new_findings(self) -> list[Finding]:
        """The warnings and errors of the programs since the last call, but for those already given."""
        with self._lock:
            if self._trouble:
                raise Error(self._trouble)
            if self._undumped_count > 0:
                self._undumped_count = 0
                raise Error("JAX compiled a program and did not dump it, so it was not checked; leave its `jax_dump_ir` settings on")
            sources, self._lowered = self._lowered, []
            found = []
            for source in sources:
                report = self._engine.check(source)
                self.program_count += 1
                for finding in report.findings:
                    frame = finding.frame
                    identity = (finding.rule, (frame.file, frame.line) if frame else finding.message)
                    if finding.severity != "note" and identity not in self._seen:
                        self._seen.add(identity)
                        found.append(finding)
            return found


def findings_text(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        lines.append(repr(finding))
        if finding.frame and finding.frame.source:
            lines.append(f"    {finding.frame.source}")
        lines += [f"  {remark}" for remark in remarks_of(finding)]
    return "\n".join(map(printable, lines))
