"""Finds and loads libhlocheck."""

import functools
import weakref
from ctypes import CDLL, POINTER, c_char_p, c_uint32, c_void_p
from pathlib import Path
from typing import Any

from ._abi import EngineOptions, String


class Error(Exception):
    """hlocheck could not do its job. A fault in a module is a finding, and no error."""


@functools.cache
def prefix() -> Path:
    """The folder that holds the `bin` and `lib` that were installed with this package."""
    for folder in Path(__file__).absolute().parents:
        if (folder / "lib/hlocheck/plugins").is_dir():
            return folder
    raise Error(f"the installation is not whole: no folder above {__file__} has lib/hlocheck/plugins")


SIGNATURES: dict[str, tuple[Any, ...]] = {
    "last_error": (c_char_p,),
    "engine_new": (c_void_p, POINTER(EngineOptions)),
    "engine_free": (None, c_void_p),
    "engine_check": (c_void_p, c_void_p, c_void_p),
    "engine_fix": (c_void_p, c_void_p, c_void_p),
    "engine_diff": (c_void_p, c_void_p, c_void_p, c_void_p),
    "file_new": (c_void_p, String, String),
    "file_free": (None, c_void_p),
    "file_module": (c_void_p, c_void_p, c_uint32),
    "host_table": (c_void_p,),
    "report_free": (None, c_void_p),
    "report_passed": (c_uint32, c_void_p),
    "report_fixed_text": (String, c_void_p),
    "report_render": (c_char_p, c_void_p, c_char_p, c_uint32),
}


@functools.cache
def library() -> CDLL:
    """Each call into it releases the GIL."""
    loaded = CDLL(str(prefix() / "lib/libhlocheck.so"))
    for name, (result, *parameters) in SIGNATURES.items():
        function = getattr(loaded, "hlocheck_" + name)
        function.restype, function.argtypes = result, parameters
    return loaded


def required(result: Any) -> Any:
    if result is None:
        raise Error(library().hlocheck_last_error().decode(errors="replace"))
    return result


class Owned:
    """An engine, a file or a report of the library's, which is freed with this object."""

    def __init__(self, kind: str, address: int | None, needs: object = None) -> None:
        self._as_parameter_ = c_void_p(required(address))
        self.needs = needs
        # Another thread may still be using it when the interpreter exits.
        weakref.finalize(self, getattr(library(), f"hlocheck_{kind}_free"), address).atexit = False  # type: ignore[misc]
