import gc
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hlocheck
import pytest

WRONG = "ENTRY e {\n  x = f32[4] parameter(0)\n  ROOT y = f32[5] abs(x)\n}\n"
DEAD = "ENTRY e {\n  x = f32[4] parameter(0)\n  dead = f32[4] abs(x)\n  ROOT y = f32[4] negate(x)\n}\n"
LOOP = """
func.func @main(%x: tensor<8xbf16> {mhlo.sharding = "{devices=[2]<=[2]}"}) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %last = stablehlo.while(%i = %zero) : tensor<i32> cond {
    %six = stablehlo.constant dense<6> : tensor<i32>
    %more = stablehlo.compare LT, %i, %six : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = func.call @step(%i) : (tensor<i32>) -> tensor<i32>
    stablehlo.return %next : tensor<i32>
  }
  stablehlo.custom_call @acme(%x) {has_side_effect = true, mhlo.backend_config = {scratch = 64 : i64}} : (tensor<8xbf16>) -> ()
  return %last : tensor<i32>
}
func.func private @step(%i: tensor<i32>) -> tensor<i32> {
  %two = stablehlo.constant dense<2> : tensor<i32>
  %sum = stablehlo.add %i, %two : tensor<i32>
  return %sum : tensor<i32>
}
"""


def test_text_bytes_and_paths_give_one_verdict():
    Path("m.hlo").write_text("\ufeff" + WRONG.replace("\n", "\r\n"))
    for source in WRONG, WRONG.encode(), Path("m.hlo"):
        report = hlocheck.check(source)
        assert [(finding.rule, finding.line, finding.op) for finding in report.findings] == [("shape.result", 3, "y")]
        assert not report.ok
    with pytest.raises(AssertionError, match=r"m.hlo:3:12: error: abs declares"):
        report.raise_for("warning")
    assert json.loads(report.render("sarif"))["version"] == "2.1.0"


def test_profiles_are_found_and_settings_win():
    Path("hlocheck.toml").write_text('ignore = ["shape"]')
    assert hlocheck.check(WRONG).ok
    assert not hlocheck.check(WRONG, isolated=True).ok
    assert not hlocheck.check(DEAD, settings={"plugins.policy.forbidden-ops": ["negate"]}).ok


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: hlocheck.check(WRONG, profile="trainig"), hlocheck.Error, "did you mean `training`"),
        (lambda: hlocheck.check(3), TypeError, "not int"),
        (lambda: hlocheck.check(WRONG, 1), TypeError, "only a function takes arguments"),
        (lambda: hlocheck.check(Path("gone.hlo")), FileNotFoundError, "gone.hlo"),
        (lambda: hlocheck.read("words"), hlocheck.Error, "neither HLO nor StableHLO"),
        (lambda: hlocheck.fix(WRONG), hlocheck.Error, "is not fixed"),
    ],
)
def test_bad_input_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_fix_and_diff():
    fixed = hlocheck.fix(DEAD)
    assert fixed.text == DEAD.replace("  dead = f32[4] abs(x)\n", "")
    assert [item["name"] for item in hlocheck.diff(DEAD, fixed.text).removed] == ["dead"]
    assert hlocheck.diff(DEAD, DEAD.replace("dead", "other")).same


def test_cost():
    dot = "ENTRY e {\n a = f32[2,3] parameter(0)\n ROOT d = f32[2,2] dot(a, a), lhs_contracting_dims={1}, rhs_contracting_dims={1}\n}"
    assert hlocheck.cost(dot)["matmul_flops"] == {"f32": 24}


def test_a_module_is_walked_and_its_parts_outlive_it():
    module = hlocheck.read(LOOP)
    (x,), (add,) = module.entry.parameters, module.nodes("add")
    call = next(op for op in module.ops if op.opcode == "custom-call")
    del module
    gc.collect()
    assert (x.dtype, x.shape, x.nbytes, x.shards[0].shape, x.users) == ("bf16", (8,), 16, (4,), [call])
    assert (call.attributes["custom_call_target"], call.backend_config) == ("acme", {"scratch": 64})
    counter, step = add.operands
    assert (counter.opcode, step.constant, add.instance.runs) == ("carry", 2, 3)
    assert add.interval == hlocheck.Interval(2, 6, True, True)
    assert step.readers == [add]
    assert step.op.attributes["literal"] == [2]


def test_threads():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: hlocheck.check(text).ok, [WRONG, DEAD] * 50)) == [False, True] * 50


def test_names_stay_text_in_a_notebook():
    report = hlocheck.check(WRONG.replace("abs(x)", 'abs(x), metadata={source_file="<script>" source_line=1}'))
    assert "&lt;script&gt;" in report._repr_html_()
    assert "<script>" not in report._repr_html_()


def test_a_module_can_quote_only_python_under_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "project/.hidden").mkdir(parents=True)
    for name in "outside.py", "project/model.py", "project/keys.txt", "project/.hidden/keys.py":
        (tmp_path / name).write_text("  the_line()\n")
    monkeypatch.chdir("project")
    Path("link.py").symlink_to("../outside.py")

    def is_quoted(file):
        return "the_line()" in repr(hlocheck.check(WRONG.replace("abs(x)", f'abs(x), metadata={{source_file="{file}" source_line=1}}')))

    assert is_quoted("model.py")
    assert not any(map(is_quoted, ["../outside.py", "link.py", "keys.txt", ".hidden/keys.py"]))


def test_importing_loads_nothing(python):
    assert python("-c", "import sys; was = set(sys.modules); import hlocheck; print(set(sys.modules) - was)").stdout == "{'hlocheck'}\n"


@pytest.mark.parametrize(
    ("pattern", "fits"),
    [("*", True), ("a*", True), ("*[0]*b*a", True), ("a[0]ba*", True), ("a[0]*[0]ba", False), ("a?0*", False), ("*b", False)],
)
def test_only_a_star_is_special_in_a_profiles_pattern(pattern, fits):
    text = 'ENTRY e {\n  c = f32[] custom-call(), custom_call_target="a[0]ba"\n  ROOT x = f32[] parameter(0)\n}\n'
    assert (hlocheck.fix(text, settings={"plugins.dead-ops.keep-targets": [pattern]}).text == text) == fits
