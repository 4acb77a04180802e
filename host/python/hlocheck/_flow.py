"""The module as if each call were inlined, and what is known of its values. See <hlocheck/abi/flow.h>."""

from __future__ import annotations

from ctypes import byref, sizeof
from dataclasses import dataclass
from typing import Any

from . import _abi as abi
from . import _module
from ._view import Handle, Typed, View

INSTANCE_KINDS = ("root", "call", "condition", "loop-body", "branch", "manual")
NODE_KINDS = ("unknown", "op", "parameter", "result", "carry", "loop-result", "branch-result", "manual-input", "manual-output")
KEEPS_NUMBERS = frozenset(("broadcast", "reshape", "convert", "bitcast", "stablehlo.broadcast", "stablehlo.dynamic_broadcast_in_dim"))
CONSTANT_SPLAT = 1


def instance_for(view: View, instance: int, computation: int) -> int:
    """`instance` if there is one, or else the computation's first."""
    if instance != abi.NONE:
        return instance
    instances = view.host.flow.instances(view.address, computation)
    return int(instances.at(abi.u32, 0).value) if instances.count else abi.NONE


class Instance(Handle):
    """A computation, as one chain of calls reaches it."""

    __slots__ = ()

    @property
    def _record(self) -> Any:
        return abi.Instance.from_address(self._view.host.flow.instance(self._view.address, self._id))

    @property
    def kind(self) -> str:
        return INSTANCE_KINDS[int(self._record.kind)]

    @property
    def computation(self) -> _module.Computation:
        return _module.Computation(self._view, self._record.computation)

    @property
    def parent(self) -> Instance | None:
        parent = self._record.parent
        return None if parent == abi.NONE else Instance(self._view, parent)

    @property
    def caller(self) -> _module.Op | None:
        record = self._record
        return None if record.op == abi.NONE else _module.Op(self._view, record.op, record.parent)

    @property
    def trips(self) -> int | None:
        """How often it runs each time that its parent does: for a loop's body, the trip count."""
        count: int = self._view.host.flow.trips(self._view.address, self._id)
        return None if count < 0 else count

    @property
    def runs(self) -> int | None:
        """The same, multiplied through all the loops around it."""
        trips, outer = self.trips, parent.runs if (parent := self.parent) else 1
        return None if trips is None or outer is None else trips * outer

    def __repr__(self) -> str:
        return f"<Instance {self.kind} {self.computation.name}>"


@dataclass(frozen=True)
class Interval:
    low: int
    high: int
    is_low_reached: bool
    is_high_reached: bool


class Node(Typed):
    """One array at one call site. Tuples and calls have none: their readers read what went into them."""

    __slots__ = ()
    __match_args__ = ("opcode", "operands")

    @property
    def _record(self) -> Any:
        return abi.Node.from_address(self._view.host.flow.node(self._view.address, self._id))

    @property
    def _place(self) -> abi.Place:
        return abi.Place(abi.PLACE_NODE, self._id)

    @property
    def opcode(self) -> str:
        """Its op's, or else what it is: "parameter", "carry", "loop-result" and so on."""
        record, view = self._record, self._view
        if record.kind != 1:
            return NODE_KINDS[int(record.kind)]
        return view.host.opcode_name(view.ops.at(abi.Op, record.op).opcode)

    @property
    def op(self) -> _module.Op | None:
        record = self._record
        return None if record.op == abi.NONE else _module.Op(self._view, record.op, record.instance if record.kind == 1 else abi.NONE)

    @property
    def value(self) -> _module.Value | None:
        record = self._record
        return None if record.value == abi.NONE else _module.Value(self._view, record.value, record.instance)

    @property
    def name(self) -> str:
        return named.name if (named := self.value or self.op) else ""

    @property
    def type(self) -> _module.Type | None:
        id = self._record.type
        return None if id == abi.NONE else _module.Type(self._view, id)

    @property
    def instance(self) -> Instance | None:
        id = self._record.instance
        return None if id == abi.NONE else Instance(self._view, id)

    @property
    def operands(self) -> list[Node]:
        return [Node(self._view, id) for id in self._view.host.flow.inputs(self._view.address, self._id).numbers()]

    @property
    def readers(self) -> list[Node]:
        return [Node(self._view, id.value) for id in self._view.host.flow.readers(self._view.address, self._id).items(abi.u32)]

    @property
    def constant(self) -> bool | int | float | None:
        """The number that all its elements are, if there is one."""
        constant = abi.Constant.from_address(self._view.host.flow.constant(self._view.address, self._id))
        return self._view.number(self._record.type, constant.integer, constant.real) if constant.kind == CONSTANT_SPLAT else None

    @property
    def interval(self) -> Interval | None:
        """What it can be, if it holds integers."""
        if (self.dtype or "").rstrip("0123456789") not in ("s", "u", "pred"):
            return None
        found = abi.Interval(sizeof(abi.Interval))
        self._view.host.flow.interval(self._view.address, self._id, self._record.instance, byref(found))
        return Interval(found.low, found.high, bool(found.flags & 1), bool(found.flags & 2))

    @property
    def value_number(self) -> int:
        """Nodes with one number are equal."""
        return int(self._view.host.flow.value_number(self._view.address, self._id))

    def underlying(self) -> Node:
        """Looks through broadcasts, reshapes and converts."""
        node = self
        while node.opcode in KEEPS_NUMBERS:
            node = node.operands[0]
        return node

    def __repr__(self) -> str:
        return f"<Node {self.name}: {self.opcode}>"
