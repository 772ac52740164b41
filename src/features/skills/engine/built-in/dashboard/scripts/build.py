"""Builds a self-contained HTML dashboard from a data file."""
import argparse, json, re
from pathlib import Path
from table import load

MAX_ROWS = 50_000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file")
parser.add_argument("output")
parser.add_argument("--title")
parser.add_argument("--value", nargs="+", default=[])
parser.add_argument("--by", nargs="+", default=[])
parser.add_argument("--sheet")
parser.add_argument("--encoding")
parser.add_argument("--totals", choices=["keep", "drop"])
args = parser.parse_args()

columns, rows = load(args.file, args.sheet, args.encoding, args.totals)
if len(rows) > MAX_ROWS:
    raise SystemExit(f"A dashboard holds {MAX_ROWS} rows. Sum the data up first.")
numbers = [name for name in columns if any(type(row[name]) is float for row in rows)]
for names, known, kind in ((args.value, numbers, "number column"), (args.by, columns, "column")):
    for name in set(names) - set(known):
        raise SystemExit(f"There is no {kind} {name}. There are: {', '.join(known)}")

values = args.value or [name for name in numbers if not re.search(r"(^|[\W_])(id|year|zip)$", name, re.I)][:4]
by = args.by or sorted((name for name in columns if name not in numbers), key=lambda name: len({row[name] for row in rows}))[:4]
data = {"title": args.title or Path(args.file).stem, "columns": columns, "values": values, "by": by, "rows": rows}
template = (Path(__file__).parent.parent / "assets/template.html").read_text("utf-8")
# With every < escaped, no value can end the script element.
Path(args.output).write_text(template.replace('"DATA"', json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")), "utf-8")
print(f"Wrote {args.output}: {len(rows)} rows, {', '.join(values) or 'counts'} by {', '.join(by) or 'nothing'}.")
