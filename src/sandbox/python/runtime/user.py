"""The one user that there is. It is not root, since permissions hold for it."""

import collections
import os
import sys
import types

from .system import call

#: emscripten.ts gives each file the same number.
ID = 1000
NAME = "user"


def database(name, prefix, fields, values):
    """A `pwd` or `grp` module, which this Python was built without."""
    Entry = collections.namedtuple(f"struct_{name}", [f"{prefix}_{field}" for field in fields.split()])

    def find(key):
        if key not in (ID, NAME):
            raise KeyError(f"not found: {key!r}")
        return Entry(*values())

    module = sys.modules[name] = types.ModuleType(name)
    for ending in ("nam", "uid" if name == "pwd" else "gid"):
        setattr(module, f"get{prefix}{ending}", find)
    setattr(module, f"get{prefix}all", lambda: [find(ID)])


def install():
    os.getuid = os.geteuid = os.getgid = os.getegid = lambda: ID
    os.getgroups = lambda: [ID]
    os.umask = lambda mask, /: call("umask", mask & 0o777)
    home = lambda: os.environ.get("HOME", "/tmp")  # noqa: E731
    database("pwd", "pw", "name passwd uid gid gecos dir shell", lambda: (NAME, "x", ID, ID, "", home(), "/bin/bash"))
    database("grp", "gr", "name passwd gid mem", lambda: (NAME, "x", ID, []))
