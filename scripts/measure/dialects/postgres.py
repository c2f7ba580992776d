"""A real PostgreSQL: the server that ASSAY_TEST_POSTGRES names, which scripts/postgres.sh starts. It needs psycopg."""

import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from .data import TABLES, TYPES, rows_of
from .engines import Rows


class Database:
    def __init__(self, url: str) -> None:
        import psycopg  # imported late, so that the other engines need no driver
        from psycopg.types.string import TextLoader

        self.url = url
        self.refusal = psycopg.DatabaseError
        self.connection = psycopg.connect(url, autocommit=True, client_encoding="utf8")
        for name in ("interval", "json", "jsonb"):  # Python's timedelta has no months
            self.connection.adapters.register_loader(name, TextLoader)
        self.version = f"PostgreSQL {self.connection.info.parameter_status('server_version')}"

    def execute(self, statements: str) -> None:
        self.connection.execute(statements)

    def run(self, sql: str) -> Rows | str:
        """Gives the rows as assay's JSON spells them, or the server's complaint."""
        try:
            cursor = self.connection.execute(sql)
            types = [column.type_display for column in cursor.description or []]
            return [[plain(cell, kind) for cell, kind in zip(row, types, strict=True)] for row in cursor.fetchall()]
        except self.refusal as error:
            return str(error).partition("\n")[0]


def plain(value: Any, kind: str) -> Any:
    if isinstance(value, list):
        return [plain(item, kind.removesuffix("[]")) for item in value]
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, (date, time)):
        whole, point, rest = value.isoformat().partition(".")
        return whole + point + rest[:6].rstrip("0") + rest[6:]
    if value is not None and kind == "interval":
        return re.sub(r"(-1 [a-z]+)s", r"\1", value.replace("mon", "month").replace("+", ""))
    if value is not None and kind in ("json", "jsonb"):
        return json.dumps(json.loads(value), separators=(",", ":"), ensure_ascii=False)
    return value if value is None or isinstance(value, (int, float)) else str(value)


@contextmanager
def database(statements: str) -> Iterator[Database]:
    """Makes a database of its own for some statements, and drops it afterwards."""
    if "ASSAY_TEST_POSTGRES" not in os.environ:
        raise SystemExit("There is no PostgreSQL: source scripts/postgres.sh and run start_postgres first.")
    server = Database(os.environ["ASSAY_TEST_POSTGRES"])
    name = "differential_" + uuid.uuid4().hex
    server.execute(f"CREATE DATABASE {name} TEMPLATE template0 LOCALE 'C.UTF-8'")  # in plain C, é has no capital
    try:
        made = Database(urlsplit(server.url)._replace(path="/" + name).geturl())
        made.execute(statements)
        made.execute("RESET ALL; SET default_transaction_read_only = on")  # a dump may empty the search path
        yield made
    finally:
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def shop() -> str:
    """The statements that make the generator's tables."""
    statements = []
    for table, columns in TABLES.items():
        declared = ", ".join(f"{name} {TYPES['postgres'][kind]}" for name, kind in columns.items())
        values = ", ".join(f"({', '.join('NULL' if v is None else repr(v) for v in row)})" for row in rows_of(table))
        statements += [f"CREATE TABLE {table} ({declared}, PRIMARY KEY (id))", f"INSERT INTO {table} VALUES {values}"]
    return ";".join(statements)
