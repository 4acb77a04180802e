import re
from pathlib import Path

import hlocheck
import pytest

jax = pytest.importorskip("jax")
jnp = jax.numpy

PLANTED = """
import jax, jax.numpy as jnp

def loss(x):
    return jnp.where(x > 0, jnp.sqrt(x), 0.0).sum()

def test_first():
    jax.jit(jax.grad(loss))(jnp.ones(3))

def test_again():
    jax.jit(jax.grad(loss))(jnp.ones(4))

if __name__ == "__main__":
    jax.jit(jax.grad(loss)).lower(jnp.ones(3))
"""
MENDED = PLANTED.replace("sqrt(x)", "sqrt(jnp.where(x > 0, x, 1.0))")


def loss(x):
    return jnp.where(x > 0, jnp.sqrt(x), 0.0).sum()


def test_every_stage_of_a_program_names_the_line():
    x = jax.ShapeDtypeStruct((4,), jnp.float32)
    jitted = jax.jit(jax.grad(loss))
    lowered = jitted.lower(x)
    report = hlocheck.check(jax.grad(loss), x)
    assert report.findings[0].frame.source == "return jnp.where(x > 0, jnp.sqrt(x), 0.0).sum()"
    assert "jnp.sqrt(x)" in repr(report)
    for source in jitted.trace(x), lowered, lowered.compile(), lowered.compiler_ir(), jax.export.export(jitted)(x):
        assert "numerics.nan-gradient" in [finding.rule for finding in hlocheck.check(source).findings]
    assert "stablehlo.sqrt" in hlocheck.fix(lowered).text


def test_the_readme(python):
    readme = (Path(__file__).parents[2] / "README.md").read_text()
    Path("train.py").write_text(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1])
    assert "[numerics.nan-gradient]" in python("train.py").stdout


def test_pytest_fails_the_first_test_that_has_a_finding(run_pytest):
    Path("test_planted.py").write_text(PLANTED)
    Path("test_mended.py").write_text(MENDED)
    run = run_pytest("--hlocheck", "test_planted.py")
    assert "1 failed, 1 passed" in run.stdout
    assert "test_planted.py:5: warning:" in run.stdout
    assert run_pytest("--hlocheck", "test_mended.py").returncode == 0
    assert run_pytest("test_planted.py").returncode == 0


def test_a_program_that_cannot_be_seen_does_not_pass(run_pytest):
    Path("test_hidden.py").write_text(MENDED + "jax.config.update('jax_dump_ir_to', '')")
    assert "did not dump it" in run_pytest("--hlocheck", "test_hidden.py").stdout


def test_run(python):
    for text, status in (PLANTED, 1), (MENDED, 0):
        Path("train.py").write_text(text)
        assert python("-m", "hlocheck", "run", "train.py").returncode == status


def test_run_takes_a_module(python):
    Path("models").mkdir()
    Path("models/train.py").write_text(PLANTED + "import sys; print(sys.argv[1:])")
    run = python("-m", "hlocheck", "run", "-m", "models.train", "-m", "3")
    assert (run.returncode, run.stdout) == (1, "['-m', '3']\n")
    for name in "models.absent", "absent.train", ".train":
        assert python("-m", "hlocheck", "run", "-m", name).stderr == f"hlocheck: error: there is no module `{name}`\n"


def test_run_gives_the_line_of_a_note(python):
    draws = "import jax\ndef f(key):\n    a = jax.random.normal(key, (3,))\n    return a + jax.random.uniform(key, (3,))\n"
    Path("train.py").write_text(draws + "jax.jit(f).lower(jax.random.key(0))")
    assert re.search(r"train.py:4: warning: .*train.py:3: note: ", python("-m", "hlocheck", "run", "train.py").stderr, re.DOTALL)


def test_run_tells_of_a_wrong_profile_once(python):
    Path("hlocheck.toml").write_text("[plugins.absent]")
    Path("train.py").write_text(PLANTED + "test_first()")
    run = python("-m", "hlocheck", "run", "train.py")
    assert (run.returncode, run.stderr.count("there is no plugin `absent`")) == (2, 1)
    assert "checked 0 programs" in run.stderr


def test_an_export_is_the_program_that_was_lowered():
    jitted = jax.jit(lambda x: jax.lax.fori_loop(0, 3, lambda _, y: y * 2 + 1, x + 1) * 2)
    assert hlocheck.diff(jitted.lower(jnp.ones(3)), jax.export.export(jitted)(jnp.ones(3))).same
