"""Seeded, generated queries, in assay and in SQLite, Spark or PostgreSQL.

Spark needs pyspark 4.1 and Java 17. PostgreSQL needs psycopg, and the server that ASSAY_TEST_POSTGRES names.
"""

import argparse
import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from ..assay import Assay
from . import postgres
from .engines import Rows, Spark, SQLite
from .outcomes import CALLED_ERROR, DIFFERENT, Reply, Tally, asking, outcome_of, rows_in, same_rows
from .queries import Generator, Query


def compare(assay: Assay, dialect: str, seed: int, count: int) -> Tally:
    generator = Generator(dialect, seed)
    queries = [generator.query() for _ in range(count)]
    if dialect != "postgres":
        return tally_of(asking(assay, dialect), queries, real_results(assay.folder, dialect, queries))
    with postgres.database(postgres.shop()) as server:
        results = {query.sql: server.run(query.sql) for query in queries}
        print(f"Ran {len(results)} queries in {server.version}")
        return tally_of(asking(assay, dialect, source=server.url), queries, results)


def tally_of(assay: AbstractContextManager[Callable[[str], Reply]], queries: list[Query], results: dict[str, Rows | str]) -> Tally:
    tally = Tally()
    with assay as ask:
        for query in queries:
            want, reply = results[query.sql], ask(query.sql)
            tally.add(outcome_of(reply, isinstance(want, list), partial(gives, reply, want, query)), query.sql, want, reply)
    return tally


def gives(reply: Reply, want: Rows | str, query: Query) -> bool:
    return isinstance(want, list) and same_rows(want, rows_in(reply), query.ordered)


def real_results(folder: Path, dialect: str, queries: list[Query]) -> dict[str, Rows | str]:
    """Spark is slow, so --work keeps its results."""
    kept = folder / "results.json"
    results: dict[str, Rows | str] = json.loads(kept.read_text()) if kept.exists() else {}
    missing = [query.sql for query in queries if query.sql not in results]
    if missing:
        engine = (SQLite if dialect == "sqlite" else Spark)(folder)
        results |= {sql: engine.run(sql) for sql in missing}
        kept.write_text(json.dumps(results))
        print(f"Ran {len(missing)} queries in {engine.version}")
    return results


def holds(tally: Tally) -> bool:
    faithful = tally.counts[CALLED_ERROR] == 0 and tally.counts[DIFFERENT] <= tally.valid / 1000
    return faithful and tally.share_run >= 0.97 and tally.share_still_bad >= 0.9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dialect", choices=["sqlite", "databricks", "postgres"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000)


def run(assay: Assay, options: argparse.Namespace) -> bool:
    tally = compare(assay, options.dialect, options.seed, options.count)
    tally.print()
    return holds(tally)
