"""Grades real systems' answers on Spider, and runs each fix in SQLite."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path

from ..assay import Assay, Json, require
from ..figures import share
from ..spider import SAME, TIED, Rows, Spider
from .reading import print_fix

LEAST_FIXED, LEAST_CONFIRMED = 0.6, 0.95
WIDEST_TIE = 4  # columns, as every order of them is tried


def arranged(rows: Rows, order: tuple[int, ...]) -> Rows:
    return [tuple(row[at] for at in order) for row in rows]


def column_orders(want: Rows, got: Rows) -> Iterator[tuple[int, ...]]:
    """The orders of got's columns in which each has the values of want's."""
    wanted, given = ([sorted(column) for column in zip(*rows, strict=True)] for rows in (want, got))
    fitting = [[at for at, column in enumerate(given) if column == values] for values in wanted]
    return (order for order in product(*fitting) if len(set(order)) == len(given))


def in_sqlite(spider: Spider, result: Json) -> str:
    database, expected = result["catalog"], result["expected_sql"]
    want, got = spider.sqlite_rows(database, expected), spider.sqlite_rows(database, result["fix"]["sql"])
    if want is None or got is None:
        return "fails"
    if len(want) != len(got):
        return "other rows"
    if any(sorted(want) == sorted(arranged(got, order)) for order in column_orders(want, got)):
        return SAME
    orders = permutations(range(len(got[0]))) if len(got[0]) <= WIDEST_TIE else iter(())
    return TIED if any(spider.is_tied_pick(database, expected, arranged(got, order)) for order in orders) else "other rows"


def timed(spider: Spider, answers: Path, *flags: str) -> tuple[list[Json], float]:
    started = time.monotonic()
    reply = spider.assay.do("run", spider.folder / "dev.json", "--answers", answers, "--dialect", "sqlite", *flags)
    return reply["results"], time.monotonic() - started


def show_spread(title: str, results: list[Json], most: int) -> None:
    shown = min(most, len(results))
    if shown:
        print(f"\n{shown} of {len(results)} {title}:")
    for result in (results[at * len(results) // shown] for at in range(shown)):
        print_fix(f"{result['id']} ({', '.join(filter(None, [result['catalog'], result.get('sqlite')]))})", result)


def measure_system(spider: Spider, answers: Path, options: argparse.Namespace) -> tuple[list[Json], dict[str, bool]]:
    plain, plain_seconds = timed(spider, answers, "--skip-fixes")
    results, seconds = timed(spider, answers)
    name = answers.stem
    bad = [result | {"system": name} for result in results if result["verdict"] == "bad"]
    fixed = [result | {"sqlite": in_sqlite(spider, result)} for result in bad if result.get("fix")]
    unfixed = [result for result in bad if not result.get("fix")]
    outcomes = Counter(result["sqlite"] for result in fixed)
    confirmed = outcomes[SAME] + outcomes[TIED]

    show_spread(f"of {name}'s bad answers without a fix", unfixed, options.show)
    show_spread("fixes that SQLite refutes", [result for result in fixed if result["sqlite"] not in (SAME, TIED)], options.show)
    show_spread(f"of {name}'s fixes", fixed, options.read)
    print(f"\n{name}: {seconds:.0f} s, and {plain_seconds:.0f} s with --skip-fixes")
    print(f"  bad answers with a fix: {share(len(fixed), len(bad))}")
    print(f"  fixes that SQLite confirms: {share(confirmed, len(fixed))}")
    print(f"  not counting {TIED}: {share(outcomes[SAME], len(fixed))}", flush=True)
    return fixed + unfixed, {
        f"{name}: at least {LEAST_FIXED:.0%} of the bad answers get a fix": len(fixed) >= LEAST_FIXED * len(bad),
        f"{name}: SQLite confirms at least {LEAST_CONFIRMED:.0%} of the fixes": confirmed >= LEAST_CONFIRMED * len(fixed),
        f"{name}: the search changes no verdict": [r["verdict"] for r in plain] == [r["verdict"] for r in results],
    }


def measure(assay: Assay, options: argparse.Namespace) -> dict[str, bool]:
    files = sorted(options.spider.glob(f"predictions/{options.system}.sql"))
    require(files, f"there is no predictions/{options.system}.sql in {options.spider}")
    spider = Spider(options.spider, assay)
    measured = [measure_system(spider, answers, options) for answers in files]
    if options.keep:
        options.keep.write_text("".join(json.dumps(result) + "\n" for results, _ in measured for result in results))
    return {goal: is_met for _, goals in measured for goal, is_met in goals.items()}
