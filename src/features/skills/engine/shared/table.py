"""Loads a CSV, TSV, JSON or XLSX file as rows, with the standard library alone."""
import csv, datetime, io, json, re, zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

NUMBER = re.compile(r"[-+]?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,14})?(\.\d+)?([eE][-+]?\d{1,2})?")
COMMA_NUMBER = re.compile(r"[-+]?(\d{1,3}(\.\d{3})+|\d+)(,\d+)?")
DAY = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?")
GAPS = {"", "-", "na", "n/a", "null", "nan"}


def read_csv(text):
    def split(separator):
        return list(csv.reader(io.StringIO(text, newline=None), delimiter=separator))

    def evenness(separator):
        widths = Counter(len(row) for row in split(separator)[:50] if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, separator == ","))

    return split(max("\t;,|", key=evenness))


def read_json(text):
    data = json.loads(text)
    if isinstance(data, dict):
        data = next((value for value in data.values() if isinstance(value, list)), None)
    if not isinstance(data, list) or not all(isinstance(row, dict) for row in data):
        raise ValueError("the JSON must hold a list of objects")
    names = list({name: None for row in data for name in row})
    return [names] + [[row.get(name) for name in names] for row in data]


def read_xlsx(path, sheet):
    book = zipfile.ZipFile(path)

    def find(part, pattern):
        return ElementTree.fromstring(book.read(part)).findall(pattern) if part in book.namelist() else []

    def words(item):
        return "".join(t.text or "" for t in item.findall("{*}t") + item.findall("{*}r/{*}t"))

    sheets = {s.get("name"): next(v for k, v in s.items() if k.endswith("}id")) for s in find("xl/workbook.xml", ".//{*}sheet")}
    if sheet is not None and sheet not in sheets:
        raise ValueError(f"its sheets are {', '.join(sheets)}")
    targets = {r.get("Id"): r.get("Target") for r in find("xl/_rels/workbook.xml.rels", "*")}
    part = "xl/" + targets[sheets[sheet or next(iter(sheets))]].removeprefix("/xl/")
    strings = [words(item) for item in find("xl/sharedStrings.xml", "{*}si")]
    dated = {str(n) for n in [*range(14, 18), 22, *range(27, 32), 57, 58]}
    dated |= {f.get("numFmtId") for f in find("xl/styles.xml", "{*}numFmts/*") if re.search("[dy]", re.sub(r'"[^"]*"|\[.*?\]', "", f.get("formatCode").lower()))}
    styles = [style.get("numFmtId") for style in find("xl/styles.xml", "{*}cellXfs/*")] or ["0"]
    from_1904 = any(p.get("date1904") in ("1", "true") for p in find("xl/workbook.xml", "{*}workbookPr"))
    epoch = datetime.date(1904, 1, 1) if from_1904 else datetime.date(1899, 12, 30)

    def value(cell):
        kind, text = cell.get("t", "n"), cell.findtext("{*}v")
        if kind == "inlineStr":
            return words(cell.find("{*}is"))
        if not text or kind not in ("s", "n", "b"):
            return text
        if kind != "n":
            return strings[int(text)] if kind == "s" else text == "1"
        return str(epoch + datetime.timedelta(float(text))) if styles[int(cell.get("s", 0))] in dated else float(text)

    rows = []
    for row in find(part, "{*}sheetData/*"):
        rows.append([])
        for cell in row.findall("{*}c"):
            column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(cell.get("r", "").rstrip("0123456789"))))
            rows[-1] += [None] * (column - 1 - len(rows[-1])) + [value(cell)]
    return rows


def typed(cells):
    """A column is numbers only if all of it is, so that an id such as 007 stays text."""
    def bare(cell):
        return re.sub(r"[$€£¥￥%\s]", "", cell)

    gap = [cell is None or str(cell).strip().lower() in GAPS for cell in cells]
    texts = [bare(cell) for cell, is_gap in zip(cells, gap) if not is_gap and type(cell) is str]
    if all(type(cell) in (str, int, float, type(None)) for cell in cells):
        for pattern, group, point in ((NUMBER, ",", "."), (COMMA_NUMBER, ".", ",")):
            if all(re.match(r"[-+]?\.?\d", text) and not re.match(r"0\d|\d{16}", text) and pattern.fullmatch(text) for text in texts):
                return [None if is_gap else float(bare(cell).replace(group, "").replace(point, ".") if type(cell) is str else cell) for cell, is_gap in zip(cells, gap)]

    def text(cell):
        day = DAY.fullmatch(str(cell).strip())
        return "{}-{:0>2}-{:0>2}".format(*day.groups()) if day else str(cell).strip() or None

    return [None if cell is None else text(cell) for cell in cells]


def load(path, sheet=None, encoding="utf-8-sig"):
    """Returns the column names, and a dict for each row. Empty rows, and titles above the header, are left out."""
    ending = Path(path).suffix.lower()
    try:
        if ending == ".xlsx":
            rows = read_xlsx(path, sheet)
        else:
            rows = (read_json if ending == ".json" else read_csv)(Path(path).read_text(encoding))
    except UnicodeError:
        raise SystemExit(f"{path} is not {encoding} text. Name its encoding, such as gbk, cp1252 or utf-16.")
    except (OSError, ValueError, KeyError, csv.Error, zipfile.BadZipFile) as error:
        raise SystemExit(f"{path} cannot be read: {error}")

    def filled(row):
        return sum(cell is not None and str(cell).strip() != "" for cell in row)

    rows = [row for row in rows if filled(row)]
    rows = rows[next((index for index, row in enumerate(rows) if filled(row) > 1), 0):]
    if len(rows) < 2:
        raise SystemExit(f"{path} has no rows below a header.")
    columns = {}
    for index in range(max(map(len, rows))):
        head, *cells = [row[index] if index < len(row) else None for row in rows]
        name = f"{head:g}" if type(head) is float else str(head or "").strip()
        if name or filled(cells):
            columns[name if name and name not in columns else f"{name or 'column'} {index + 1}"] = typed(cells)
    return list(columns), [dict(zip(columns, row)) for row in zip(*columns.values())]
