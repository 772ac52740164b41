"""Prints what setup.cfg and setup.py declare, as JSON in the shape of pyproject.toml. It builds nothing."""

import configparser
import contextlib
import json
import os
import runpy
import sys
import types


def lines(value):
    found = value.splitlines() if isinstance(value, str) else value or []
    return [line.strip() for line in found if line.strip() and not line.strip().startswith("#")]


def pairs(value):
    return {name.strip(): rest.strip() for name, _, rest in (line.partition("=") for line in lines(value))}


config = configparser.ConfigParser(interpolation=None)
config.optionxform = str
config.read("setup.cfg", encoding="utf-8-sig")
sections = {name: dict(config[name]) for name in config.sections()}
given = {
    **sections.get("metadata", {}),
    **sections.get("options", {}),
    "extras_require": sections.get("options.extras_require", {}),
    "entry_points": sections.get("options.entry_points", {}),
}
given["package_dir"] = pairs(given.get("package_dir"))

if os.path.isfile("setup.py"):
    setuptools = types.ModuleType("setuptools")
    setuptools.setup = lambda **arguments: given.update(arguments)
    setuptools.find_packages = setuptools.find_namespace_packages = lambda *_, **__: []
    setuptools.__path__ = []
    sys.modules.update(dict.fromkeys(("setuptools", "distutils", "distutils.core"), setuptools))
    setuptools.Command = object
    sys.argv = ["setup.py", "develop"]
    with contextlib.redirect_stdout(sys.stderr):
        runpy.run_path("setup.py", run_name="__main__")

kind, _, source = (part.strip() for part in str(given.get("version", "")).partition(":"))
project = {
    "name": given.get("name"),
    "version": None if source else kind,
    "requires-python": given.get("python_requires"),
    "dependencies": lines(given.get("install_requires")),
    "optional-dependencies": {name: lines(needs) for name, needs in given["extras_require"].items()},
    "entry-points": {group: pairs(entries) for group, entries in given["entry_points"].items()},
}
project["scripts"] = project["entry-points"].get("console_scripts")
tool = {"package-dir": given["package_dir"], "dynamic": {"version": {kind: source}} if source else {}}
json.dump({"project": {key: value for key, value in project.items() if value}, "tool": {"setuptools": tool}}, sys.stdout)
