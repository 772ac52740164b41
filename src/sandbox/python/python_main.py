"""Runs a command line as the `python` program does."""

import ast
import importlib
import inspect
import io
import json
import linecache
import os
import random
import runpy
import sys
import traceback
import types
import zipfile
import site

# Imported here so that the snapshot holds them already.
import argparse, collections, csv, datetime, glob, pathlib, re, shutil, sqlite3, tempfile  # noqa: E401, F401


class Wheels:
    """Unpacks an installed package, with what it needs, when it is first imported."""

    def __init__(self, bridge, wheels):
        self.bridge = bridge
        self.packed = {wheel["name"]: (index, wheel) for index, wheel in enumerate(wheels)}

    def unpack(self, name):
        if name not in self.packed:
            return
        index, wheel = self.packed.pop(name)
        with zipfile.ZipFile(io.BytesIO(self.bridge.wheel(index).to_bytes())) as archive:
            archive.extractall(site.getsitepackages()[0])
        for needed in wheel["depends"]:
            self.unpack(needed)

    def find_spec(self, module, path=None, target=None):
        for name in [name for name, (_, wheel) in self.packed.items() if module in wheel["imports"]]:
            self.unpack(name)
            importlib.invalidate_caches()


def run_source(source, name):
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    code = compile(source, name, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    result = eval(code, vars(module))
    return result if inspect.iscoroutine(result) else None


def run(args):
    while args and args[0] in ("-u", "-B", "-I", "-E", "-s", "-q"):
        args = args[1:]
    first, *rest = args or ["-"]
    if first in ("-V", "--version"):
        return print("Python", sys.version.split()[0])
    if first == "-c":
        sys.argv = [first, *rest[1:]]
        return run_source(rest[0], "<string>")
    sys.argv = rest if first == "-m" else [first, *rest]
    if first == "-":
        return run_source(sys.stdin.read(), "<stdin>")
    if first == "-m":
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    else:
        sys.path[0] = os.path.dirname(os.path.abspath(first))
        runpy.run_path(first, run_name="__main__")


def report(error, refusal):
    shown = traceback.TracebackException.from_exception(error)
    shown.stack[:] = [frame for frame in shown.stack if frame.filename not in ("<deskhand>", "<frozen runpy>")]
    print("".join(shown.format()), end="", file=sys.stderr)
    if isinstance(error, OSError) and refusal:
        print(refusal, file=sys.stderr)
    if isinstance(error, ModuleNotFoundError):
        print("To get a package, run `pip install <name>` with run_command.", file=sys.stderr)


def save_figures(directory):
    """No window can show a figure, so one that is still open becomes a picture."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot else []:
        pyplot.figure(number).savefig(f"{directory}/figure-{number}.png")


def flush_files():
    """A script may leave a file open. Python would flush it on the way out, but this one never leaves."""
    import atexit, gc

    atexit._run_exitfuncs()
    for stream in gc.get_objects():
        if type(stream) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            try:
                stream.flush()
            except ValueError:
                continue  # It is closed already.


async def main(bridge):
    settings = json.loads(bridge.settings)
    os.environ.update(settings["env"], MPLBACKEND="Agg", MPLCONFIGDIR="/home/pyodide")
    # Every run starts from one snapshot, and would otherwise draw the same numbers.
    random.seed()
    sys.dont_write_bytecode = True
    sys.stdout.reconfigure(line_buffering=True)
    os.chdir(settings["directory"])
    sys.path[0] = settings["directory"]
    sys.meta_path.insert(0, Wheels(bridge, settings["wheels"]))
    try:
        if pending := run(settings["args"]):
            await pending
        save_figures(settings["env"]["TMPDIR"])
        return 0
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return int(stop.code or 0)
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        report(error, bridge.refusal())
        return 1
    finally:
        flush_files()
