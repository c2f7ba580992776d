"""The sqlite dialect and the spider rules, against SQLite on Spider's development set.

The folder holds dev.json, databases/*.sqlite, and predictions/NAME.sql with
NAME.verdicts.txt. Exits 1 if fewer than 1,030 expected queries give SQLite's
rows, or if 1% of a system's verdicts disagree with SQLite's. Under the standard
rules it exits 1 if fewer than 85% of SQLite's bads stay bad, if over 7% of the
answers need review, or if the variants settle fewer than half of C3's pairs
that the data cannot tell apart.
"""

import argparse
import json
import re
import sqlite3
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from .assay import Assay, full_path

Rows = list[tuple[str, ...]]
LEAST_SAME, LEAST_AGREEMENT = 1030, 0.99
LEAST_STILL_BAD, MOST_REVIEW = 0.85, 0.07
FINAL_LIMIT = re.compile(r"\s+limit\s+(\d+)\s*;?\s*$", re.IGNORECASE)
SETTLED, UNSETTLED = "same_on_variants", ("both_empty", "proves_nothing")
EMPTY_DATABASE = "wta_1"
SAME, TIED = "same rows", "another pick under a tied LIMIT"


def spelling(value: Any, is_number: bool) -> str:
    return f"{float(value) + 0.0:.12g}" if is_number and value is not None else repr(value)


def database_of(spider: Path, name: str) -> Path:
    return spider / f"databases/{name}.sqlite"


def rows_in_sqlite(spider: Path, name: str, sql: str) -> list[Any]:
    with closing(sqlite3.connect(f"{database_of(spider, name).as_uri()}?immutable=1", uri=True)) as db:
        db.text_factory = lambda data: data.decode(errors="replace")
        return db.execute(sql).fetchall()


class Spider:
    """The data set, open in SQLite and loaded into a workspace."""

    def __init__(self, folder: Path, assay: Assay) -> None:
        self.folder, self.assay = folder, assay
        self.questions: list[dict[str, str]] = json.loads((folder / "dev.json").read_text())
        self.outcomes: dict[tuple[str, str], str] = {}
        assay.do("load", folder / "databases")

    def sqlite_rows(self, database: str, sql: str) -> Rows | None:
        try:
            return [tuple(spelling(v, isinstance(v, (int, float))) for v in row) for row in rows_in_sqlite(self.folder, database, sql)]
        except (sqlite3.Error, sqlite3.Warning):
            return None

    def assay_rows(self, database: str, sql: str) -> Rows | str:
        """The rows, or the code of the error."""
        reply = self.assay.call("sql", "--dialect", "sqlite", "--catalog", database, "--max-rows", "1000000", "--", sql)
        if "error" in reply:
            return str(reply["error"]["code"])
        numbers = [column["type"].endswith(("INT", "INTEGER", "DOUBLE")) for column in reply["columns"]]
        return [tuple(map(spelling, row, numbers)) for row in reply["rows"]]

    def is_tied_pick(self, database: str, sql: str, got: Rows) -> bool:
        """Whether SQLite, given the sort keys as columns, ranks our rows as it ranks its own."""
        limit = FINAL_LIMIT.search(sql)
        parts = re.fullmatch(r"(.*?)(\sfrom\s.*\sorder\s+by\s)(.*)", FINAL_LIMIT.sub("", sql), re.IGNORECASE | re.DOTALL)
        if not limit or not parts or not got:
            return False
        keys = re.sub(r"\s(asc|desc)\b", "", parts[3], flags=re.IGNORECASE)
        width, ranked = len(got[0]), self.sqlite_rows(database, f"{parts[1]}, {keys}{parts[2]}{parts[3]}")
        if not ranked:
            return False
        top = ranked[: int(limit[1])]
        return len(top) == len(got) and all(
            ours + theirs[width:] in ranked for ours, theirs in zip(got, top, strict=True)
        )

    def outcome(self, database: str, sql: str) -> str:
        """How a query's result here differs from SQLite's."""
        if (database, sql) not in self.outcomes:
            self.outcomes[database, sql] = self.compare(database, sql)
        return self.outcomes[database, sql]

    def compare(self, database: str, sql: str) -> str:
        want, got = self.sqlite_rows(database, sql), self.assay_rows(database, sql)
        if isinstance(got, str):
            return SAME if want is None else f"{got} here only"
        if want is None:
            return "fails in SQLite only"
        if sorted(want) == sorted(got):
            return SAME
        return TIED if self.is_tied_pick(database, sql, got) else "other rows"

    def results(self, answers: Path, rules: str) -> list[dict[str, str]]:
        files = [str(self.folder / "dev.json"), "--answers", str(answers)]
        return list(self.assay.do("run", *files, "--dialect", "sqlite", "--rules", rules)["results"])


