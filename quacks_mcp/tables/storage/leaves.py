"""Rows whose page is sound, though a page on the way to it is not. See https://sqlite.org/fileformat2.html

A table's inner pages are made as it grows, so a file that is cut short can lose the way to its oldest rows.
"""

import sqlite3
from pathlib import Path
from typing import Any

from quacks_mcp.tables.storage.database import PAGE, is_damage

_TABLE_LEAF = b"\x0d"  # such a page's first byte
GAME = "name, owner, created, over, revision, size, checksum, snapshot"
CALL = "revision, seat, step, undone, checksum, request, entries, result, before"


def readable(db: sqlite3.Connection, query: str, *values: object) -> list[Any]:
    """As many rows as can be read."""
    rows = []
    try:
        for row in db.execute(query, values):
            rows.append(row)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    return rows


def gather(db: sqlite3.Connection) -> None:
    """Fill `loose_games` and `loose_calls`, by reading each leaf as a table. Only for a scratch copy."""
    readable(db, "PRAGMA wal_checkpoint")
    with Path(db.execute("PRAGMA database_list").fetchone()[2]).open("rb") as file:
        pages = enumerate(iter(lambda: file.read(PAGE), b""), 1)
        leaves = [number for number, page in pages if page.startswith(_TABLE_LEAF)]
    db.execute("PRAGMA synchronous=OFF")
    db.execute("PRAGMA temp.synchronous=OFF")
    db.execute(f"CREATE TEMP TABLE loose_games (id, {GAME}, PRIMARY KEY (id, revision))")
    db.execute(f"CREATE TEMP TABLE loose_calls (game, {CALL}, PRIMARY KEY (game, revision))")
    schema = f"CREATE TABLE leaf (game, {CALL})"  # the widest
    readable(db, "INSERT INTO main.sqlite_master VALUES ('table', 'leaf', 'leaf', 1, ?)", schema)
    for number in leaves:
        readable(db, "UPDATE main.sqlite_master SET rootpage = ? WHERE name = 'leaf'", number)
        db.execute("PRAGMA writable_schema=RESET")
        db.execute("PRAGMA writable_schema=ON")
        for (id_,) in readable(db, "SELECT rowid FROM leaf"):  # one by one: a long row may have lost its end
            for row in readable(db, "SELECT * FROM leaf WHERE rowid = ?", id_):
                _keep(db, id_, row)


def _keep(db: sqlite3.Connection, id_: int, row: tuple[Any, ...]) -> None:
    if row[0] is None:  # as a game's own id is stored
        db.execute(f"INSERT OR IGNORE INTO loose_games VALUES (?{', ?' * 8})", (id_, *row[1:9]))
    elif row[8] is not None:
        # A freed page may hold an older copy, from before the call was undone.
        clash = "REPLACE" if row[4] else "IGNORE"
        db.execute(f"INSERT OR {clash} INTO loose_calls VALUES (?{', ?' * 9})", row)
