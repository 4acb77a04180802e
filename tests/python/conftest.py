import os
import subprocess
import sys

import pytest

# A checkout has no entry point by which pytest would find the plugin.
PYTEST = ["-m", "pytest", "-q", "-p", "hlocheck._pytest", "-p", "no:cacheprovider"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HLOCHECK_PLUGIN_PATH", raising=False)


@pytest.fixture
def python():
    def run(*words, **environment):
        return subprocess.run([sys.executable, *words], capture_output=True, text=True, env=os.environ | environment, check=False)

    return run


@pytest.fixture
def run_pytest(python):
    return lambda *words: python(*PYTEST, *words, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