def show(causes: dict[str, list[int]]) -> None:
    for cause, numbers in sorted(causes.items()):
        print(f"  {len(numbers):4} {cause}: lines {', '.join(map(str, numbers))}")


def check_expected(spider: Spider) -> bool:
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(lambda q: spider.outcome(q["db_id"], q["query"]), spider.questions))
    causes: dict[str, list[int]] = defaultdict(list)
    for number, outcome in enumerate(outcomes, 1):
        causes[outcome].append(number)
    same = len(causes.pop(SAME, [])) + len(causes.get(TIED, []))
    print(f"{same} of {len(outcomes)} expected queries give the rows of SQLite {sqlite3.sqlite_version}, tied LIMITs aside")
    show(causes)
    return same >= LEAST_SAME


def cause_of(spider: Spider, question: dict[str, str], answer: str, reason: str) -> str:
    for side, sql in (("expected", question["query"]), ("answer", answer)):
        if (outcome := spider.outcome(question["db_id"], sql)) != SAME:
            return f"{side}: {outcome}"
    return "the order of tied rows" if reason in ("wrong_order", "same_result") else f"same rows, judged {reason}"


def check_settling(results: list[dict[str, str]]) -> bool:
    lines = [(at, result) for at, result in enumerate(results, 1) if result["catalog"] != EMPTY_DATABASE]
    settled = [at for at, result in lines if result["reason"] == SETTLED]
    unsettled = [result for _, result in lines if result["reason"] in UNSETTLED]
    differing = sum("variant" in result["diff"] for result in unsettled)
    total = len(settled) + len(unsettled)
    print(f"  the variants settle {len(settled)} of {total} pairs that the data cannot tell apart, {EMPTY_DATABASE} aside")
    show({"settled": settled})
    print(f"  {differing:4} of the other {len(unsettled)} differ on a variant")
    return 2 * len(settled) >= total


def check_standard(results: list[dict[str, str]], official: list[str], lucky: int) -> bool:
    """Prints so many lucky passes, evenly spread, for a person to read."""
    graded = [(result, verdict) for result, verdict in zip(results, official, strict=True) if result["catalog"] != EMPTY_DATABASE]
    bads = [result["verdict"] for result, verdict in graded if verdict == "bad"]
    still_bad = bads.count("bad") / len(bads)
    review = sum(result["verdict"] == "needs_review" for result, _ in graded) / len(graded)
    passes = [result for result, _ in graded if result["reason"] == "lucky_pass"]
    print(f"  {EMPTY_DATABASE} aside, {still_bad:.1%} of SQLite's bads stay bad, and {review:.1%} need review: {len(passes)} as lucky")
    shown = min(lucky, len(passes))
    for result in (passes[i * len(passes) // shown] for i in range(shown)):
        print("", *(result[field] for field in ("question", "expected_sql", "actual_sql", "explanation")), sep="\n    ")
    return still_bad >= LEAST_STILL_BAD and review <= MOST_REVIEW


def check_system(spider: Spider, answers: Path, lucky: int) -> bool:
    official = answers.with_suffix(".verdicts.txt").read_text().split()
    lines = [line.split("\t")[0] for line in answers.read_text().splitlines()]
    causes: dict[str, list[int]] = defaultdict(list)
    for at, result in enumerate(spider.results(answers, "spider")):
        if result["verdict"] != official[at]:
            cause = cause_of(spider, spider.questions[at], lines[at], result["reason"])
            causes[f"{official[at]} in SQLite, {result['verdict']} here; {cause}"].append(at + 1)
    agreement = 1 - sum(map(len, causes.values())) / len(official)
    print(f"\n{answers.stem}: {agreement:.1%} of verdicts under --rules spider agree with SQLite's")
    show(causes)
    print("  where the standard rules differ from the official verdict:")
    standard = spider.results(answers, "standard")
    changes = Counter(
        f"{verdict} -> {result['verdict']}, {result['reason']}"
        for verdict, result in zip(official, standard, strict=True)
        if verdict != result["verdict"]
    )
    for change, count in changes.most_common():
        print(f"  {count:4} {change}")
    settles_half = check_settling(standard)
    holds = check_standard(standard, official, lucky)
    return agreement > LEAST_AGREEMENT and holds and (settles_half or answers.stem != "c3")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spider", type=full_path)
    parser.add_argument("--lucky", type=int, default=0, help="show so many of each system's lucky passes")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    spider = Spider(options.spider, assay)
    held = [check_expected(spider)]
    held += [check_system(spider, answers, options.lucky) for answers in sorted(options.spider.glob("predictions/*.sql"))]
    return all(held)
