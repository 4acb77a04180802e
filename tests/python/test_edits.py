import dataclasses
from fractions import Fraction
from pathlib import Path

import hlocheck
import pytest
from hlocheck import Edit, Finding, NewType, Op, Value

TILED = """HloModule m, is_scheduled=true

ENTRY main {
  a = bf16[128,128]{1,0:T(8,128)(2,1)S(1)} parameter(0)
  w = f32[128,128]{1,0:T(8,128)S(1)} convert(a)
  t = f32[128,128]{0,1:T(8,128)S(1)} bitcast(w)
  ROOT d = f32[128,128]{1,0:T(8,128)S(1)} dot(w, t), lhs_contracting_dims={1}, rhs_contracting_dims={0}
}
"""
TOP = {
    "hlo": "ENTRY e {\n  x = f32[4] parameter(0)\n  ROOT y = (f32[2], s32[2]) topk(x), k=2\n}\n",
    "stablehlo": """func.func @main(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %y:2 = chlo.top_k(%x, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %y#0, %y#1 : tensor<2xf32>, tensor<2xi32>
}""",
}


def fixed(text, opcode, edits):
    return hlocheck.fix(text, rules=[hlocheck.rule("acme.edit", ops=opcode)(lambda op: [Finding(op, "").fix(*edits(op))])]).text


def test_a_new_type_keeps_tiles_and_memory_space():
    @hlocheck.rule("acme.narrow", ops="dot")
    def narrow(dot):
        wide, turned = dot.operands
        if turned.dtype == "f32":
            source = wide.op.operands[0]
            layout = dataclasses.replace(source.layout, minor_to_major=turned.layout.minor_to_major)
            new = Edit.insert(dot, "bitcast", [source], [NewType("bf16", turned.shape, layout)])
            yield Finding(dot, "").fix(new, Edit.set_operand(dot, 0, source), Edit.set_operand(dot, 1, new.results[0]))

    assert "  bitcast_1 = bf16[128,128]{0,1:T(8,128)(2,1)S(1)} bitcast(a)\n  ROOT d" in hlocheck.fix(TILED, rules=[narrow]).text


@pytest.mark.parametrize("form", TOP)
def test_a_replacement_has_several_results_and_dictionaries(form):
    types = [NewType("f32", [2]), NewType("s32", [2])]
    config = {"k": 2, "inner": {"scale": 0.5, "note": 'a "}\n', "sizes": [1, 2], "fast": True}}
    kernel = {"custom_call_target": "top", "api_version": "API_VERSION_TYPED_FFI", "backend_config": config}
    text = fixed(
        TOP[form], "topk", lambda op: [Edit.replace(op, "custom-call", op.operands, types, **kernel, frontend_attributes={"unit": 1})]
    )
    (call,) = (op for op in hlocheck.read(text).ops if op.opcode == "custom-call")
    assert call.backend_config == config
    assert call.attributes["frontend_attributes" if form == "hlo" else "mhlo.frontend_attributes"] == {"unit": "1"}


def test_other_configurations_are_json_in_hlo():
    config = {"a": {"b": [1, 2], "c": 'x"\\', "d": 1.5}}
    text = fixed(
        TOP["hlo"], "topk", lambda op: [Edit.replace(op, "custom-call", op.operands, custom_call_target="t", backend_config=config)]
    )
    assert 'backend_config={"a":{"b":[1,2],' in text
    assert hlocheck.read(text).ops[-1].backend_config == config


def test_a_constant_is_inserted():
    def edits(op):
        half = Edit.insert(op, "constant", [], op.results, literal=0.5)
        return [half, Edit.replace(op, "multiply", [*op.operands, *half.results])]

    assert "constant({0.5, 0.5})" in fixed("ENTRY e {\n x = f32[2] parameter(0)\n y = f32[2] abs(x)\n}", "abs", edits)


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        (lambda op: [Edit.outline(op.operands, "call")], "needs a hlocheck.Op"),
        (lambda op: [Edit.outline([op, op.operands[0].op.operands[0].op], "call")], "cannot outline `a`: it is a parameter"),
        (lambda op: [Edit.set_operand(op, 0, Edit.insert(op, "copy", op.operands[:1], op.results).results[0])], "no earlier edit"),
        (lambda op: [Edit.set_operand(op, 0, op.operands[0].source())], "looks through calls"),
        (lambda op: [Edit.set_attributes(op, backend_config={"a": 2**64})], "does not fit in 64 bits"),
        (lambda op: [Edit.set_attributes(op, backend_config={"a": [0.5]})], "a list of integers or a dictionary, not"),
        (lambda op: [Edit.insert(op, "iota", [], [NewType("f32", [None])])], "needs an integer, not None"),
        (lambda op: [Edit.insert(op, "iota", [], [])], "one type for each result"),
        (lambda op: [Edit.insert(op, "iota", [], [NewType("f33", [])])], "no element type 'f33'"),
        (lambda op: [Edit.insert(op, "iota", [], [NewType("f32", [1], op.results[0].layout)])], "another rank"),
        (lambda op: [Edit.insert(op, "iota", [], [NewType("f32", [1], hlocheck.Layout(tiles="}"))])], "has tiles that are not"),
        (lambda op: [Edit.set_attributes(op, backend_config={"a": None})], "no dictionary can hold"),
        (lambda op: [Edit.set_attributes(op, sharding={"kind": "manual"})], "needs to write a dictionary as `sharding`"),
    ],
)
def test_a_faulty_edit_is_an_error(edits, message):
    with pytest.raises(hlocheck.Error, match=message):
        fixed(TILED, "dot", edits)


