"""`pytest --hlocheck`. pytest loads this in every run, so it imports the rest only if it is asked to."""

from collections.abc import Generator
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("hlocheck")
    group.addoption("--hlocheck", action="store_true", help="fail a test if a program that JAX lowers in it has a warning or an error")
    group.addoption("--hlocheck-profile", action="append", default=[], metavar="NAME", help="apply a bundled profile on top")


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest.py may already lower programs."""
    options = early_config.known_args_namespace
    if options.hlocheck:
        early_config.pluginmanager.register(Checker(options.hlocheck_profile))


class Checker:
    def __init__(self, profiles: list[str]) -> None:
        from ._api import Engine
        from ._watch import Watcher

        self.watcher = Watcher(Engine(profile=profiles))
        self.outside_tests: list[str] = []

    def complaint(self) -> str:
        from ._library import Error
        from ._watch import findings_text

        try:
            return findings_text(self.watcher.new_findings())
        except Error as error:
            return f"hlocheck could not do its job: {error}"

    def pytest_collection_finish(self) -> None:
        self.outside_tests.append(self.complaint())

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        report = (yield).get_result()
        # What a fixture lowers is reported with the test's call.
        if (call.when == "setup" and report.passed) or not (text := self.complaint()):
            return
        if report.failed:
            report.sections.append(("hlocheck", text))
        else:
            report.outcome, report.longrepr = "failed", text
            vars(report).pop("wasxfail", None)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self.outside_tests.append(self.complaint())
        if any(self.outside_tests) and session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for text in filter(None, self.outside_tests):
            terminalreporter.write_sep("=", "hlocheck: outside any test", red=True)
            terminalreporter.write_line(text)
        terminalreporter.write_line(f"hlocheck: checked {self.watcher.program_count} programs in this process")
