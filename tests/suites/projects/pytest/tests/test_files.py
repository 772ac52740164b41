import mmap
import os
import shutil
import sqlite3
import stat
import subprocess
import tempfile
from pathlib import Path

import pytest


def test_what_a_child_changes_is_seen():
    Path("a").write_text("1")
    Path("b").write_text("2")
    assert Path("a").is_file() and not Path("c").exists()
    subprocess.check_call("rm a b; mkdir a; echo 3 > c", shell=True)
    assert (Path("a").is_dir(), Path("b").exists(), Path("c").read_text()) == (True, False, "3\n")
    with open("b", "x") as file:
        file.write("again")


def test_a_child_sees_a_write_in_the_middle_of_an_open_file():
    with open("a", "w+b", buffering=0) as file:
        file.write(b"pear")
        file.seek(0)
        file.write(b"b")
        assert subprocess.check_output(["cat", "a"]) == b"bear"


def test_modes_of_opening():
    Path("a").write_bytes(b"0123456789")
    with open("a", "r+b") as file:
        file.seek(12)
        file.write(b"x")
        file.truncate(14)
    with open("a", "a+b") as file:
        file.seek(0)
        file.write(b"!")
    assert Path("a").read_bytes() == b"0123456789\0\0x\0!"


@pytest.mark.parametrize(
    "error, call",
    [
        (FileNotFoundError, lambda: open("no/a", "w")),
        (FileExistsError, lambda: os.mkdir("file")),
        (IsADirectoryError, lambda: open("full")),
        (NotADirectoryError, lambda: os.stat("file/a")),
        (NotADirectoryError, lambda: os.listdir("file")),
        (OSError, lambda: os.rmdir("full")),
        (IsADirectoryError, lambda: os.rename("file", "full")),
        (OSError, lambda: os.readlink("file")),
    ],
)
def test_errors(error, call):
    os.makedirs("full/inner")
    Path("file").touch()
    with pytest.raises(error):
        call()


def test_a_file_lives_on_while_it_is_open():
    Path("a").write_text("old")
    with open("a") as old, tempfile.NamedTemporaryFile("w", dir=".", delete=False) as new:
        new.write("new")
        os.replace(new.name, "a")
        assert old.read() == "old"
    assert (Path("a").read_text(), os.listdir()) == ("new", ["a"])


def test_trees():
    Path("a/梨").mkdir(parents=True)
    Path("a/梨/x.txt").write_text("x")
    os.utime("a/梨/x.txt", (5000, 5000))
    shutil.copytree("a", "b")
    shutil.move("b", "c")
    shutil.rmtree("a")
    assert sorted(map(str, Path().rglob("*"))) == ["c", "c/梨", "c/梨/x.txt"]
    assert os.path.getmtime("c/梨/x.txt") == 5000


def test_permissions():
    os.close(os.open("a", os.O_CREAT | os.O_WRONLY, 0o600))
    assert stat.S_IMODE(os.stat("a").st_mode) == 0o600
    assert not os.access("a", os.X_OK)
    os.chmod("a", 0o700)
    assert os.access("a", os.X_OK)


def test_mmap():
    Path("a").write_bytes(b"pear tree")
    with open("a", "r+b") as file, mmap.mmap(file.fileno(), 0) as memory:
        memory[memory.find(b"t") :] = b"wood"
    assert Path("a").read_bytes() == b"pear wood"


def test_sqlite():
    database = sqlite3.connect("a.db")
    database.executescript("create table t (n); insert into t values (1); begin; insert into t values (2); rollback")
    database.close()
    database = sqlite3.connect("a.db")
    assert database.execute("select n from t").fetchall() == [(1,)]
    database.close()
