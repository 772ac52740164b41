"""The `sqlite3` command: the common options and dot commands of SQLite's own shell."""

import csv
import json
import shlex
import sqlite3
import sys

MODES = ("list", "csv", "tabs", "json", "line", "column", "table", "box", "markdown")
style = {"mode": "list", "header": False, "separator": "|"}


def show(names, rows):
    mode = style["mode"]
    texts = [["" if value is None else str(value) for value in row] for row in rows]
    if mode == "json":
        print(json.dumps([dict(zip(names, row)) for row in rows], ensure_ascii=False, default=bytes.hex))
    elif mode == "line":
        print("\n\n".join("\n".join(f"{name} = {text}" for name, text in zip(names, row)) for row in texts))
    elif mode in ("column", "table", "box", "markdown"):
        widths = [max(map(len, column)) for column in zip(names, *texts)]
        for row in [names, ["-" * width for width in widths], *texts]:
            print("| " + " | ".join(text.ljust(width) for text, width in zip(row, widths)) + " |")
    else:
        lines = [names, *texts] if style["header"] else texts
        if mode == "csv":
            csv.writer(sys.stdout, lineterminator="\n").writerows(lines)
        else:
            for row in lines:
                print(("\t" if mode == "tabs" else style["separator"]).join(row))


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def import_rows(db, words):
    skip = 0
    if "--skip" in words:
        skip = int(words.pop(words.index("--skip") + 1))
    path, table = [word for word in words if not word.startswith("--")]
    mode = "csv" if "--csv" in words else style["mode"]
    separator = {"csv": ",", "tabs": "\t"}.get(mode, style["separator"])
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.reader(file, delimiter=separator) if row][skip:]
    if not db.execute("select 1 from sqlite_master where name = ?", [table]).fetchone():
        db.execute(f"create table {quoted(table)} ({', '.join(quoted(name) + ' text' for name in rows.pop(0))})")
    if rows:
        db.execute("savepoint import")
        db.executemany(f"insert into {quoted(table)} values ({', '.join('?' * len(rows[0]))})", rows)
        db.execute("release import")


def dot_command(db, line):
    name, *words = shlex.split(line)
    if name == ".tables":
        for (table,) in db.execute("select name from sqlite_master where type in ('table', 'view') order by 1"):
            print(table)
    elif name == ".schema":
        for (sql,) in db.execute("select sql from sqlite_master where sql not null and tbl_name like ?", words or "%"):
            print(sql + ";")
    elif name == ".dump":
        print("\n".join(db.iterdump()))
    elif name == ".mode" and words[0] in MODES:
        style["mode"] = words[0]
    elif name in (".header", ".headers"):
        style["header"] = words[0] == "on"
    elif name == ".separator":
        style["separator"] = words[0]
    elif name == ".import":
        import_rows(db, words)
    elif name == ".read":
        with open(words[0], encoding="utf-8-sig") as file:
            run(db, file.read())
    elif name in (".quit", ".exit"):
        sys.exit()
    else:
        sys.exit(f"{line} is not supported. These are: .tables .schema .dump .mode .headers .separator .import .read")


def execute(db, sql):
    cursor = db.execute(sql)
    if rows := cursor.fetchall():
        show([column[0] for column in cursor.description], rows)


def run(db, script):
    pending = ""
    for line in script.splitlines(True):
        if not pending.strip() and line.lstrip().startswith("."):
            dot_command(db, line.strip())
            continue
        *ended, rest = line.split(";")
        for part in ended:
            pending += part + ";"
            if sqlite3.complete_statement(pending):
                execute(db, pending)
                pending = ""
        pending += rest
        if pending.lstrip().startswith("--"):
            pending = ""
    execute(db, pending)


def main(args):
    operands, first = [], []
    while args:
        arg = args.pop(0)
        option = arg.lstrip("-") if arg.startswith("-") and " " not in arg else None
        if option is None:
            operands.append(arg)
        elif option in MODES:
            style["mode"] = option
        elif option in ("header", "noheader"):
            style["header"] = option == "header"
        elif option == "separator":
            style["separator"] = args.pop(0)
        elif option == "cmd":
            first.append(args.pop(0))
        elif option == "version":
            return print(sqlite3.sqlite_version)
        elif option not in ("batch", "bail", "readonly"):
            sys.exit(f"sqlite3: {arg} is not supported here.")
    db = sqlite3.connect(operands[0] if operands else ":memory:", isolation_level=None)
    try:
        for script in first + (operands[1:] or [sys.stdin.read()]):
            run(db, script)
    except (sqlite3.Error, OSError, UnicodeError) as error:
        sys.exit(f"Error: {error}")
    finally:
        db.close()


main(sys.argv[1:])
