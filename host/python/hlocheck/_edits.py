"""The edits that a finding proposes, and their records in <hlocheck/abi/edit.h>."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Literal

from . import _abi as abi
from ._flow import Node
from ._module import Layout, Op, Value
from ._view import Handle, View

# Only a literal can be a list of floats.
AttributeValue = bool | int | float | str | Sequence[int] | Sequence[float] | Mapping[str, "AttributeValue"] | None
ERASE_OP, REPLACE_USES, REPLACE_OP, INSERT_OP, SET_OPERAND, SET_ATTRIBUTES, OUTLINE = 1, 3, 4, 5, 6, 10, 11


@dataclass(frozen=True)
class NewType:
    """A static array, which need not occur in the module."""

    dtype: str
    shape: Sequence[int]
    layout: Layout | None = None


@dataclass(frozen=True)
class Inserted:
    """A result of an op that an edit inserts."""

    edit: Edit
    index: int


Operand = Value | Inserted


def integer_of(number: Any, end: int = 2**63) -> int:
    """ctypes would wrap a larger one without a word."""
    if not isinstance(number, Integral):
        raise TypeError(f"an edit needs an integer, not {number!r}")
    if not -(2**63) <= int(number) < end:
        raise ValueError(f"{number} does not fit in 64 bits")
    return int(number)


@dataclass(frozen=True, eq=False)
class Edit:
    """A change that a finding proposes. docs/fix.md says how edits are applied.

    Among `types`, a Value stands for its own type and layout.
    """

    _kind: int
    _target: Op | Value | None
    _index: int = 0
    _value: Value | Inserted | None = None
    _opcode: str | None = None
    _operands: tuple[Value | Inserted, ...] = ()
    _types: tuple[Value | NewType, ...] = ()
    _attributes: Mapping[str, AttributeValue] = field(default_factory=dict)
    _ops: tuple[Op, ...] = ()

    @staticmethod
    def erase(op: Op) -> Edit:
        return Edit(ERASE_OP, op)

    @staticmethod
    def replace_uses(old: Value, new: Operand) -> Edit:
        return Edit(REPLACE_USES, old, _value=new)

    @staticmethod
    def replace(
        op: Op, opcode: str, operands: Iterable[Operand], types: Iterable[Value | NewType] = (), **attributes: AttributeValue
    ) -> Edit:
        """With no `types`, it keeps those of `op`."""
        return Edit(REPLACE_OP, op, _opcode=opcode, _operands=tuple(operands), _types=tuple(types), _attributes=attributes)

    @staticmethod
    def insert(
        before: Op, opcode: str, operands: Iterable[Operand], types: Iterable[Value | NewType], **attributes: AttributeValue
    ) -> Edit:
        """The finding's later edits can read its `results`, one for each of `types`."""
        return Edit(INSERT_OP, before, _opcode=opcode, _operands=tuple(operands), _types=tuple(types), _attributes=attributes)

    @staticmethod
    def set_operand(op: Op, index: int, value: Operand) -> Edit:
        return Edit(SET_OPERAND, op, index, value)

    @staticmethod
    def set_attributes(op: Op, **attributes: AttributeValue) -> Edit:
        """None removes one."""
        return Edit(SET_ATTRIBUTES, op, _attributes=attributes)

    @staticmethod
    def outline(
        ops: Iterable[Op],
        opcode: Literal["composite", "call", "fusion"],
        operands: Iterable[Value] = (),
        **attributes: AttributeValue,
    ) -> Edit:
        """Moves `ops` to a new computation, and calls that in their place, with any `operands` first."""
        return Edit(OUTLINE, None, _opcode=opcode, _operands=tuple(operands), _attributes=attributes, _ops=tuple(ops))

    @property
    def results(self) -> list[Inserted]:
        return [Inserted(self, index) for index in range(len(self._types) if self._kind == INSERT_OP else 0)]


