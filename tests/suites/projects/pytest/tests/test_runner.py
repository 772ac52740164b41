import importlib.metadata
import logging
import os
import subprocess
import sys

import markupsafe
import pytest

import orchard


@pytest.mark.parametrize("kilos, price", [(1, 3), (2, 7)])
def test_one_of_these_fails_on_purpose(kilos, price):
    assert orchard.price(kilos) == price


@pytest.mark.xfail(strict=True)
def test_expected_failure():
    assert orchard.price(0)


def test_the_project_is_installed():
    assert importlib.metadata.version("orchard") == "1.2.0"


def test_a_native_package_uses_its_pure_part():
    assert markupsafe.escape("<") == "&lt;"


def test_capsys(capsys):
    print("梨")
    print("no", file=sys.stderr)
    assert capsys.readouterr() == ("梨\n", "no\n")


def test_capfd_has_the_output_of_children_in_order(capfd):
    os.write(1, b"a\n")
    assert os.system("echo b; echo c >&2; exit 3") == 3 << 8
    subprocess.run(["echo", "d"])
    assert capfd.readouterr() == ("a\nb\nd\n", "c\n")


def test_caplog(caplog):
    logging.warning("low")
    assert caplog.messages == ["low"]


def test_options_and_variables_of_the_interpreter(python, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/csv.py").write_text("OURS = 1")
    (tmp_path / "a.py").write_text("import csv, sys, warnings\nassert False\nprint(csv.OURS, sys.argv, __name__)\nwarnings.warn('w')")
    ran = python("-OW", "error", "a.py", "-x", env={**os.environ, "PYTHONPATH": "lib"})
    assert (ran.returncode, ran.stdout) == (1, "1 ['a.py', '-x'] __main__\n")
    assert ran.stderr.endswith("UserWarning: w\n")


def test_python_ends_as_it_should(python, tmp_path):
    source = "import atexit\natexit.register(print, 'bye')\nf = open('left', 'w')\nf.write('x')\nraise SystemExit(259)"
    ran = python("-", input=source)
    assert (ran.returncode, ran.stdout, (tmp_path / "left").read_text()) == (3, "bye\n", "x")


def test_an_edit_of_the_same_size_is_seen(python, tmp_path):
    for value in (1, 2):
        (tmp_path / "edited.py").write_text(f"print({value})")
        os.utime("edited.py", (value * 10, value * 10))
        assert python("-m", "edited").stdout == f"{value}\n"
