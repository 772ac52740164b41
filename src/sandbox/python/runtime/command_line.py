"""The options of the `python` program. Each is carried out, or refused by name."""

import os
import sys
import warnings

USAGE = """usage: python [option] ... [-c cmd | -m mod | file | -] [arg] ...
Options: -b -B -E -I -O -OO -P -q -s -S -u -V -W arg -x
         -X dev, faulthandler, frozen_modules, int_max_str_digits=N, pycache_prefix=PATH, tracemalloc, utf8"""

REFUSED = ("importtime", "warn_default_encoding", "no_debug_ranges", "perf", "perf_jit", "showrefcount", "gil")
VARIABLES = {"DONTWRITEBYTECODE": "B", "UNBUFFERED": "u", "SAFEPATH": "P", "NOUSERSITE": "s"}
X_VARIABLES = {"DEVMODE": "dev", "FAULTHANDLER": "faulthandler", "TRACEMALLOC": "tracemalloc"}


class UsageError(Exception):
    pass


def parse(args):
    """Returns the values of each option, and what follows them. `-c` and `-m` end the options."""
    options, args = {}, list(args)
    while args and args[0].startswith("-") and args[0] != "-" and not options.keys() & {"c", "m"}:
        word = {"--version": "-V", "--help": "-h"}.get(args[0], args[0])
        del args[0]
        if word == "--":
            break
        if word.startswith("--"):
            raise UsageError(f"{word} is not supported here.")
        for at, letter in enumerate(word[1:], 2):
            if letter not in "cmWXbBEIOPqsSuVxh?":
                raise UsageError(f"-{letter} is not supported here.")
            if letter in "cmWX":
                if not word[at:] and not args:
                    raise UsageError(f"Argument expected for the -{letter} option")
                options.setdefault(letter, []).append(word[at:] or args.pop(0))
                break
            options.setdefault(letter, []).append("")
    return options, args


def configure(**values):
    import ctypes

    for name, value in values.items():
        ctypes.pythonapi.PyConfig_Set(name.encode(), ctypes.py_object(value))


def apply(options):
    """Returns the directories of PYTHONPATH."""
    if "I" in options:
        options.update(E=[""], P=[""], s=[""])
    env = {} if "E" in options else {name[6:]: value for name, value in os.environ.items() if name.startswith("PYTHON") and value}
    options.update({letter: [""] for name, letter in VARIABLES.items() if env.get(name, "0") != "0"})
    extra = {option: True for name, option in X_VARIABLES.items() if name in env}
    for option in options.get("X", []):
        name, has_value, value = option.partition("=")
        if name in REFUSED:
            raise UsageError(f"-X {name} is not supported here.")
        extra[name] = sys._xoptions[name] = value if has_value else True

    level = env.get("OPTIMIZE", "0")
    level = max(len(options.get("O", [])), int(level) if level.isdigit() else 1)
    if level or options.keys() & {"b", "E"}:
        configure(optimization_level=level, bytes_warning=len(options.get("b", [])), use_environment="E" not in options)
    sys.dont_write_bytecode = "B" in options
    sys.pycache_prefix = extra.get("pycache_prefix") or env.get("PYCACHEPREFIX") or sys.pycache_prefix
    if digits := extra.get("int_max_str_digits") or env.get("INTMAXSTRDIGITS"):
        sys.set_int_max_str_digits(int(digits))
    if "tracemalloc" in extra:
        __import__("tracemalloc").start()
    if extra.keys() & {"dev", "faulthandler"}:
        __import__("faulthandler").enable(2)
    if "dev" in extra:
        os.environ.setdefault("PYTHONASYNCIODEBUG", "1")

    sys.warnoptions[:] = [
        *["default"] * ("dev" in extra),
        *filter(None, env.get("WARNINGS", "").split(",")),
        *options.get("W", []),
        *[f"{'error' if len(options.get('b', [])) > 1 else 'default'}::BytesWarning"] * ("b" in options),
    ]
    warnings._processoptions(sys.warnoptions)
    options["encoding"] = env.get("IOENCODING", "").split(":")
    return [os.path.abspath(path) for path in env["PATH"].split(":")] if "PATH" in env else []
