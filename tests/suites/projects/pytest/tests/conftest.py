import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def own_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def python():
    return lambda *args, **options: subprocess.run([sys.executable, *args], capture_output=True, text=True, **options)
