"""Packs files and directories into a ZIP file."""
import argparse, os, zipfile
from fnmatch import fnmatch

CLUTTER = [".git", "node_modules", "__pycache__", ".venv", ".DS_Store"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("archive")
parser.add_argument("paths", nargs="+")
parser.add_argument("--exclude", nargs="+", action="extend", default=[])
args = parser.parse_args()

left_out = []


def files_in(path):
    if any(fnmatch(name, pattern) for name in (os.path.basename(path), os.path.relpath(path)) for pattern in CLUTTER + args.exclude):
        left_out.append(os.path.relpath(path))
    elif os.path.isdir(path):
        for name in sorted(os.listdir(path)):
            yield from files_in(os.path.join(path, name))
    elif not os.path.exists(path):
        raise SystemExit(f"{path} does not exist.")
    elif path != os.path.abspath(args.archive):
        yield path


roots = [os.path.abspath(path) for path in args.paths]
files = sorted({file for root in roots for file in files_in(root)})
if not files:
    raise SystemExit("There is nothing to pack.")
base = os.path.commonpath([os.getcwd(), *roots])
with zipfile.ZipFile(args.archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
    for file in files:
        archive.write(file, os.path.relpath(file, base))
with zipfile.ZipFile(args.archive) as archive:
    if archive.testzip():
        raise SystemExit("The archive is damaged.")
print(f"Packed {len(files)} files into {args.archive} ({os.path.getsize(args.archive)} bytes). Left out: {', '.join(left_out[:20]) or 'nothing'}")
