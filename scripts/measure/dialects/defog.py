"""The gold queries of defog-ai/sql-eval, in PostgreSQL and in assay on tables that it loaded from there.

It needs psycopg, and the server that ASSAY_TEST_POSTGRES names.
"""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

from ..assay import Assay, full_path
from . import postgres
from .engines import Rows
from .outcomes import CALLED_ERROR, DIFFERENT, OTHER_PICK, SAME, Reply, Tally, asking, outcome_of, rows_in, same_rows

CHOICE = re.compile(r"\{([^{}]+)\}")
LAST_ORDER = re.compile(r"(.*\bORDER BY\b(?:[^()]|\((?:[^()]|\([^()]*\))*\))*?)(\s+LIMIT \d+)?", re.DOTALL | re.IGNORECASE)


def compare(assay: Assay, data: Path) -> Tally:
    tally = Tally()
    for name, queries in gold_queries(data).items():
        dump = (data / "dumps" / f"{name}.sql").read_text()
        with postgres.database(dump) as server, asking(assay.within(name), "postgres", source=server.url) as ask:
            for sql in queries:
                want, reply = server.run(sql), ask(sql)
                outcome = outcome_of(reply, isinstance(want, list), partial(gives, reply, want, sql))
                if outcome == DIFFERENT and agree_without_ties(server, ask, sql, len(reply["columns"])):
                    only_order = isinstance(want, list) and same_rows(want, rows_in(reply), ordered=False)
                    outcome = SAME if only_order else OTHER_PICK
                tally.add(outcome, sql, want, reply)
    return tally


def gold_queries(data: Path) -> dict[str, list[str]]:
    queries: dict[str, list[str]] = defaultdict(list)
    for path in sorted(data.glob("*_postgres.csv")):
        with path.open(newline="") as file:
            for row in csv.DictReader(file):
                queries[row["db_name"]] += alternatives(row["query"])
    return queries


def alternatives(cell: str) -> Iterator[str]:
    """{a, b} stands for any of those columns, and {} repeats the choice."""
    for sql in filter(None, map(str.strip, cell.split(";"))):
        choice = CHOICE.search(sql)
        if not choice:
            yield sql
            continue
        columns = choice[1].split(",")
        for count in range(1, len(columns) + 1):
            for chosen in combinations(columns, count):
                yield sql.replace(choice[0], "{}").replace("{}", ",".join(chosen))


def gives(reply: Reply, want: Rows | str, sql: str) -> bool:
    return isinstance(want, list) and same_rows(want, rows_in(reply), ordered=bool(LAST_ORDER.fullmatch(sql)))


def agree_without_ties(server: postgres.Database, ask: Callable[[str], Reply], sql: str, width: int) -> bool:
    """Sorts by every column after the query's own keys, which leaves neither engine a choice."""
    parts = LAST_ORDER.fullmatch(sql)
    if not parts:
        return False
    settled = ", ".join([parts[1], *map(str, range(1, width + 1))]) + (parts[2] or "")
    reply = ask(settled)
    return "error" not in reply and gives(reply, server.run(settled), settled)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=full_path, help="a folder with its *_postgres.csv files and dumps/")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    tally = compare(assay, options.data)
    tally.print()
    agreeing = tally.counts[SAME] + tally.counts[OTHER_PICK]
    return tally.counts[CALLED_ERROR] == 0 and tally.counts[DIFFERENT] == 0 and agreeing >= 0.99 * tally.valid
