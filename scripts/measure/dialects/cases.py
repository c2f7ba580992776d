"""The project's own Databricks cases, in assay and in Spark in ANSI mode.

It runs every query of engine/testdata/dialects/databricks/ in both, and
exits 1 if any gives other rows or fewer than 95% run. Needs pyspark 4.1 and Java 17.
"""

import argparse
import json
import math
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from ..assay import ROOT, Assay
from .engines import Rows, start_spark

DATA = ROOT / "engine/testdata/dialects"
# The types that `assay load` gives the files.
TABLES = {
    "staff": "id BIGINT, name STRING, dept STRING, salary DOUBLE, hired DATE,"
    " boss_id BIGINT, active BOOLEAN, email STRING",
    "depts": "dept STRING, floor BIGINT, budget BIGINT",
    "trips": "id BIGINT, staff_id BIGINT, city STRING, started TIMESTAMP, km BIGINT,"
    " cost DOUBLE, tags STRING, details STRING, code STRING",
}


@dataclass
class Case:
    """A block of a case file: comments, the query, a `----` line with a mark, then rows."""

    head: str
    mark: str

    @property
    def sql(self) -> str:
        return "\n".join(line for line in self.head.splitlines() if not line.startswith("#"))

    def block(self, rows: Rows | None) -> str:
        fails = self.mark.startswith("fails")
        mark = self.mark if fails == (rows is None) else "" if fails else "fails"
        lines = [json.dumps(row, ensure_ascii=False) for row in rows or []]
        lines = lines if mark == "in order" else sorted(lines)
        return "\n".join([self.head, f"---- {mark}".strip(), *lines])


def read_cases(path: Path) -> list[Case]:
    blocks = (block.partition("\n----") for block in path.read_text().strip().split("\n\n"))
    return [Case(head, tail.partition("\n")[0].strip()) for head, _, tail in blocks]


def spark_with_tables(folder: Path) -> Any:
    spark = start_spark(folder)
    for name, schema in TABLES.items():
        table = spark.read.csv(str(DATA / f"tables/{name}.csv"), schema, header=True, escape='"')
        table.write.saveAsTable(name)
    return spark


def plain(value: Any) -> Any:
    """A Spark value as the JSON that the case files hold."""
    if hasattr(value, "asDict"):
        value = value.asDict()
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, datetime) and value.microsecond:
        return str(value).rstrip("0")
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value if value is None or isinstance(value, (int, float)) else str(value)


def spark_rows(spark: Any, sql: str) -> Rows | None:
    try:
        return [[plain(cell) for cell in row] for row in spark.sql(sql).collect()]
    except Exception:  # noqa: BLE001 - a failing query raises any of many Python and JVM classes
        return None


def assay_cell(value: Any, column_type: str) -> Any:
    if value is None or column_type.endswith("]"):
        return value
    if column_type.startswith("TIMESTAMP"):
        return plain(datetime.fromisoformat(value).replace(tzinfo=None))
    if column_type == "DATE":
        return plain(date.fromisoformat(value))
    if column_type.startswith(("DECIMAL", "DOUBLE")) or column_type.endswith("INT"):
        return plain(float(value))
    return value


def assay_rows(assay: Assay, sql: str) -> Rows | str:
    """The rows, or the code of the error."""
    reply = assay.call("sql", "--dialect", "databricks", "--", sql)
    if "error" in reply:
        return str(reply["error"]["code"])
    return [[assay_cell(v, c["type"]) for v, c in zip(row, reply["columns"], strict=True)] for row in reply["rows"]]


def spelling(value: Any) -> str:
    """Equal for values that agree to 11 digits."""
    if isinstance(value, list):
        return f"[{','.join(map(spelling, value))}]"
    if isinstance(value, dict):
        return spelling(sorted(map(list, value.items())))
    return f"{value + 0.0:.11g}" if type(value) in (int, float) else json.dumps(value)


def outcome(case: Case, want: Rows | None, got: Rows | str) -> str:
    if got == "unsupported_dialect":
        return "unsupported"
    if isinstance(got, str):
        return "fails in both" if want is None else "fails only here"
    if want is None and case.mark == "fails in Spark only":
        return case.mark
    arrange = list if case.mark == "in order" else sorted
    same = want is not None and arrange(map(spelling, want)) == arrange(map(spelling, got))
    return "same rows" if same else "DIFFERENT"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--record", action="store_true", help="write Spark's results into the case files")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    tally: Counter[str] = Counter()
    assay.do("load", DATA / "tables")
    spark = spark_with_tables(assay.folder / "spark")
    for path in sorted(DATA.glob("databricks/*.txt")):
        blocks = []
        for case in read_cases(path):
            want = spark_rows(spark, case.sql)
            blocks.append(case.block(want))
            result = outcome(case, want, assay_rows(assay, case.sql))
            tally[result] += 1
            if result not in ("same rows", "fails in both"):
                print(f"{result}: {case.sql}")
        if options.record:
            path.write_text("\n\n".join(blocks) + "\n")
    print(f"Spark {spark.version}, {tally.total()} queries:", ", ".join(f"{n} {k}" for k, n in tally.most_common()))
    ran = tally["same rows"] / (tally.total() - tally["fails in both"] - tally["fails in Spark only"])
    print(f"{ran:.1%} of the queries that Spark runs give the same rows here")
    return not tally["DIFFERENT"] and ran >= 0.95