class EditWriter:
    """Makes the records of one finding's edits, in their order."""

    def __init__(self, view: View, storage: abi.Storage) -> None:
        self.view = view
        self.storage = storage
        self.inserted: dict[Inserted, int] = {}

    def record(self, edit: Edit) -> abi.Edit:
        array = self.storage.array
        record = abi.Edit(
            edit._kind,
            self.id(edit._target, Value if edit._kind == REPLACE_USES else Op),
            edit._index,
            self.id(edit._value, Value),
            self.view.host.opcode(edit._opcode) if edit._opcode else abi.NONE,
            array(abi.u32, [self.id(operand, Value) for operand in edit._operands]),
            array(abi.EditType, [self.type(each) for each in edit._types]),
            self.attributes(edit._attributes, of_op=True),
            array(abi.u32, [self.id(op, Op) for op in edit._ops]),
        )
        for result in edit.results:
            if result in self.inserted:
                raise ValueError("a finding has the same insertion twice")
            self.inserted[result] = self.view.values.count + len(self.inserted)
        return record

    def id(self, part: Handle | Inserted | None, kind: type[Handle]) -> int:
        if part is None:
            return abi.NONE
        if isinstance(part, Inserted) and kind is Value:
            if part not in self.inserted:
                raise ValueError("an edit reads a result that no earlier edit of its finding inserts")
            return self.inserted[part]
        if isinstance(part, Node):
            raise TypeError(
                f"an edit needs a hlocheck.{kind.__name__}, not {part!r}, which looks through calls and tuples; "
                "take it from a node's `op`, or from that op's `operands` or `results`"
            )
        if not isinstance(part, kind):
            raise TypeError(f"an edit needs a hlocheck.{kind.__name__}, not {part!r}")
        if part._view is not self.view:
            raise ValueError("an edit names an op or a value of another module")
        return part._id

    def type(self, given: Value | NewType) -> abi.EditType:
        if not isinstance(given, NewType):
            value = self.view.at(self.view.values, abi.Value, self.id(given, Value))
            return abi.EditType(value.type, value.layout)
        element = self.view.host.table.find_element(abi.String.of(given.dtype))
        if element == abi.NONE:
            raise ValueError(f"there is no element type {given.dtype!r}")
        layout = given.layout or Layout()
        if len(layout.minor_to_major) not in (0, len(given.shape)):
            raise ValueError("a new layout is of another rank than its array")
        dims = self.integers(given.shape)
        order = self.integers(layout.minor_to_major) if layout.minor_to_major else None
        tiles = self.storage.string(layout.tiles)
        return abi.EditType(abi.NONE, abi.NONE, element, len(given.shape), dims, order, tiles, layout.memory_space, layout.element_bits)

    def attributes(self, attributes: Mapping[str, AttributeValue], *, of_op: bool = False) -> abi.Array:
        records = [self.literal(value) if of_op and key == "literal" else self.attribute(value) for key, value in attributes.items()]
        for key, record in zip(attributes, records, strict=True):
            record.key = self.storage.string(key)
        return self.storage.array(abi.EditAttribute, records)

    def integers(self, numbers: Iterable[Any], end: int = 2**63) -> Any:
        return self.storage.array(abi.i64, [integer_of(number, end) for number in numbers]).data

    def attribute(self, value: Any) -> abi.EditAttribute:
        if value is None:
            return abi.EditAttribute(kind=abi.ABSENT)
        if isinstance(value, Integral):
            return abi.EditAttribute(kind=abi.BOOL if isinstance(value, bool) else abi.INT, integer=integer_of(value))
        if isinstance(value, Real):
            return abi.EditAttribute(kind=abi.FLOAT, real=float(value))
        if isinstance(value, str):
            return abi.EditAttribute(kind=abi.STRING, string=self.storage.string(value))
        if isinstance(value, Mapping):
            return abi.EditAttribute(kind=abi.DICTIONARY, items=self.attributes(value))
        if isinstance(value, bytes) or not isinstance(value, Sequence) or not all(isinstance(item, Integral) for item in value):
            raise TypeError(f"an attribute is a bool, a number, a str, a list of integers or a dictionary, not {value!r}")
        return abi.EditAttribute(kind=abi.INTS, count=len(value), ints=self.integers(value))

    def literal(self, value: Any) -> abi.EditAttribute:
        """A single number stands for all of a constant's elements."""
        if value is None or isinstance(value, str | Mapping):
            return self.attribute(value)
        elements = [value] if isinstance(value, Real) else list(value)
        if all(isinstance(element, Integral) for element in elements):
            return abi.EditAttribute(kind=abi.LITERAL, count=len(elements), ints=self.integers(elements, end=2**64))
        return abi.EditAttribute(kind=abi.LITERAL, count=len(elements), reals=self.storage.array(abi.f64, elements).data)