@pytest.mark.parametrize(
    "edit",
    [
        lambda op, outer: Edit.set_operand(op, 0, outer),
        lambda op, outer: Edit.replace(op, "negate", [outer]),
        lambda op, outer: Edit.insert(op, "negate", [outer], op.results),
        lambda op, outer: Edit.replace_uses(op.results[0], outer),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        """func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = call @f(%b, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @f(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.abs %a : tensor<f32>
  return %0 : tensor<f32>
}""",
        """f {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT y = f32[] abs(a)
}
ENTRY main {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT z = f32[] call(b, a), to_apply=f
}""",
    ],
)
def test_a_callers_value_is_not_taken_for_the_callees_of_that_name(text, edit):
    with pytest.raises(hlocheck.Error, match="read `b`, which is of another computation"):
        fixed(text, "abs", lambda op: [edit(op, op.operands[0].source().value)])


def test_more_ops_of_one_line_are_fixed_than_there_are_rounds():
    ops = [f'v{i + 1} = f32[] abs(v{i}), metadata={{source_file="model.py" source_line=3}}' for i in range(100)]
    text = "\n".join(["ENTRY e {", "v0 = f32[] parameter(0)", *ops, "}"])
    assert fixed(text, "abs", lambda op: [Edit.replace(op, "negate", op.operands)]).count("negate") == 100


def run_stablehlo(text, *arguments):
    import jax
    from jax.extend.backend import get_compile_options

    device = jax.devices()[0]
    executable = device.client.compile_and_load(text, [device], get_compile_options(1, 1))
    return [result.tolist() for result in executable.execute(arguments)]


def as_stablehlo(hlo):
    from jax._src.lib import xla_client

    proto = xla_client.hlo.hlo_module_from_text(hlo).as_serialized_hlo_module_proto()
    return xla_client._xla.mlir.xla_computation_to_mlir_module(xla_client.XlaComputation(proto))


@pytest.mark.parametrize("form", ["stablehlo", "hlo"])
def test_jax_gives_the_same_outputs_once_softmax_is_a_composite(form):
    jax = pytest.importorskip("jax")

    def attend(x):
        mixed = jax.nn.softmax(x @ x.T, axis=0) @ x
        return jax.lax.scan(lambda state, row: (jax.nn.softmax(state + row), state), x[0], jax.nn.softmax(mixed))

    x = jax.random.normal(jax.random.key(0), (5, 7))
    before = jax.jit(attend).lower(x).as_text(form, debug_info=True)
    examples = Path(hlocheck.__file__).parents[2] / "plugins/examples"
    after = hlocheck.fix(before, plugin_dirs=[examples], settings={"plugins.mark-softmax.enabled": True}).text
    composites = [op for op in hlocheck.read(after).ops if op.opcode == "composite"]
    assert [(op.attributes["composite_name"], len(op.operands)) for op in composites] == [("acme.softmax", 1)] * 3
    assert after.count("{axis = 0 : i64}") == 2
    texts = [as_stablehlo(text) if form == "hlo" else text for text in (before, after)]
    assert texts[1].count("stablehlo.composite") == 3
    assert run_stablehlo(texts[0], x) == run_stablehlo(texts[1], x) == [result.tolist() for result in jax.jit(attend)(x)]


@pytest.mark.parametrize("form", ["stablehlo", "hlo"])
@pytest.mark.parametrize("described", [{}, {"composite_attributes": {"scale": Fraction(1, 2)}}])
def test_jax_gives_the_same_outputs_once_a_rule_outlines_in_calls_and_loops(form, described):
    jax = pytest.importorskip("jax")

    @hlocheck.rule("acme.gate", ops="multiply")
    def gate(op):
        match op:
            case Op("multiply", [x, Value(op=Op("tanh", [y]) as tanh)]) if x == y:
                if all(caller.opcode != "composite" for caller in op.computation.callers):
                    yield Finding(op, "").fix(Edit.outline([tanh, op], "composite", [x], composite_name="acme.gate", **described))

    def layer(x):
        return x * jax.numpy.tanh(x)

    def model(x):
        shared = jax.jit(layer)
        return jax.lax.scan(lambda state, _: (layer(state), state), layer(shared(shared(x))), length=3)

    x = jax.random.normal(jax.random.key(0), (5, 7))
    before = jax.jit(model).lower(x).as_text(form, debug_info=True)
    after = hlocheck.fix(before, rules=[gate]).text
    texts = [as_stablehlo(text) if form == "hlo" else text for text in (before, after)]
    assert texts[1].count("stablehlo.composite") == 3
    assert run_stablehlo(texts[0], x) == run_stablehlo(texts[1], x)


@pytest.mark.parametrize("opcode", ["composite", "call", "fusion"])
def test_a_rule_outlines(opcode):
    @hlocheck.rule("acme.outline", ops="dot")
    def outline(dot):
        if not dot.computation.callers:
            described = {"composite_name": "acme.gram", "composite_attributes": {"wide": True}} if opcode == "composite" else {}
            yield Finding(dot, "").fix(Edit.outline([dot, *(operand.op for operand in dot.operands)], opcode, **described))

    parameter, caller = hlocheck.read(hlocheck.fix(TILED, rules=[outline]).text).entry.ops
    assert (caller.name, caller.opcode, caller.operands) == ("d", opcode, parameter.results)
    assert caller.results[0].layout == hlocheck.Layout((1, 0), "(8,128)", 1)
    assert [op.opcode for op in caller.callees[0].ops] == ["parameter", "convert", "bitcast", "dot"]
