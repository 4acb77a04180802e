"""The structs of <hlocheck/hlocheck.h> and <hlocheck/plugin.h>, as far as this package uses them."""

import ctypes
from collections.abc import Iterable, Sequence
from ctypes import CFUNCTYPE, POINTER, PYFUNCTYPE, Structure, addressof, c_char_p, c_void_p, cast, sizeof, string_at
from typing import Any

u16, u32, u64, i64, f64 = ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64, ctypes.c_int64, ctypes.c_double

NONE = 0xFFFFFFFF
VERSION = 0x10001
SEVERITIES = ("off", "note", "warning", "error")
ENTITY_MODULE, ENTITY_COMPUTATION, ENTITY_OP, ENTITY_VALUE, ENTITY_ATTRIBUTE = range(1, 6)
ABSENT, BOOL, INT, FLOAT, STRING, INTS, LIST, DICTIONARY, TYPE, LITERAL = range(10)
PLACE_MODULE, PLACE_COMPUTATION, PLACE_VALUE, PLACE_OP, PLACE_NODE = 0, 2, 4, 5, 10


def fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class String(Structure):
    _fields_ = fields(data=c_void_p, size=u64)

    @classmethod
    def of(cls, text: str | bytes) -> "String":
        data = text.encode(errors="surrogateescape") if isinstance(text, str) else text
        string = cls(cast(c_char_p(data), c_void_p).value, len(data))
        string.owner = data
        return string

    def __str__(self) -> str:
        return string_at(self.data, self.size).decode(errors="surrogateescape") if self.size else ""


class Array(Structure):
    _fields_ = fields(data=c_void_p, count=u32, stride=u32)

    def at(self, kind: Any, index: int) -> Any:
        return kind.from_address(self.data + index * self.stride)

    def items(self, kind: Any) -> list[Any]:
        return [self.at(kind, index) for index in range(self.count)]

    def numbers(self, kind: Any = u32) -> list[int]:
        return list((kind * self.count).from_address(self.data)) if self.count else []


class Storage:
    """Keeps alive what the structs that are handed to the library point to."""

    def __init__(self) -> None:
        self.kept: list[Any] = []

    def keep(self, item: Any) -> Any:
        self.kept.append(item)
        return item

    def string(self, text: str) -> Any:
        return self.keep(String.of(text))

    def array(self, kind: Any, items: Sequence[Any]) -> Array:
        return Array(addressof(self.keep((kind * len(items))(*items))), len(items), sizeof(kind))

    def strings(self, texts: Iterable[str]) -> Array:
        return self.array(String, [self.string(text) for text in texts])


class Range(Structure):
    _fields_ = fields(first=u32, count=u32)


class Type(Structure):
    _fields_ = fields(kind=u32, element=u32, dims=Range, dynamic_dims=u64, element_count=i64, members=Range)


class Element(Structure):
    _fields_ = fields(kind=u16, bits=u16)


class Layout(Structure):
    _fields_ = fields(minor_to_major=Range, members=Range, memory_space=i64, element_bits=i64, details=u32)


class Value(Structure):
    _fields_ = fields(type=u32, layout=u32, op=u32, computation=u32)


class Op(Structure):
    _fields_ = fields(opcode=u16, flags=u16, computation=u32, operands=Range, results=Range, callees=Range)


class Block(Structure):
    _fields_ = fields(ops=Range)


class Computation(Structure):
    _fields_ = fields(flags=u32, owner=u32, parent=u32, root=u32, blocks=Range, parameters=Range, results=Range)


class Module(Structure):
    _fields_ = fields(
        size=u32, format=u32, ops=Array, values=Array, blocks=Array, computations=Array, types=Array, layouts=Array,
        elements=Array, ids=POINTER(u32), ints=POINTER(i64), entry=u32,
    )  # fmt: skip


class Attribute(Structure):
    _fields_ = fields(size=u32, kind=u32, integer=i64, real=f64, string=String, ints=POINTER(i64), count=u32, type=u32, layout=u32)


class Place(Structure):
    _fields_ = fields(kind=u32, id=u32, index=u32)


class Note(Structure):
    _fields_ = fields(place=Place, message=String)


class Edit(Structure):
    _fields_ = fields(kind=u32, target=u32, index=u32, value=u32, opcode=u32, operands=Array, types=Array, attributes=Array, ops=Array)


class EditType(Structure):
    _fields_ = fields(
        type=u32,
        layout=u32,
        element=u32,
        rank=u32,
        dims=c_void_p,
        minor_to_major=c_void_p,
        tiles=String,
        memory_space=i64,
        element_bits=i64,
    )


class EditAttribute(Structure):
    _fields_ = fields(key=String, kind=u32, count=u32, integer=i64, real=f64, string=String, ints=c_void_p, reals=c_void_p, items=Array)


class Finding(Structure):
    _fields_ = fields(size=u32, rule=u32, place=Place, message=String, help=String, notes=Array, edits=Array)


