"""The queries of Spark's own tests, against the results that those recorded.

The results are in sql-tests/results, as text in Hive's format.
The views and tables that a file makes become a WITH clause. A query that needs anything else is left out.
"""

import argparse
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..assay import Assay, full_path
from .outcomes import CALLED_ERROR, DIFFERENT, OTHER_PICK, Reply, Tally, asking, outcome_of

TIME_ZONE = "America/Los_Angeles"  # in which they were recorded
# These run under other settings than a warehouse has, or with functions that the tests register.
OTHER_SETTINGS = re.compile(r"nonansi|udf|udaf|udtf|legacy|java21|timestampNTZ|scripting|typeCoercion|explain|enabled|enforced|old-behavior|regex_column")
HARMLESS = re.compile(r"codegen|excludedRules|Broadcast|crossJoin|ansi.enabled\s*=\s*true")
BLOCK = re.compile(r"-- !query\n(.*?)\n-- !query schema\n(.*?)\n-- !query output\n(.*?)\n\n(?=\n-- !query\n|\Z)", re.DOTALL)
VIEW = re.compile(r"create\s+(?:or\s+replace\s+)?(?:temp\w*\s+)?view\s+(\w+)\s*(\([\w\s,]*\))?\s*as\s*(.*)", re.DOTALL | re.IGNORECASE)
TABLE = re.compile(r"create\s+table\s+(?:if not exists\s+)?(\w+)\s*\((.*?)\)\s*(?:using\s+\w+)?$", re.DOTALL | re.IGNORECASE)
INSERT = re.compile(r"insert\s+into\s+(?:table\s+)?(\w+)\s+(values\b.*|select\b.*)", re.DOTALL | re.IGNORECASE)
CHANGE = re.compile(r"(?:create|drop|alter|insert|declare|truncate|cache)\b(?:\s+(?:or|replace|global|temp\w*|view|table|function|variable|var|into|overwrite|if|not|exists))*\s+([\w.`]+)", re.IGNORECASE)
QUERY = re.compile(r"(?:\s|--.*\n|/\*[\s\S]*?\*/)*(select|with|values|from|table|\()", re.IGNORECASE)
# A tie for the mode or in a frame of RANGE, a LIMIT with no order, or one of several spellings that count as equal.
FREE_PICK = re.compile(r"\bmode\(|\bfirst(_value)?\(.*range between|^(?!.*order by).*\b(limit|offset)\b|utf8_lcase.*\b(except|union|intersect)\b", re.IGNORECASE | re.DOTALL)
PRELOADED = re.compile(r"\b(testdata|arraydata|mapdata|aggtest|onek|tenk1|web_sales|store_sales|store_returns|vol|booleq|boolne)\b", re.IGNORECASE)


@dataclass
class Case:
    sql: str
    schema: str
    output: str
    written: str = ""  # before its views were put in

    @property
    def valid(self) -> bool:
        return self.schema != "struct<>" or not re.match(r"[\w.$]+(Exception|Error|Throwable)\w*\n", self.output)


class Objects:
    """What a file has made so far: the query of each view or table, and None where that is not known."""

    def __init__(self) -> None:
        self.queries: dict[str, str | None] = {}
        self.columns: dict[str, list[list[str]]] = {}

    def change(self, sql: str) -> None:
        if view := VIEW.match(sql):
            body = self.standing_alone(view[3])
            self.queries[view[1].lower()] = body and (f"SELECT * FROM ({body}\n) t{view[2]}" if view[2] else body)
        elif table := TABLE.match(sql):
            columns = [column.split(maxsplit=1) for column in re.split(r",(?![^(<]*[)>])", table[2])]
            simple = all(len(column) == 2 and re.fullmatch(r"\w+(\([\d, ]+\))?\s*", column[1]) and "char" not in column[1].lower() for column in columns)
            self.columns[table[1].lower()] = columns
            self.queries[table[1].lower()] = self.typed(table[1].lower(), f"SELECT {', '.join(['NULL'] * len(columns))} LIMIT 0") if simple else None
        elif (insert := INSERT.match(sql)) and self.queries.get(name := insert[1].lower()) and (rows := self.standing_alone(insert[2])):
            self.queries[name] = f"{self.queries[name]} UNION ALL {self.typed(name, rows)}"
        elif other := CHANGE.match(sql):
            self.queries[other[1].lower().split(".")[-1].strip("`")] = None

    def typed(self, table: str, rows: str) -> str:
        casts = ", ".join(f"CAST({name} AS {kind}) AS {name}" for name, kind in self.columns[table])
        return f"SELECT {casts} FROM ({rows}\n) t({', '.join(name for name, _ in self.columns[table])})"

    def standing_alone(self, sql: str) -> str | None:
        words = set(re.findall(r"\w+", sql.lower()))
        needed = {name: query for name, query in self.queries.items() if name in words}
        if None in needed.values() or any(word.lower() not in needed for word in PRELOADED.findall(sql)):
            return None
        if not needed:
            return sql
        if re.search(rf"\b(default|global_temp|\w*db\d?)\.({'|'.join(needed)})\b|\b({'|'.join(needed)})(\([\w, ]*\))? AS\s*\(", sql, re.IGNORECASE):
            return None  # a WITH clause has no schema, and cannot be defined twice
        definitions = ", ".join(f"{name} AS ({query}\n)" for name, query in needed.items())
        own = re.match(r"\s*with\s+(recursive\s+)?", sql, re.IGNORECASE)
        return f"{own[0]}{definitions}, {sql[own.end() :]}" if own else f"WITH {definitions} {sql}"


