"""Runs a command line as the `python` program does."""

import ast
import builtins
import gc
import importlib
import importlib.machinery
import inspect
import io
import json
import linecache
import logging
import os
import pkgutil
import random
import runpy
import sys
import time
import traceback
import types

from . import absent, command_line, event_loop, imports, packages, processes, system, user

#: The snapshot holds these, ready imported. They are what scripts and pytest need, and are slow to compile.
COMMON = """argparse bdb calendar cmd code configparser csv datetime decimal difflib doctest email.message email.parser
fractions getpass gettext hashlib hmac importlib.abc importlib.metadata importlib.metadata._adapters importlib.readers
importlib.resources pdb pickle pprint queue secrets shlex sqlite3 tomllib unittest unittest.mock urllib.parse uuid
xml.etree.ElementTree encodings.utf_8_sig encodings.cp437""".split()


def prepare():
    """Runs once, before the snapshot is taken."""
    for part in (system, processes, event_loop, absent, imports, user):
        part.install()
    for name in COMMON:
        importlib.import_module(name)
    gc.collect()
    gc.freeze()


def open_streams(options, is_watched):
    encoding, errors = [*options["encoding"], ""][:2]
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        is_direct = fd > 0 and "u" in options
        binary = open(fd, "wb" if fd else "rb", buffering=0 if is_direct else -1, closefd=False)
        getattr(binary, "raw", binary).name = f"<{name}>"
        stream = io.TextIOWrapper(
            binary,
            encoding or "utf-8",
            "backslashreplace" if fd == 2 else errors or ("strict" if encoding else "surrogateescape"),
            newline="\n",
            line_buffering=not is_direct and (fd == 2 or (fd == 1 and is_watched)),
            write_through=is_direct,
        )
        stream.mode = "w" if fd else "r"
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def become_process(settings):
    """Undoes what every run would otherwise have in common, since all start from one snapshot."""
    venv, env = settings.get("venv"), settings["env"]
    own = {"LD_LIBRARY_PATH": f"/usr/lib:{packages.PREFERRED}:{packages.DOWNLOADED}"}
    os.environ.clear()
    os.environ.update({**own, "MPLBACKEND": "Agg", "MPLCONFIGDIR": f"{settings['scratch']}/.cache/matplotlib", **env})
    sys.executable = sys._base_executable = "/usr/bin/python3"
    if venv:
        sys.executable = f"{venv['root']}/bin/python" if os.path.isdir(f"{venv['root']}/bin") else sys.executable
        os.environ.update(VIRTUAL_ENV=venv["root"], PATH=f"{venv['root']}/bin:{env.get('PATH', os.defpath)}")
    os.getpid, os.getppid = lambda: settings["pid"], lambda: settings["parent"]
    os.chdir(settings["directory"])
    random.seed()
    logging._startTime = time.time_ns()
    sys.orig_argv = settings["argv"]
    sys.pycache_prefix = f"{settings['scratch']}/.cache/python"
    sys.excepthook = sys.__excepthook__ = show
    sys.path[:] = filter(None, sys.path)


def start_path(first, python_path, options):
    sys.path[:0] = python_path if "P" in options else [first, *python_path]
    imports.unshadow([path or "." for path in sys.path[: len(python_path) + ("P" not in options)]])


def run(settings):
    """Returns a coroutine if the code of `run_python` awaits."""
    options, args = command_line.parse(settings["argv"][1:])
    python_path = command_line.apply(options)
    open_streams(options, settings["isWatched"])
    if options.keys() & {"h", "?"}:
        return print(command_line.USAGE)
    if "V" in options:
        return print("Python", sys.version if len(options["V"]) > 1 else sys.version.split()[0])
    if "S" not in options:
        packages.set_up(settings)

    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__builtins__ = builtins
    sys.argv = ["-c", *args] if "c" in options else ["-m", *args] if "m" in options else args or [""]
    name = sys.argv[0]
    is_file = args and name != "-" and not options.keys() & {"c", "m"}
    if "m" in options or (is_file and pkgutil.get_importer(os.path.abspath(name))):
        event_loop.leave_browser_loop()
        if is_file:
            options.pop("P", None)
        start_path(os.path.abspath(name) if is_file else os.getcwd(), python_path, options)
        runpy._run_module_as_main("__main__" if is_file else options["m"][0], not is_file)
        return None

    start_path(os.path.dirname(os.path.realpath(name)) if is_file else "", python_path, options)
    if is_file:
        name = module.__file__ = os.path.abspath(name)
        module.__loader__, module.__cached__ = importlib.machinery.SourceFileLoader("__main__", name), None
        source = read_script(name)
        source = source[source.find(b"\n") :] if "x" in options else source
    elif "c" in options:
        name, source = "<string>", options["c"][0]
    else:
        name, source = "<stdin>", sys.stdin.buffer.read()
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if settings["isTool"] else 0
    code = compile(source, name, "exec", flags, dont_inherit=True)
    if "c" in options:
        linecache._register_code(code, source, name)
    if not code.co_flags & inspect.CO_COROUTINE:
        event_loop.leave_browser_loop()
    return eval(code, vars(module))


def read_script(path):
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        print(f"python: can't open file {path!r}: [Errno {error.errno}] {error.strerror}", file=sys.stderr)
        sys.exit(2)


def show(_kind, error, _trace):
    shown = traceback.TracebackException.from_exception(error)
    pending = [shown]
    for one in pending:
        one.stack[:] = [frame for frame in one.stack if frame.filename != "<deskhand>"]
        pending.extend(filter(None, (one.__cause__, one.__context__, *(one.exceptions or ()))))
    print("".join(shown.format()), end="", file=sys.stderr)
    if isinstance(error, OSError):
        path = os.path.abspath(error.filename) if isinstance(error.filename, (str, os.PathLike)) else None
        if reason := system.call("explain", path):
            print(reason, file=sys.stderr)


def save_figures(directory):
    """No window can show a figure, so one that is still open becomes a picture."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot else []:
        pyplot.figure(number).savefig(f"{directory}/figure-{number}.png")


def status_of(error):
    try:
        sys.stdout.flush()
    except (AttributeError, OSError, ValueError):
        pass  # It is flushed again at the end, which reports the fault.
    if isinstance(error, command_line.UsageError):
        os.write(2, f"python: {error}\n{command_line.USAGE}\n".encode())
        return 2
    if not isinstance(error, SystemExit):
        sys.excepthook(type(error), error, error.__traceback__)
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    if error.code is None or isinstance(error.code, int):
        return int(error.code or 0) & 0xFF
    print(error.code, file=sys.stderr)
    return 1


def finish(settings, error=None):
    if error is None:
        save_figures(settings["scratch"])
        return 0
    status = status_of(error)
    # A program that reads this output must find in it only what Python writes.
    if status and settings["isWatched"]:
        for line in imports.advice_on(error):
            print(line, file=sys.stderr)
    return status


async def finish_later(settings, pending):
    try:
        await pending
    except BaseException as error:
        return finish(settings, error)
    return finish(settings)


def main(bridge, settings):
    system.bridge = bridge
    settings = json.loads(settings)
    try:
        become_process(settings)
        pending = run(settings)
        return finish_later(settings, pending) if pending else finish(settings)
    except BaseException as error:
        return finish(settings, error)
