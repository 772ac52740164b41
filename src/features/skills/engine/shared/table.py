"""Loads a CSV, TSV, JSON or XLSX file as rows, with the standard library alone."""
import codecs, csv, datetime, io, json, re, unicodedata, zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

NUMBER = re.compile(r"[-+]?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,14})?(\.\d+)?([eE][-+]?\d{1,2})?")
COMMA_NUMBER = re.compile(r"[-+]?(\d{1,3}(\.\d{3})+|\d+)(,\d+)?")
DAY = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?")
SHORT_DAY = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
GAPS = {"", "-", "na", "n/a", "null", "nan", "—", "–"}
TOTAL = r"(?:(?:grand |sub-?)?totals?|totaal|totale|sum|summe|gesamt|合计|总计|小计|汇总|合計|總計|小計)"


def read_csv(text):
    # Excel's own way to name the separator.
    named = re.match(r"sep=(.)\n", text, re.I)
    text = text[named.end():] if named else text

    def split(separator):
        return list(csv.reader(io.StringIO(text, newline=None), delimiter=separator))

    def evenness(separator):
        widths = Counter(len(row) for row in split(separator)[:50] if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, separator == ","))

    return split(named[1] if named else max("\t;,|", key=evenness))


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


def bare(cell):
    """Without currency and spaces, and with the minus in front: accountants write (200) and 200- for -200."""
    text = re.sub(r"[$€£¥₹%\s]", "", unicodedata.normalize("NFKC", cell)).replace("−", "-")
    return re.sub(r"^\((.+)\)$|^(.+)-$", lambda found: "-" + (found[1] or found[2]), text)


def is_number(text, pattern):
    return re.match(r"[-+]?\.?\d", text) and not re.match(r"0\d|\d{16}", text) and pattern.fullmatch(text)


def is_gap(cell):
    return cell is None or str(cell).strip(" $€£¥").lower() in GAPS


def as_days(texts):
    """A column of dates such as 31/01/2024 or 5 Mar 2024, if all of it can be read in just one way."""
    readings = set()
    for pattern in ("%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y"):
        try:
            readings.add(tuple(None if is_gap(text) else str(datetime.datetime.strptime(re.sub(r"[-/., ]+", " ", text), pattern).date()) for text in texts))
        except ValueError:
            continue
    return list(readings.pop()) if len(readings) == 1 else None


def typed(cells):
    """A column is numbers only if all of it is, so that an id such as 007 stays text."""
    texts = [bare(cell) for cell in cells if type(cell) is str and not is_gap(cell)]
    if all(type(cell) in (str, int, float, type(None)) for cell in cells):
        for pattern, group, point in ((NUMBER, ",", "."), (COMMA_NUMBER, ".", ",")):
            if all(is_number(text, pattern) for text in texts):
                return [None if is_gap(cell) else float(bare(cell).replace(group, "").replace(point, ".") if type(cell) is str else cell) for cell in cells]

    texts = [None if cell is None else str(cell).strip() or None for cell in cells]
    return as_days(texts) or [text and (DAY.fullmatch(text) and "{}-{:0>2}-{:0>2}".format(*DAY.fullmatch(text).groups()) or text) for text in texts]


def doubts(name, cells, values):
    """What a user would not expect of the way that a column was read."""
    texts = {cell: bare(cell) for cell in cells if type(cell) is str and not is_gap(cell)}
    if any(type(value) is float for value in values):
        marked = [cell for cell, text in texts.items() if re.search("[.,]", text)]
        if marked and all(is_number(text, NUMBER) and is_number(text, COMMA_NUMBER) for text in texts.values()):
            yield f"In {name}, {marked[0].strip()} was read as {values[cells.index(marked[0])]:.12g}. With a decimal comma it would be another number."
        return
    for value in values:
        if value and SHORT_DAY.fullmatch(value):
            yield f"{name} was read as text: {value} could have the day or the month first. Ask before sorting by it."
            return
    odd = [cell for cell in cells if type(cell) is str and not is_gap(cell) and not any(is_number(texts[cell], one) for one in (NUMBER, COMMA_NUMBER))]
    if odd and len(odd) * 2 < sum(not is_gap(cell) for cell in cells):
        yield f"{name} was read as text, because {odd[0]!r} is not a number."


