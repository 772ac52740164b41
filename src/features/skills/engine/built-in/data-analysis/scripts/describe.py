"""Prints what each column of a data file holds."""
import argparse, statistics
from collections import Counter
from table import load

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file")
parser.add_argument("--sheet")
parser.add_argument("--encoding")
parser.add_argument("--totals", choices=["keep", "drop"])
args = parser.parse_args()

columns, rows = load(args.file, args.sheet, args.encoding, args.totals)
print(f"{len(rows)} rows, {len(columns)} columns, {len(rows) - len({tuple(row.values()) for row in rows})} repeated rows")
for name in columns:
    values = [row[name] for row in rows if row[name] is not None]
    if not values:
        facts = "empty"
    elif type(values[0]) is float:
        measures = {"min": min, "median": statistics.median, "mean": statistics.fmean, "max": max, "sum": sum}
        facts = "number, " + ", ".join(f"{label} {measure(values):.12g}" for label, measure in measures.items())
    else:
        counts = Counter(values)
        common = ", ".join(f"{value[:40]} ({count})" for value, count in counts.most_common(5))
        facts = f"text, {len(counts)} distinct, from {min(values)[:40]} to {max(values)[:40]}, most often {common}"
    print(f"- {name}: {facts}; {len(rows) - len(values)} missing")
