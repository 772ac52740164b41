"""Bytecode that is never stale, and the real cause when a module cannot be loaded."""

import functools
import importlib.machinery
import os
import re
import sys
import zipimport
import zlib

from . import packages, system

#: The top-level names that were looked for in vain.
missed = set()


def native_code(name):
    return ModuleNotFoundError(
        f"{name} is native code for your machine, which a browser cannot load. "
        "`pip install` its package to get a build for the browser, if there is one.",
        name=name,
    )


class NativeCode:
    """The last finder. A package that can do without its native part catches the error, and does."""

    def find_spec(self, name, path=None, target=None):
        start = name.rpartition(".")[2] + "."
        for directory in path or sys.path:
            # The finder that has just failed has listed the directory.
            for entry in getattr(sys.path_importer_cache.get(directory), "_path_cache", ()):
                if entry.startswith(start) and entry.endswith((".so", ".pyd")):
                    return importlib.machinery.ModuleSpec(name, self)
        missed.add(name)

    def create_module(self, spec):
        raise native_code(spec.name)

    exec_module = create_module


def source_stats(self, path):
    """A draft's files have no dates, so bytecode is checked against the source's checksum instead."""
    source = self.get_data(path)
    return {"mtime": zlib.crc32(source), "size": len(source)}


def share_bytecode(Loader):
    """An installed package's bytecode also goes into the kernel's table, which is read without a call."""
    read, write = Loader.get_data, Loader.set_data

    def is_shared(self, path):
        is_cache = str(path).startswith(f"{sys.pycache_prefix}/")
        return is_cache and "/site-packages/" in str(path) and not str(self.path).startswith(packages.DOWNLOADED)

    def get_data(self, path):
        if not is_shared(self, path):
            return read(self, path)
        if known := system.bridge.recall(self.path, path):
            return known.to_bytes()
        data = read(self, path)
        # The table keeps what it is given first, and outdated bytecode there would be compiled anew in every run.
        if data[8:12] == zlib.crc32(read(self, self.path)).to_bytes(4, "little"):
            system.bridge.remember(self.path, path, data)
        return data

    def set_data(self, path, data, **options):
        write(self, path, data, **options)
        if is_shared(self, path):
            system.bridge.remember(self.path, path, data)

    Loader.get_data, Loader.set_data = get_data, set_data


def install():
    Extensions = importlib.machinery.ExtensionFileLoader
    load = Extensions.create_module

    def create_module(self, spec):
        with open(spec.origin, "rb") as file:
            if file.read(4) != b"\0asm":
                raise native_code(spec.name)
        return load(self, spec)

    Extensions.create_module = create_module
    importlib.machinery.SourceFileLoader.path_stats = source_stats
    share_bytecode(importlib.machinery.SourceFileLoader)
    # The standard library comes as source in a ZIP file, and each import from there compiles it twice.
    zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
    sys.meta_path.append(NativeCode())


def unshadow(directories):
    """The snapshot has imported much that a new Python has not. A project's module of the same name comes first."""
    for directory in filter(os.path.isdir, directories):
        for entry in os.listdir(directory):
            name = entry.removesuffix(".py")
            origin = getattr(getattr(sys.modules.get(name), "__spec__", None), "origin", None) or ""
            is_module = name != entry or (origin and os.path.isfile(f"{directory}/{entry}/__init__.py"))
            if is_module and ".zip/" in origin and name != "encodings":
                for loaded in [one for one in sys.modules if one.partition(".")[0] == name]:
                    del sys.modules[loaded]


def advice_on(error):
    """What to do about a module that was not found. A test runner catches that error, and only exits."""
    in_source = [name for name in missed if os.path.isfile(f"src/{name}/__init__.py") or os.path.isfile(f"src/{name}.py")]
    if in_source:
        return [f"{name} is in src/, which is not on the path. Run `pip install -e .`, or set PYTHONPATH=src." for name in in_source]
    found = isinstance(error, (ImportError, SystemExit)) and re.search(r"No module named '?(\w+)", str(error))
    if not found:
        return []
    if found[1] in ("venv", "ensurepip"):
        return ["The sandbox cannot make a virtual environment, and `pip install` needs none here."]
    if found[1] in sys.stdlib_module_names:
        return [f"Python for the browser is built without {found[1]}."]
    return ["To get a package, run `pip install <name>` with run_command."]
