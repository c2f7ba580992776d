"""A catalog in SQLite, so that no label rests on assay, beside other data that the same firm could have had."""

import math
import sqlite3
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from random import Random
from typing import Any

from .data import CATALOGS, Tables
from .query import Query
from .sql import Style, render

Rows = list[tuple[Any, ...]]
OTHER_SIZES = (1, 0.3, 1, 0.1, 2, 1, 0.5, 2)
NOISE = 1e-9


def date_trunc(grain: str, day: str | None) -> str | None:
    return day and (f"{day[:7]}-01" if grain == "month" else f"{day[:5]}{(int(day[5:7]) - 1) // 3 * 3 + 1:02}-01")


def database(tables: Tables) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.create_function("date_trunc", 2, date_trunc)
    db.create_function("year", 1, lambda day: day and int(day[:4]))
    db.create_function("month", 1, lambda day: day and int(day[5:7]))
    db.create_function("quarter", 1, lambda day: day and (int(day[5:7]) + 2) // 3)
    for table, rows in tables.items():
        columns = [f"{column} INTEGER" if column.endswith("_id") else column for column in list(rows[0])[1:]]
        db.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {', '.join(columns)})")
        cells = [[str(cell) if isinstance(cell, date) else cell for cell in row.values()] for row in rows]
        db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", cells)
        for key in (column for column in rows[0] if column.endswith("_id")):
            db.execute(f"CREATE INDEX {table}_{key} ON {table} ({key})")
    return db


def is_close(one: object, other: object, tolerance: float = NOISE) -> bool:
    if isinstance(one, (int, float)) and isinstance(other, (int, float)):
        return math.isclose(one, other, rel_tol=tolerance)
    return one == other


def same(ones: Rows, others: Rows, in_order: bool = False, tolerance: float = NOISE) -> bool:
    if not in_order:
        ones, others = (sorted(rows, key=lambda row: [(cell is None, cell) for cell in row]) for rows in (ones, others))
    return len(ones) == len(others) and all(
        is_close(a, b, tolerance) for one, other in zip(ones, others, strict=True) for a, b in zip(one, other, strict=True))


@dataclass(frozen=True)
class Result:
    rows: Rows
    is_arbitrary: bool = False  # a tie at the LIMIT, or a NULL sort key, which engines place differently
    has_ties: bool = False


def result(db: sqlite3.Connection, query: Query) -> Result:
    """Sorts and cuts the rows here, to see the ties."""
    if not query.sort or query.constant:
        return Result(db.execute(render(query, Style(), "sqlite")).fetchall())
    rows = result(db, replace(query, measures=(*query.measures, query.sort), sort=None, limit=0)).rows
    if any(row[-1] is None for row in rows):
        return Result([], is_arbitrary=True)
    rows.sort(key=lambda row: row[-1], reverse=query.descending)
    ties = [at for at, (one, other) in enumerate(pairwise(rows), 1) if is_close(one[-1], other[-1])]
    kept = query.limit or len(rows)
    return Result([row[:-1] for row in rows[:kept]], kept in ties, any(at < kept for at in ties))


class Worlds:
    def __init__(self, catalog: str, seed: int) -> None:
        self.tables = CATALOGS[catalog](Random(f"{seed} {catalog}"), 1)
        self.real = database(self.tables)
        self.others = [database(CATALOGS[catalog](Random(f"{seed} {catalog} {at}"), size)) for at, size in enumerate(OTHER_SIZES)]

    def values(self, column: str, db: sqlite3.Connection | None = None) -> list[Any]:
        sql = f"SELECT DISTINCT {column} FROM {column.split('.')[0]} WHERE {column} IS NOT NULL ORDER BY 1"
        return [value for (value,) in (db or self.real).execute(sql)]

    def possible(self, column: str) -> list[Any]:
        """Values that the column could have, whether or not it does."""
        return self.values(column, self.others[0])
