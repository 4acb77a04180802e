"""A module to walk. docs/ir.md lists the opcodes and attributes, which are HLO's in both formats."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _abi as abi
from . import _flow
from ._sources import Source
from ._view import Handle, Typed, View

TYPE_KINDS = ("unknown", "array", "unranked", "tuple", "token", "buffer", "future", "opaque")
SHARDING_KINDS = ("none", "unreadable", "replicated", "tiled", "maximal", "manual", "unreduced", "tuple")


class Type(Handle):
    __slots__ = ()

    @property
    def _record(self) -> Any:
        return self._view.at(self._view.types, abi.Type, self._id)

    @property
    def kind(self) -> str:
        return TYPE_KINDS[min(int(self._record.kind), len(TYPE_KINDS) - 1)]

    @property
    def dtype(self) -> str | None:
        """In HLO's spelling, such as "bf16" or "s32". None for a tuple or a token."""
        element, host = self._record.element, self._view.host
        if element == abi.NONE:
            return None
        return host.dtypes.get(element) or str(host.table.element_text(self._view.address, element))

    @property
    def shape(self) -> tuple[int | None, ...]:
        """A dynamic dimension has its bound, or else None."""
        dims = self._record.dims
        return tuple(None if size < 0 else size for size in self._view.record.ints[dims.first : dims.first + dims.count])

    @property
    def members(self) -> list[Type]:
        return [Type(self._view, id) for id in self._view.ids(self._record.members)]

    def __repr__(self) -> str:
        return str(self._view.host.table.type_text(self._view.address, self._id, abi.NONE))


@dataclass(frozen=True)
class Shard:
    """What one device holds of an array."""

    kind: str
    sharding: str
    shape: tuple[int, ...]
    nbytes: int | None


@dataclass(frozen=True)
class Layout:
    """How an HLO array lies in memory."""

    minor_to_major: tuple[int, ...] = ()
    tiles: str = ""
    memory_space: int = 0
    element_bits: int = 0


class Value(Typed):
    __slots__ = ()

    @property
    def _record(self) -> Any:
        return self._view.at(self._view.values, abi.Value, self._id)

    @property
    def _place(self) -> abi.Place:
        return abi.Place(abi.PLACE_VALUE, self._id)

    @property
    def name(self) -> str:
        return self._view.name(abi.ENTITY_VALUE, self._id)

    @property
    def label(self) -> str:
        """What the framework called it, such as "params['w']", or empty."""
        return str(self._view.host.table.label(self._view.address, self._id))

    @property
    def type(self) -> Type:
        return Type(self._view, self._record.type)

    @property
    def layout(self) -> Layout | None:
        """None in StableHLO, and for what is no array."""
        view, id = self._view, self._record.layout
        if id == abi.NONE or self.type.kind != "array":
            return None
        layout = view.record.layouts.at(abi.Layout, id)
        order = view.record.ints[layout.minor_to_major.first : layout.minor_to_major.first + layout.minor_to_major.count]
        details = {} if layout.details == abi.NONE else view.attribute(layout.details)
        return Layout(tuple(order), details.get("T", ""), layout.memory_space, layout.element_bits)

    @property
    def nbytes(self) -> int | None:
        """With packed elements and the padding of tiles."""
        count: int = self._view.host.flow.bytes(self._view.address, self._record.type, self._record.layout)
        return None if count < 0 else count

    @property
    def op(self) -> Op | None:
        """None for an argument in StableHLO."""
        op = self._record.op
        return None if op == abi.NONE else Op(self._view, op, self._instance)

    @property
    def users(self) -> list[Op]:
        return [Op(self._view, op, self._instance) for op in self._view.host.table.users(self._view.address, self._id).numbers()]

    @property
    def shards(self) -> list[Shard]:
        """One for each array of it, by the sharding that is written on it."""
        return [
            Shard(
                SHARDING_KINDS[shard.sharding.contents.kind],
                str(shard.sharding.contents.text),
                tuple(shard.local_dims.numbers(abi.i64)),
                None if shard.local_bytes < 0 else shard.local_bytes,
            )
            for shard in self._view.host.sharding.value_shards(self._view.address, self._id).items(abi.Shard)
        ]

    def sources(self) -> list[_flow.Node]:
        """Where each array of it comes from, through calls, tuples and loops."""
        view = self._view
        instance = _flow.instance_for(view, self._instance, self._record.computation)
        if instance == abi.NONE:
            return [_flow.Node(view, 0)]
        return [_flow.Node(view, node) for node in view.host.flow.sources(view.address, instance, self._id).numbers()]

    def source(self) -> _flow.Node:
        """The same for a value that is no tuple."""
        sources = self.sources()
        if len(sources) != 1:
            raise ValueError(f"{self!r} has {len(sources)} arrays; use sources()")
        return sources[0]

    def __repr__(self) -> str:
        return f"<Value {self.name}: {self.type}>"


def config_value(config: Any) -> Any:
    if config.kind == abi.DICTIONARY:
        return {str(item.key): config_value(item) for item in config.items.items(abi.BackendConfig)}
    if config.kind == abi.LIST:
        return [config_value(item) for item in config.items.items(abi.BackendConfig)]
    return {abi.BOOL: bool(config.integer), abi.INT: config.integer, abi.FLOAT: config.real, abi.STRING: str(config.string)}.get(
        config.kind
    )