class Rule(Structure):
    _fields_ = fields(name=String, severity=u32, summary=String, explanation=String, example=String)


class Setting(Structure):
    _fields_ = fields(key=String, integer=i64, string=String, items=Array)


class Option(Structure):
    _fields_ = fields(name=String, type=u32, summary=String, default_integer=i64, default_string=String, has_default=u32)


Run = CFUNCTYPE(None, c_void_p, u32, c_void_p, c_void_p)


class Check(Structure):
    _fields_ = fields(scope=u32, rule=u32, opcodes=Array, run=Run, data=c_void_p)


class Word(Structure):
    _fields_ = fields(kind=u32, name=String)


Words = CFUNCTYPE(None, POINTER(Array))


class Plugin(Structure):
    _fields_ = fields(
        size=u32, needs_abi=u32, name=String, version=String, summary=String, builds_on=Array, runs_after=Array,
        rules=Array, options=Array, checks=Array, begin=c_void_p, end=c_void_p, words=Words,
    )  # fmt: skip


Entry = CFUNCTYPE(c_void_p, c_void_p, c_void_p)


class EmbeddedPlugin(Structure):
    _fields_ = fields(name=String, entry=Entry, user_data=c_void_p)


class EngineOptions(Structure):
    _fields_ = fields(size=u32, finds_profiles=u32, plugin_folders=Array, plugins=Array, config=String, profiles=Array, settings=Array)


def asks(result: Any, *parameters: Any) -> Any:
    """A question about a module. It keeps the GIL, since a module serves one thread at a time."""
    return PYFUNCTYPE(result, c_void_p, *parameters)


class Host(Structure):
    _fields_ = fields(
        size=u32,
        abi=u32,
        find_opcode=PYFUNCTYPE(u32, String),
        find_key=c_void_p,
        find_element=PYFUNCTYPE(u32, String),
        opcode_name=PYFUNCTYPE(String, u32),
        opcode_traits=c_void_p,
        find_extension=PYFUNCTYPE(c_void_p, String),
        name=asks(String, u32, u32),
        spelling=asks(String, u32),
        label=asks(String, u32),
        element_text=asks(String, u32),
        type_text=asks(String, u32, u32),
        array_text=c_void_p,
        find_attribute=c_void_p,
        attribute_item=asks(u32, u32, u32, u32, POINTER(String)),
        read_attribute=asks(None, u32, POINTER(Attribute)),
        read_literal=asks(u32, u32, c_void_p, c_void_p, u64),
        users=asks(Array, u32),
        callers=asks(Array, u32),
        passed=asks(u32, u32),
        rule_enabled=asks(u32, u32),
        option=asks(POINTER(Setting), u32),
        target=c_void_p,
        report=asks(None, POINTER(Finding)),
        fail=asks(None, String),
    )


class Sharding(Structure):
    _fields_ = fields(
        size=u32, kind=u32, grid=Array, subgroups=Array, devices=Array, iota_dims=Array, iota_permutation=Array, elements=Array, text=String
    )


class Shard(Structure):
    _fields_ = fields(
        extent=u32,
        type=u32,
        index=Array,
        sharding=POINTER(Sharding),
        global_dims=Array,
        local_dims=Array,
        global_bytes=i64,
        local_bytes=i64,
    )


class ShardingExtension(Structure):
    _fields_ = fields(size=u32, read=c_void_p, value_shards=asks(Array, u32))


class TablesExtension(Structure):
    _fields_ = fields(size=u32, add=c_void_p, source_line=asks(String, Place))


class Instance(Structure):
    _fields_ = fields(size=u32, kind=u32, computation=u32, parent=u32, op=u32)


class Node(Structure):
    _fields_ = fields(size=u32, id=u32, kind=u32, instance=u32, op=u32, value=u32, type=u32)


class Constant(Structure):
    _fields_ = fields(size=u32, kind=u32, integer=i64, real=f64)


class Interval(Structure):
    _fields_ = fields(size=u32, flags=u32, low=i64, high=i64)


class BackendConfig(Structure):
    _fields_ = fields(size=u32, kind=u32, key=String, integer=i64, real=f64, string=String, items=Array)


class FlowExtension(Structure):
    _fields_ = fields(
        size=u32,
        instance=asks(c_void_p, u32),
        instances=asks(Array, u32),
        enter=asks(u32, u32, u32, u32),
        node=asks(c_void_p, u32),
        nodes_of_opcode=asks(Array, u32),
        node_of_op=asks(u32, u32, u32),
        sources=asks(Array, u32, u32),
        inputs=asks(Array, u32),
        input=asks(c_void_p, u32, u32),
        readers=asks(Array, u32),
        constant=asks(c_void_p, u32),
        elements=asks(Array, u32),
        interval=asks(None, u32, u32, POINTER(Interval)),
        trips=asks(i64, u32),
        value_number=asks(u64, u32),
        bytes=asks(i64, u32, u32),
        backend_config=asks(POINTER(BackendConfig), u32),
    )
