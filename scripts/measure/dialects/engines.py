"""The real engines, each holding the shop. A query gives its rows, or the engine's complaint as text."""

import sqlite3
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from ..spark import spark_builder
from .data import TABLES, TYPES, rows_of

Rows = list[list[Any]]


class SQLite:
    def __init__(self, folder: Path) -> None:
        self.version = f"SQLite {sqlite3.sqlite_version}"
        path = folder / "data/shop.sqlite"
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        self.db = sqlite3.connect(path)
        for table, columns in TABLES.items():
            declared = ", ".join(f"{name} {TYPES['sqlite'][kind]}" for name, kind in columns.items())
            self.db.execute(f"CREATE TABLE {table} ({declared})")
            self.db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows_of(table))
        self.db.commit()

    def run(self, sql: str) -> Rows | str:
        try:
            return [list(row) for row in self.db.execute(sql)]
        except sqlite3.Error as error:
            return str(error)


def start_spark(warehouse: Path) -> Any:
    settings = {
        "sql.ansi.enabled": "true",
        "sql.adaptive.enabled": "false",
        "sql.codegen.wholeStage": "false",
        "sql.codegen.factoryMode": "NO_CODEGEN",  # compiling takes longer than these queries
    }
    return spark_builder(warehouse, settings).getOrCreate()


class Spark:
    def __init__(self, folder: Path) -> None:
        self.spark = start_spark(folder / "warehouse")
        self.version = f"Spark {self.spark.version}"
        (folder / "data").mkdir(exist_ok=True)
        for table, columns in TABLES.items():
            values = ", ".join(f"({', '.join('NULL' if v is None else repr(v) for v in row)})" for row in rows_of(table))
            typed = ", ".join(f"CAST({name} AS {TYPES['databricks'][kind]}) AS {name}" for name, kind in columns.items())
            written = folder / "written" / table
            rows = self.spark.sql(f"SELECT {typed} FROM VALUES {values} t({', '.join(columns)})")
            rows.coalesce(1).write.parquet(str(written), mode="overwrite")
            path = next(written.glob("*.parquet")).rename(folder / f"data/{table}.parquet")
            self.spark.read.parquet(str(path)).createTempView(table)

    def run(self, sql: str) -> Rows | str:
        try:
            return [[plain(cell) for cell in row] for row in self.spark.sql(sql).collect()]
        except Exception as error:  # noqa: BLE001 - a failing query raises any of many Python and JVM classes
            return str(error).strip().partition("\n")[0]


def plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, date):
        return value.isoformat()
    return value if value is None or isinstance(value, (int, float)) else str(value)
