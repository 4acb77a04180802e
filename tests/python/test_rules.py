import re
from pathlib import Path

import hlocheck
import pytest

WIDENED = """ENTRY e {
  x = bf16[4] parameter(0)
  wide = f32[4] convert(x)
  pair = (f32[4]) tuple(wide)
  same = f32[4] get-tuple-element(pair), index=0
  ROOT d = f32[] dot(same, same), lhs_contracting_dims={0}, rhs_contracting_dims={0}
}
"""


@hlocheck.rule("acme.widened-dot", ops=["dot"])
def widened_dot(op, *, narrow=("bf16",)):
    """A dot does not read what was widened."""
    match op.operands[0].source():
        case hlocheck.Node("convert", [source]) as convert if source.dtype in narrow:
            yield hlocheck.Finding(op, "it reads widened bf16", help="drop the convert").note(convert, "widened here")


def test_a_rule_reports_and_is_configured_like_any_other():
    (finding,) = hlocheck.check(WIDENED, rules=[widened_dot]).findings
    assert (finding.rule, finding.line, finding.help, finding.notes[0].line) == ("acme.widened-dot", 6, "drop the convert", 3)
    assert not hlocheck.check(WIDENED, rules=[widened_dot], settings={"severity.acme": "error"}).ok
    assert not hlocheck.check(WIDENED, rules=[widened_dot], settings={"plugins.acme.narrow": ["f16"]}).findings
    with pytest.raises(hlocheck.Error, match="must be a list of strings"):
        hlocheck.check(WIDENED, rules=[widened_dot], settings={"plugins.acme.narrow": 3})


def test_a_rule_fixes():
    @hlocheck.rule("acme.abs", ops="negate")
    def to_abs(op):
        yield hlocheck.Finding(op, "negated").fix(hlocheck.Edit.replace(op, "abs", op.operands))

    text = "ENTRY e {\n  x = f32[4] parameter(0)\n  ROOT y = f32[4] negate(x)\n}\n"
    assert hlocheck.fix(text, rules=[to_abs]).text == text.replace("negate", "abs")


def test_slips_in_a_rule_are_errors():
    with pytest.raises(hlocheck.Error, match=r"failed in rule `acme.broken`: ZeroDivisionError") as raised:
        hlocheck.check(WIDENED, rules=[hlocheck.rule("acme.broken")(lambda module: 1 / 0)])
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    with pytest.raises(hlocheck.Error, match="there is no opcode 'dto'"):
        hlocheck.check(WIDENED, rules=[hlocheck.rule("acme.slip", ops=["dto"])(lambda op: None)])


def test_a_rule_cannot_displace_a_bundled_plugin_or_edit_with_another_module():
    with pytest.raises(hlocheck.Error, match="is taken"):
        hlocheck.check(WIDENED, rules=[hlocheck.rule("shape.mine")(lambda module: None)])
    other = hlocheck.read(WIDENED).ops[0]
    erase = hlocheck.rule("acme.erase", ops="dot")(lambda op: [hlocheck.Finding(op, "").fix(hlocheck.Edit.erase(other))])
    with pytest.raises(hlocheck.Error, match="of another module"):
        hlocheck.fix(WIDENED, rules=[erase])


def test_what_a_rule_keeps_is_safe_afterwards():
    kept = []
    hlocheck.check(WIDENED, rules=[hlocheck.rule("acme.keep", ops="*")(kept.append)])
    with pytest.raises(hlocheck.Error, match="is over"):
        repr(kept[0])


def test_a_new_plugin_passes_its_tests(python):
    assert python("-m", "hlocheck", "plugin", "new", "house", "--lang", "python").returncode == 0
    assert "4 passed" in python("-m", "hlocheck", "plugin", "test", "--every-rule", "--plugin-dir", "house", "house/tests").stdout


def test_plugin_test_finds_mistyped_names(python):
    Path("acme.py").write_text('''"""Has slips."""
import hlocheck

NARROW = {"f16", "bf61"}

@hlocheck.rule("acme.slips", ops="cholesky", example="x")
def slips(op):
    """Holds.

    Why."""
    match op.operands[0].source():
        case hlocheck.Node("convrt" | "carry", [hlocheck.Node(dtype="f33")]):
            pass
    match op.opcode:
        case "negaet" | "abs":
            pass
    if op.opcode == "brodcast" or op.opcode in ("dot", "stablehlo.add") or op.dtype in NARROW or "i32" != op.dtype:
        print(op.attributes["dimenssions"], op.attributes.get("lowr"), "indx" in op.attributes, op.attributes["index"])
    hlocheck.Edit.outline([op], "composite", operands=[], composite_name="a.b", composite_atributes={"axs": 1})
''')
    Path("case.hlo").write_text(WIDENED)
    run = python("-m", "hlocheck", "plugin", "test", "--plugin-dir", ".", "--set", "plugins.acme.enabled=true", "case.hlo")
    assert (run.returncode, run.stderr) == (1, "")
    slips = {"bf61", "convrt", "f33", "negaet", "brodcast", "dimenssions", "lowr", "indx", "composite_atributes"}
    assert set(re.findall(r"`(\S+)` is no known", run.stdout)) == slips
    assert re.findall(r"`(\S+)` matches nothing, since rules see it as `(\S+)`", run.stdout) == [("stablehlo.add", "add"), ("i32", "s32")]


def test_an_exception_is_exit_2_with_its_traceback(python):
    Path("rules").mkdir()
    Path("rules/bad.py").write_text("import hlocheck, sys\n@hlocheck.rule('bad.quits')\ndef quits(module):\n    sys.exit(0)\n")
    Path("m.hlo").write_text(WIDENED)
    run = python("-m", "hlocheck", "m.hlo", "--set", "plugins.bad.enabled=true", HLOCHECK_PLUGIN_PATH="rules")
    assert run.returncode == 2
    assert "m.hlo: plugin `bad` failed in rule `bad.quits`" in run.stderr
    assert "line 4, in quits" in run.stderr


def test_an_installed_package_offers_plugins_but_the_working_directory_does_not(python):
    for folder in Path("site"), Path():
        (folder / "acme-1.dist-info").mkdir(parents=True)
        (folder / "acme-1.dist-info/entry_points.txt").write_text("[hlocheck.plugins]\nacme = acme\n")
        (folder / "acme.py").write_text(
            f"import hlocheck\nprint('from {folder}', flush=True)\nseen = hlocheck.rule('acme.seen')(lambda m: [hlocheck.Finding(m, 'seen')])"
        )
    for name in "argparse", "json", "ctypes", "traceback":
        Path(f"{name}.py").write_text("print('from .')")
    Path("hlocheck.toml").write_text("[plugins.acme]")
    Path("m.hlo").write_text(WIDENED)
    run = python("-m", "hlocheck", "m.hlo")
    assert (run.returncode, run.stdout) == (2, "")
    assert "there is no plugin `acme`" in run.stderr
    run = python("-m", "hlocheck", "m.hlo", PYTHONPATH=f"{Path(hlocheck.__file__).parent.parent}:site")
    assert run.stdout.startswith("from site\n")
    assert "warning: seen [acme.seen]" in run.stdout


def test_the_tutorial(python):
    page = (Path(__file__).parents[2] / "docs/python-rules.md").read_text()
    for name, text in re.findall(r"`([\w./]+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    command, shown = re.search(r"```sh\npython (-m hlocheck .*?)\n```\n\n```text\n(.*?)```", page, re.DOTALL).groups()
    assert python(*command.split()).stdout == shown
