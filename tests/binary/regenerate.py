"""Writes the binary twin of each module in this folder. Needs jax 0.10.2."""

from pathlib import Path

import jax
from jax._src.interpreters import mlir
from jaxlib import _hlo
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

FOLDER = Path(__file__).parent
TARGETS = {"model": ["1.0.0", "1.17.0"], "sharded": ["1.17.0"], "dynamic_conv": ["0.19.0"], "repeats": ["1.17.0"]}


def main():
    for path in FOLDER.glob("*.hlo"):
        path.with_suffix(".pb").write_bytes(_hlo.hlo_module_from_text(path.read_text()).as_serialized_hlo_module_proto())

    jax.config.update("jax_traceback_in_locations_limit", 0)  # So that it holds no path.
    exported = jax.export.export(jax.jit(jax.numpy.sin))(jax.ShapeDtypeStruct((4,), "float32"))
    (FOLDER / "exported.bin").write_bytes(exported.serialize(vjp_order=1))

    context = mlir.make_ir_context()
    context.allow_unregistered_dialects = True
    for stem, versions in TARGETS.items():
        text = (FOLDER / f"{stem}.mlir").read_text()
        with (FOLDER / f"{stem}.plain.mlirbc").open("wb") as file:
            ir.Module.parse(text, context).operation.write_bytecode(file)
        for version in versions:
            keeps_sdy = stem == "sharded"
            artifact = stablehlo.serialize_portable_artifact(ir.Module.parse(text, context), version, keeps_sdy)
            (FOLDER / f"{stem}.{version}.mlirbc").write_bytes(artifact)


if __name__ == "__main__":
    main()