class Op(Typed):
    __slots__ = ()
    __match_args__ = ("opcode", "operands")

    @property
    def _record(self) -> Any:
        return self._view.at(self._view.ops, abi.Op, self._id)

    @property
    def _place(self) -> abi.Place:
        view = self._view
        node = 0 if self._instance == abi.NONE else view.host.flow.node_of_op(view.address, self._instance, self._id)
        return abi.Place(abi.PLACE_NODE, node) if node else abi.Place(abi.PLACE_OP, self._id)

    @property
    def name(self) -> str:
        return self._view.name(abi.ENTITY_OP, self._id)

    @property
    def opcode(self) -> str:
        """HLO's name for it, such as "dot"; "opaque" if hlocheck does not know it."""
        return self._view.host.opcode_name(self._record.opcode)

    @property
    def spelling(self) -> str:
        """Its opcode as the module has it, such as "stablehlo.dot_general"."""
        return str(self._view.host.table.spelling(self._view.address, self._id))

    @property
    def source_line(self) -> str | None:
        """The user's line that made it, as "model.py:12"."""
        return str(self._view.host.tables.source_line(self._view.address, self._place)) or None

    @property
    def operands(self) -> list[Value]:
        return [Value(self._view, id, self._instance) for id in self._view.ids(self._record.operands)]

    @property
    def results(self) -> list[Value]:
        results = self._record.results
        return [Value(self._view, results.first + index, self._instance) for index in range(results.count)]

    @property
    def type(self) -> Type | None:
        """Its first result's."""
        results = self._record.results
        return Value(self._view, results.first).type if results.count else None

    @property
    def computation(self) -> Computation:
        return Computation(self._view, self._record.computation)

    @property
    def callees(self) -> list[Computation]:
        return [Computation(self._view, id) for id in self._view.ids(self._record.callees)]

    @property
    def attributes(self) -> dict[str, Any]:
        """A literal is a flat list, or None if it is elided or complex."""
        return dict(self._view.items(abi.ENTITY_OP, self._id))

    @property
    def backend_config(self) -> Any:
        return config_value(self._view.host.flow.backend_config(self._view.address, self._id).contents)

    @property
    def nodes(self) -> list[_flow.Node]:
        """The op at each of its call sites or, in a rule, at the one that is being checked."""
        view = self._view
        instances = [self._instance] if self._instance != abi.NONE else [instance._id for instance in self.computation.instances]
        return [_flow.Node(view, view.host.flow.node_of_op(view.address, instance, self._id)) for instance in instances]

    def __repr__(self) -> str:
        return f"<Op {self.name} = {self.opcode}({', '.join(operand.name for operand in self.operands)})>"


class Computation(Handle):
    """An HLO computation, a StableHLO function, or a region of an op."""

    __slots__ = ()

    @property
    def _record(self) -> Any:
        return self._view.record.computations.at(abi.Computation, self._id)

    @property
    def _place(self) -> abi.Place:
        return abi.Place(abi.PLACE_COMPUTATION, self._id)

    @property
    def name(self) -> str:
        return self._view.name(abi.ENTITY_COMPUTATION, self._id)

    @property
    def ops(self) -> list[Op]:
        view, blocks = self._view, self._record.blocks
        listed = (view.record.blocks.at(abi.Block, blocks.first + index).ops for index in range(blocks.count))
        return [Op(view, id) for ops in listed for id in view.ids(ops)]

    @property
    def parameters(self) -> list[Value]:
        return [Value(self._view, id) for id in self._view.ids(self._record.parameters)]

    @property
    def results(self) -> list[Value]:
        return [Value(self._view, id) for id in self._view.ids(self._record.results)]

    @property
    def callers(self) -> list[Op]:
        return [Op(self._view, op) for op in self._view.host.table.callers(self._view.address, self._id).numbers()]

    @property
    def attributes(self) -> dict[str, Any]:
        return dict(self._view.items(abi.ENTITY_COMPUTATION, self._id))

    @property
    def instances(self) -> list[_flow.Instance]:
        """One for each chain of calls that reaches it."""
        return [_flow.Instance(self._view, id) for id in self._view.host.flow.instances(self._view.address, self._id).numbers()]

    def __repr__(self) -> str:
        return f"<Computation {self.name or '(region)'}>"


class Module:
    def __init__(self, view: View, source: Source | None = None) -> None:
        self._view = view
        self._source = source
        self._place = abi.Place(abi.PLACE_MODULE)

    @property
    def name(self) -> str:
        return self._view.name(abi.ENTITY_MODULE, 0)

    @property
    def format(self) -> str:
        return "hlo" if self._view.record.format == 1 else "stablehlo"

    @property
    def entry(self) -> Computation | None:
        entry = self._view.record.entry
        return None if entry == abi.NONE else Computation(self._view, entry)

    @property
    def computations(self) -> list[Computation]:
        return [Computation(self._view, id) for id in range(self._view.record.computations.count)]

    @property
    def ops(self) -> list[Op]:
        return [Op(self._view, id) for id in range(self._view.record.ops.count)]

    @property
    def attributes(self) -> dict[str, Any]:
        return dict(self._view.items(abi.ENTITY_MODULE, 0))

    def nodes(self, opcode: str) -> list[_flow.Node]:
        """Each op of that opcode, at each of its call sites."""
        view = self._view
        return [_flow.Node(view, id) for id in view.host.flow.nodes_of_opcode(view.address, view.host.opcode(opcode)).numbers()]

    def __repr__(self) -> str:
        return f"<Module {self.name}: {self.format}, {self._view.record.ops.count} ops>"
