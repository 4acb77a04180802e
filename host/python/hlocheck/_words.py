"""Finds the opcodes, element types and attribute keys in a plugin's source, for `plugin test` to look for slips."""

import ast
import inspect
import linecache
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ._edits import Edit
from ._flow import NODE_KINDS
from ._rules import Rule

OPCODE, KEY, ELEMENT = 1, 2, 3
KINDS = {"opcode": OPCODE, "dtype": ELEMENT}  # By the property that gives one.
Word = tuple[int, str]


def last_name(node: ast.AST) -> str | None:
    """`b` of `b` and of `a.b`."""
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else None


def kind_of(node: ast.AST) -> int | None:
    return KINDS.get(node.attr) if isinstance(node, ast.Attribute) else None


def is_attributes(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "attributes"


def strings_in(node: ast.AST, constants: Mapping[str, Any]) -> Iterator[str]:
    """Of a literal, a pattern or a global constant: a string, or a collection of them."""
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
            yield from (text for part in parts for text in strings_in(part, constants))
        case ast.MatchOr(patterns=choices):
            yield from (text for choice in choices for text in strings_in(choice, constants))
        case ast.MatchValue(value=inner) | ast.MatchAs(pattern=ast.pattern() as inner):
            yield from strings_in(inner, constants)
        case ast.Name(id=name):
            found = constants.get(name)
            items = found if isinstance(found, tuple | list | set | frozenset | dict) else [found]
            yield from (item for item in items if isinstance(item, str))


def uses_in(node: ast.AST) -> Iterator[tuple[int | None, ast.AST]]:
    """The parts of `node` that stand where a word of some kind belongs."""
    match node:
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
            yield from ((kind_of(left), right), (kind_of(right), left))
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[right]):
            yield (KEY, left) if is_attributes(right) else (kind_of(left), right)
        case ast.Subscript(value=owner, slice=key) if is_attributes(owner):
            yield KEY, key
        case ast.Call(func=ast.Attribute(value=owner, attr="get"), args=[key, *_]) if is_attributes(owner):
            yield KEY, key
        case ast.Call(func=ast.Attribute(value=owner, attr=name), keywords=keywords) if last_name(owner) == "Edit":
            # StableHLO would take a mistyped one as an attribute of the plugin's own.
            own = inspect.signature(maker).parameters if callable(maker := getattr(Edit, name, None)) else ()
            yield from ((KEY, ast.Constant(keyword.arg)) for keyword in keywords if keyword.arg not in own)
        case ast.Match(subject=matched, cases=cases):
            yield from ((kind_of(matched), case.pattern) for case in cases)
        case ast.MatchClass(cls=cls, patterns=patterns, kwd_attrs=names, kwd_patterns=named) if last_name(cls) in ("Node", "Op"):
            yield from ((OPCODE, pattern) for pattern in patterns[:1])
            yield from ((KINDS.get(name), pattern) for name, pattern in zip(names, named, strict=True))


def words_of(rules: Iterable[Rule]) -> set[Word]:
    """In the files that define them."""
    checks = (inspect.unwrap(rule.check) for rule in rules)
    files = {check.__code__.co_filename: check.__globals__ for check in checks if inspect.isfunction(check)}
    words: set[Word] = set()
    for path, scope in files.items():
        constants = {name: value for name, value in scope.items() if name.isupper()}
        for node in ast.walk(ast.parse("".join(linecache.getlines(path, scope)))):
            words.update((kind, text) for kind, part in uses_in(node) if kind for text in strings_in(part, constants))
    return words - {(OPCODE, kind) for kind in NODE_KINDS}
