"""Turns whatever holds a program into the bytes of a file."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._abi import String
from ._library import Error, Owned, library


@dataclass(frozen=True)
class Source:
    data: bytes
    path: str
    # It was made in this process, so the files that it names are the user's own.
    is_live: bool = False

    def read(self) -> Owned:
        return Owned("file", library().hlocheck_file_new(String.of(self.data), String.of(self.path)))


def lower(function: Any, arguments: Sequence[object]) -> Any:
    if hasattr(function, "lower"):
        return function.lower(*arguments)
    try:
        import jax
    except ImportError as error:
        raise Error("a function is lowered with JAX, which is not installed") from error
    return jax.jit(function).lower(*arguments)


def of_object(program: Any, as_text: bool) -> Source:
    if hasattr(program, "mlir_module_serialized"):  # jax.export.Exported
        if as_text:
            return Source(program.mlir_module().encode(), f"<{program.fun_name}>")
        return Source(bytes(program.mlir_module_serialized), f"<{program.fun_name}>")
    if hasattr(program, "runtime_executable"):  # jax.stages.Compiled
        text = program.as_text()
        if text is None:
            raise Error("this back end does not give the text of a compiled program")
        return Source(text.encode(), "<compiled>", is_live=True)
    if hasattr(program, "compiler_ir"):  # jax.stages.Lowered
        return of_object(program.compiler_ir(), as_text)
    if hasattr(program, "as_serialized_hlo_module_proto"):
        return Source(program.as_serialized_hlo_module_proto(), "<module>", is_live=True)
    if hasattr(program, "operation"):  # An MLIR module. Bytecode is far quicker to write than text.
        if as_text:
            return Source(program.operation.get_asm(enable_debug_info=True).encode(), "<module>", is_live=True)
        bytecode = io.BytesIO()
        program.operation.write_bytecode(file=bytecode)
        attributes = program.operation.attributes
        name = str(attributes["sym_name"]).strip('"') if "sym_name" in attributes else "module"
        return Source(bytecode.getvalue(), f"<{name}>", is_live=True)
    raise TypeError(
        f"expected a function, a lowered, compiled or exported program, a module, text, bytes or a Path, not {type(program).__name__}"
    )


def source_of(program: Any, arguments: Sequence[object] = (), as_text: bool = False) -> Source:
    is_text = isinstance(program, str | bytes | bytearray | memoryview)
    is_function = not is_text and not hasattr(program, "runtime_executable") and (callable(program) or hasattr(program, "lower"))
    if is_function:
        return of_object(lower(program, arguments), as_text)
    if arguments:
        raise TypeError(f"only a function takes arguments, and this is {type(program).__name__}")
    if isinstance(program, os.PathLike):
        return Source(Path(program).read_bytes(), os.fspath(program))
    if isinstance(program, str):
        if "\n" not in program and "{" not in program and os.path.isfile(program):
            raise TypeError(f"a str is a module's text; for a file, pass Path({program!r})")
        return Source(program.encode(errors="surrogateescape"), "<text>")
    if is_text:
        return Source(bytes(program), "<bytes>")
    own = getattr(program, "_source", None)
    return own if isinstance(own, Source) else of_object(program, as_text)