def cases_in(path: Path, inputs: Path) -> Iterator[Case]:
    if inputs.exists() and re.search(rf"^--SET (?!.*({HARMLESS.pattern}))", inputs.read_text(errors="replace"), re.MULTILINE):
        return
    objects = Objects()
    for case in (Case(*block) for block in BLOCK.findall(path.read_text(errors="replace") + "\n")):
        if re.match(r"(set|use)\s", case.sql, re.IGNORECASE) and not HARMLESS.search(case.sql):
            return  # what follows runs under other settings
        if written := re.findall(r"\sinsert\s+into\s+(\w+)", case.sql.lower()):  # after a WITH or FROM
            objects.queries |= dict.fromkeys(written)
        elif not QUERY.match(case.sql):
            if case.valid:
                objects.change(case.sql)
        elif sql := objects.standing_alone(case.sql):
            yield Case(sql, case.schema, case.output, case.sql)


def hive_text(value: Any, column_type: str, nested: bool = False) -> str:
    if value is None:
        return "null" if nested else "NULL"
    if isinstance(value, list):
        return f"[{','.join(hive_text(item, column_type, True) for item in value)}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{hive_text(item, column_type, True)}" for key, item in sorted(value.items(), key=lambda entry: entry[0] * ("MAP" in column_type))) + "}"
    if isinstance(value, str) and "TIMESTAMP" in column_type:
        return re.sub(r"(\d)T(\d)", r"\1 \2", value)
    return value if isinstance(value, str) else json.dumps(value)


def pieces(line: str, nested: bool) -> list[str | float]:
    """Splits a row into numbers and the text between, as the two spell numbers differently."""
    line = re.sub(r"\binf\b", "Infinity", re.sub(r"\bnan\b", "NaN", line.replace('"', "") if nested else line)).strip()
    parts = re.split(r"((?<![\w.])-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)", line)
    return [float(part) if i % 2 else part for i, part in enumerate(parts)]


def gives(reply: Reply, case: Case) -> bool:
    types = [column["type"] for column in reply["columns"]]
    if re.search(r"[:<,](interval|binary)\b", case.schema) or re.search(r"\b(rand|random|uuid|now|current_\w+)\b", case.sql, re.IGNORECASE):
        return len(reply["rows"]) == len(case.output.split("\n")) or not case.output  # these have no spelling in common
    if "#x" in case.output:  # the tests hide what looks like the id of an expression
        return True
    nested = bool(re.search(r"(array|map|struct)<", case.schema[7:]))
    tolerance = 1e-6 if "float" in case.schema else 1e-11
    text = "\n".join("\t".join(map(hive_text, row, types)) for row in reply["rows"])
    want, got = (sorted((pieces(line, nested) for line in lines.splitlines()), key=rough) for lines in (case.output, text))
    return len(want) == len(got) and all(len(a) == len(b) and all(map(partial(close, tolerance), a, b)) for a, b in zip(want, got, strict=True))


def rough(row: list[str | float]) -> list[str]:
    return [f"{part + 0.0:.5g}" if isinstance(part, float) else part for part in row]


def close(tolerance: float, a: str | float, b: str | float) -> bool:
    return math.isclose(a, b, rel_tol=tolerance, abs_tol=1e-14) if isinstance(a, float) and isinstance(b, float) else a == b


def compare(assay: Assay, sql_tests: Path) -> Tally:
    tally = Tally()
    with asking(assay, "databricks", "--time-zone", TIME_ZONE) as ask:
        for path in sorted(sql_tests.glob("results/**/*.sql.out")):
            name = path.relative_to(sql_tests / "results")
            if OTHER_SETTINGS.search(str(name)):
                continue
            for case in cases_in(path, sql_tests / "inputs" / name.with_suffix("")):
                reply = ask(case.sql)
                outcome = outcome_of(reply, case.valid, partial(gives, reply, case))
                if outcome == DIFFERENT and FREE_PICK.search(case.written):
                    outcome = OTHER_PICK
                tally.add(outcome, case.sql, f"{name}: {case.output}", reply)
    return tally


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sql_tests", type=full_path, help="Spark's folder sql-tests")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    tally = compare(assay, options.sql_tests)
    tally.print()
    return tally.counts[DIFFERENT] <= 5 and tally.counts[CALLED_ERROR] <= 5
