"""Checks XLA HLO and StableHLO modules, and finds the bugs in JAX programs that compilers accept.

pytest imports this package in every run, and `python -m` does so while the working directory is on
the path. So nothing is imported until a name is used.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api import check, cost, diff, fix, read
    from ._edits import Edit, NewType
    from ._flow import Instance, Interval, Node
    from ._library import Error
    from ._module import Computation, Layout, Module, Op, Shard, Type, Value
    from ._report import Diff, Finding, Fixed, Frame, Note, Report
    from ._rules import Rule, rule

__all__ = [
    "Computation", "Diff", "Edit", "Error", "Finding", "Fixed", "Frame", "Instance", "Interval", "Layout", "Module", "NewType", "Node", "Note", "Op", "Report", "Rule", "Shard", "Type", "Value", "check", "cost", "diff", "fix", "read", "rule",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'hlocheck' has no attribute {name!r}")
        from . import _api, _edits, _flow, _library, _module, _report, _rules

        homes = (_api, _edits, _flow, _library, _module, _report, _rules)
        globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