def totals_in(rows, drop_named):
    """The rows that add others up. A name alone proves nothing, since Total is also a company."""
    def names(pattern):
        return [[type(cell) is str and bool(re.search(pattern, cell.strip(), re.I)) for cell in row] for row in rows]

    named, mentioned = names(rf"^{TOTAL}\s*[:：]?$"), names(rf"(?<![a-z]){TOTAL}(?![a-z])")
    columns = [typed([None if marks[at] else row[at] for row, marks in zip(rows, mentioned)]) for at in range(len(rows[0]))]
    numbers = [column for column in columns if any(type(cell) is float for cell in column)]
    labels = [column for column in columns if not any(column is one for one in numbers)]
    found, since = set(), 0
    for at in range(len(rows)):
        is_unlabelled_end = at == len(rows) - 1 > 1 and labels and all(column[at] is None for column in labels)
        if not any(mentioned[at]) and not is_unlabelled_end:
            continue
        # It adds up the rows since the last total, or all that came before, or all of the table.
        spans = (range(since, at), range(at), range(len(rows)))
        sums = [(column[at], sum(column[row] or 0 for row in span if row != at and row not in found)) for column in numbers if column[at] for span in spans]
        slack = 0.005 if any(named[at]) else 1e-9
        if any(abs(given - total) <= abs(total) * slack for given, total in sums) or (any(named[at]) and (drop_named or not sums)):
            found.add(at)
            since = at + 1
        elif any(named[at]):
            raise ValueError(f"the row {rows[at]} is called a total, but is not the sum of the others. Say with totals=keep or totals=drop what it is")
    return found


def load(path, sheet=None, encoding=None, totals=None):
    """Returns the column names, and a dict for each row. Empty rows, titles above the header and totals are left out.

    It prints what it left out or was unsure of. totals="keep" keeps every row, and "drop" drops all that are named a total.
    """
    ending = Path(path).suffix.lower()
    try:
        if ending == ".xlsx":
            rows = read_xlsx(path, sheet)
        else:
            with open(path, "rb") as file:
                is_utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            encoding = "utf-16" if is_utf16 else encoding or "utf-8"
            rows = (read_json if ending == ".json" else read_csv)(Path(path).read_text(encoding).removeprefix("\ufeff"))
    except UnicodeError:
        raise SystemExit(f"{path} is not {encoding} text. Name its encoding, such as gbk or cp1252.")
    except (OSError, ValueError, KeyError, csv.Error, zipfile.BadZipFile) as error:
        raise SystemExit(f"{path} cannot be read: {error}")

    def filled(row):
        return sum(cell is not None and str(cell).strip(" \t\r\n\xa0$€£¥") != "" for cell in row)

    rows = [row for row in rows if filled(row)]
    rows = rows[next((index for index, row in enumerate(rows) if filled(row) > 1), 0):]
    if len(rows) < 2:
        raise SystemExit(f"{path} has no rows below a header.")
    width = max(map(len, rows))
    header, *rows = [row + [None] * (width - len(row)) for row in rows]
    try:
        left_out = set() if totals == "keep" else totals_in(rows, totals == "drop")
    except ValueError as error:
        raise SystemExit(f"In {path}, {error}.")
    if left_out:
        print(f"Left out {len(left_out)} totals row(s), the last being {[cell for cell in rows[max(left_out)] if not is_gap(cell)]}.")
    columns = {}
    for index, head in enumerate(header):
        cells = [row[index] for at, row in enumerate(rows) if at not in left_out]
        name = f"{head:g}" if type(head) is float else str(head or "").strip()
        if name or filled(cells):
            name = name if name and name not in columns else f"{name or 'column'} {index + 1}"
            columns[name] = typed(cells)
            for doubt in doubts(name, cells, columns[name]):
                print(doubt)
    return list(columns), [dict(zip(columns, row)) for row in zip(*columns.values())]
