"""Puts on the path what the chat has set up, the project's virtual environment, and the wheels that were downloaded."""

import importlib
import io
import os
import re
import site
import sys
import types
import warnings
import zipfile

from . import system

DOWNLOADED = "/lib/python3.14/site-packages"
#: For those downloads that stand in for a package of the virtual environment.
PREFERRED = "/lib/python3.14/preferred-packages"


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def names_in(directory):
    return sorted(os.listdir(directory)) if os.path.isdir(directory) else []


def text_of(path):
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()


class WheelFile(io.RawIOBase):
    def __init__(self, wheel):
        self.wheel, self.position = wheel, 0

    def readable(self):
        return True

    seekable = readable

    def seek(self, offset, whence=0):
        self.position = max(0, offset + (0, self.position, self.wheel["size"])[whence])
        return self.position

    def readinto(self, buffer):
        data = system.bridge.readWheel(self.wheel["index"], self.position, self.position + len(buffer)).to_bytes()
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


class Wheels:
    """Unpacks a downloaded package, with what it needs, when it is first imported."""

    def __init__(self, wheels):
        self.packed = {wheel["name"]: wheel for wheel in wheels}
        self.undescribed = dict(self.packed)

    def extract(self, wheel, pattern):
        with zipfile.ZipFile(io.BufferedReader(WheelFile(wheel), 1 << 20)) as archive:
            for member in archive.infolist():
                member.filename = re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", member.filename)
                if member.filename and re.match(pattern, member.filename):
                    archive.extract(member, wheel["target"])
        sys.path_importer_cache.pop(wheel["target"], None)

    def unpack(self, name):
        if wheel := self.packed.pop(name, None):
            self.undescribed.pop(name, None)
            self.extract(wheel, "")
            for needed in wheel["depends"]:
                self.unpack(needed)

    def find_spec(self, module, path=None, target=None):
        for name in [name for name, wheel in self.packed.items() if module in wheel["imports"]]:
            self.unpack(name)

    def find_distributions(self, context=None):
        """Leaves the finding to Python, which needs only the metadata for it."""
        if self.undescribed:
            while self.undescribed:
                self.extract(self.undescribed.popitem()[1], r"[^/]+\.dist-info/")
            importlib.invalidate_caches()
        return ()


def relocator(venv, mounts):
    """Turns a path of the user's machine into the one that it has here."""

    def parts(path):
        return [part for part in re.split(r"[\\/]+", path) if part]

    here, there = parts(venv["root"]), parts(venv.get("origin") or "")
    above = there[: 1 - len(here)] if len(there) >= len(here) > 1 else None

    def relocate(path):
        given = parts(path)
        if above and given[: len(above)] == above:
            return "/" + "/".join([here[0], *given[len(above) :]])
        for at in range(len(given)):
            moved = "/" + "/".join(given[at:])
            if f"/{given[at]}" in mounts and (os.path.exists(moved) or os.path.exists(f"{moved}.py")):
                return moved
        return path

    return relocate


def load_editable_finder(path, relocate):
    """A build tool has written the project's absolute paths into this module."""
    literal = r"""(['"])((?:/|[A-Za-z]:\\\\).+?)\1"""
    module = types.ModuleType(os.path.basename(path).removesuffix(".py"))
    sys.modules[module.__name__] = module
    exec(compile(re.sub(literal, lambda found: repr(relocate(found[2])), text_of(path)), path, "exec"), vars(module))


def add_site(directory, relocate):
    """As `site.addsitedir`, for `.pth` files that were written on another machine."""
    sys.path.append(directory)
    for name in names_in(directory):
        if not name.endswith(".pth") or name.startswith("."):
            continue
        for line in text_of(f"{directory}/{name}").splitlines():
            try:
                if line.startswith(("import ", "import\t")):
                    module = re.match(r"import\s+(\w+)", line)[1]
                    if module.startswith(("__editable__", "_editable_impl_")):
                        load_editable_finder(f"{directory}/{module}.py", relocate)
                    # Such lines look for `sitedir` in the frame that runs them.
                    sitedir = directory  # noqa: F841
                    exec(line)
                elif line.strip() and not line.startswith("#"):
                    is_absolute = re.match(r"/|[A-Za-z]:[\\/]", line)
                    path = relocate(line.rstrip()) if is_absolute else os.path.normpath(f"{directory}/{line.rstrip()}")
                    if os.path.exists(path) and path not in sys.path:
                        sys.path.append(path)
            except Exception as error:
                warnings.warn(f"{directory}/{name} was skipped: {error!r}")
                break


def set_up(settings):
    venv, chat_site = settings.get("venv"), settings["chatSite"]
    infos = {
        normal(name.partition("-")[0]): f"{venv['site']}/{name}"
        for name in (names_in(venv["site"]) if venv and settings["wheels"] else [])
        if name.endswith(".dist-info")
    }
    chosen = names_in(f"{chat_site}/chosen")
    wheels = []
    for index, wheel in enumerate(settings["wheels"]):
        info = infos.get(wheel["name"])
        is_native = info and os.path.isfile(f"{info}/WHEEL") and "-none-any" not in text_of(f"{info}/WHEEL")
        if not info or is_native or wheel["name"] in chosen:
            wheels.append({**wheel, "index": index, "target": PREFERRED if info else DOWNLOADED})
    if wheels:
        sys.meta_path.insert(0, Wheels(wheels))

    sys.path.remove(DOWNLOADED)
    if os.path.isdir(chat_site):
        add_site(chat_site, str)
    if any(wheel["target"] == PREFERRED for wheel in wheels):
        sys.path.append(PREFERRED)
    if venv:
        sys.prefix = sys.exec_prefix = venv["root"]
        site.getsitepackages = lambda prefixes=None: [venv["site"]]
        add_site(venv["site"], relocator(venv, [mount["path"] for mount in settings["mounts"]]))
    sys.path.append(DOWNLOADED)
