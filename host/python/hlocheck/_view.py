"""A module of the library's, and the tables of functions through which it is read."""

from __future__ import annotations

import functools
from ctypes import byref, c_double, c_int64, sizeof
from typing import TYPE_CHECKING, Any

from . import _abi as abi
from ._library import Error

if TYPE_CHECKING:
    from ._module import Type

DTYPES = (
    "pred s1 s2 s4 s8 s16 s32 s64 u1 u2 u4 u8 u16 u32 u64 bf16 f16 f32 f64 c64 c128 f4e2m1fn f6e2m3fn f6e3m2fn f8e3m4 f8e4m3 "
    "f8e4m3fn f8e4m3fnuz f8e4m3b11fnuz f8e5m2 f8e5m2fnuz f8e8m0fnu"
).split()
ELEMENT_BOOL, ELEMENT_UNSIGNED, ELEMENT_FLOAT = 1, 3, 4
MOST_DECODED = 1 << 24


class Host:
    def __init__(self, address: int) -> None:
        self.table = abi.Host.from_address(address)
        self.flow = self.extension(abi.FlowExtension, "flow/1")
        self.sharding = self.extension(abi.ShardingExtension, "sharding/1")
        self.tables = self.extension(abi.TablesExtension, "tables/1")
        self.dtypes = {self.table.find_element(abi.String.of(name)): name for name in DTYPES}
        self.opcode_name = functools.cache(lambda code: str(self.table.opcode_name(code)))

    def extension(self, kind: Any, name: str) -> Any:
        return kind.from_address(self.table.find_extension(abi.String.of(name)))

    def opcode(self, name: str) -> int:
        code: int = self.table.find_opcode(abi.String.of(name))
        if code == abi.NONE:
            raise ValueError(f"there is no opcode {name!r}")
        return code


host_at = functools.cache(Host)


class View:
    def __init__(self, host: Host, address: int, owner: object = None) -> None:
        self.host = host
        self.owner = owner
        self._address: int | None = address
        record = abi.Module.from_address(address)
        self._record: abi.Module | None = record
        self.ops, self.values, self.types = record.ops, record.values, record.types

    def close(self) -> None:
        self._address = self._record = None

    @property
    def address(self) -> int:
        if self._address is None:
            raise Error("this object was handed to a rule, and the check of its module is over")
        return self._address

    @property
    def record(self) -> Any:
        assert self.address
        return self._record

    def at(self, table: abi.Array, kind: Any, index: int) -> Any:
        assert self.address
        return table.at(kind, index)

    def ids(self, listed: abi.Range) -> list[int]:
        found: list[int] = self.record.ids[listed.first : listed.first + listed.count]
        return found

    def name(self, entity: int, id: int) -> str:
        return str(self.host.table.name(self.address, entity, id))

    def element_kind(self, type_id: int) -> int | None:
        element = self.at(self.types, abi.Type, type_id).element
        return None if element == abi.NONE else int(self.record.elements.at(abi.Element, element).kind)

    def number(self, type_id: int, integer: int, real: float) -> bool | int | float:
        kind = self.element_kind(type_id)
        if kind == ELEMENT_FLOAT:
            return real
        return bool(integer) if kind == ELEMENT_BOOL else integer % 2**64 if kind == ELEMENT_UNSIGNED else integer

    def items(self, entity: int, id: int) -> list[tuple[str, Any]]:
        found: list[tuple[str, Any]] = []
        name = abi.String()
        while (item := self.host.table.attribute_item(self.address, entity, id, len(found), byref(name))) != abi.NONE:
            found.append((str(name), self.attribute(item)))
        return found

    def attribute(self, id: int) -> Any:
        read = abi.Attribute(sizeof(abi.Attribute))
        self.host.table.read_attribute(self.address, id, byref(read))
        match read.kind:
            case abi.BOOL:
                return bool(read.integer)
            case abi.INT:
                return read.integer
            case abi.FLOAT:
                return read.real
            case abi.INTS:
                return read.ints[: read.count]
            case abi.LIST:
                return [item for _, item in self.items(abi.ENTITY_ATTRIBUTE, id)]
            case abi.DICTIONARY:
                return dict(self.items(abi.ENTITY_ATTRIBUTE, id))
            case abi.TYPE:
                return str(self.host.table.type_text(self.address, read.type, read.layout))
            case abi.LITERAL:
                return self.literal(id, read.type)
        return str(read.string)

    def literal(self, id: int, type_id: int) -> list[bool | int | float] | None:
        count = self.at(self.types, abi.Type, type_id).element_count
        if not 0 <= count <= MOST_DECODED:
            return None
        is_float = self.element_kind(type_id) == ELEMENT_FLOAT
        numbers: Any = ((c_double if is_float else c_int64) * count)()
        if not self.host.table.read_literal(self.address, id, None if is_float else numbers, numbers if is_float else None, count):
            return None
        return list(numbers) if is_float else [self.number(type_id, number, 0) for number in numbers]


class Handle:
    """One record of a module. It keeps the module alive."""

    __slots__ = ("_id", "_instance", "_view")

    def __init__(self, view: View, id: int, instance: int = abi.NONE) -> None:
        self._view = view
        self._id = id
        self._instance = instance

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and type(other) is type(self) and (other._view, other._id) == (self._view, self._id)

    def __hash__(self) -> int:
        return hash(self._id)


class Typed(Handle):
    """Something that may have a type."""

    __slots__ = ()

    @property
    def type(self) -> Type | None:
        raise NotImplementedError

    @property
    def dtype(self) -> str | None:
        return found.dtype if (found := self.type) else None

    @property
    def shape(self) -> tuple[int | None, ...]:
        return found.shape if (found := self.type) else ()
