"""Grades answers with planted faults, and holds their fixes to what was planted and to SQLite."""

import argparse
import json
import re
import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

from ..assay import Assay, Json
from ..meaning.grading import grade, load
from ..meaning.pairs import is_telling
from ..meaning.sql import translate
from ..meaning.worlds import Worlds, result, same
from .planting import Planted, Planter
from .reading import print_fix

LEAST_FIXED, LEAST_NAMED = 0.9, 0.95
SINGLES_FOR_A_DOUBLE = 5


@dataclass(frozen=True)
class Outcome:
    planted: Planted
    result: Json
    is_fixed: bool = False
    is_named: bool = False
    is_alone: bool = False  # it is named, and no edit is about anything else
    holds: bool | None = None  # in every SQLite world; None where SQLite cannot tell


def in_sqlite(sql: str, dialect: str) -> str:
    sql = re.sub(r"EXTRACT\((\w+) FROM ([\w.]+)\)(::int)?", r"\1(\2)", sql, flags=re.IGNORECASE)
    sql = re.sub(r"date_trunc\('\w+'", lambda call: call[0].lower(), sql, flags=re.IGNORECASE)
    return sql.replace("DATE '", "'") if dialect == "postgres" else translate(sql, "sqlite")


def holds_in_sqlite(planted: Planted, sql: str, worlds: Worlds) -> bool | None:
    """Whether a fix gives the right rows on the data that assay saw, and on the other data that it did not."""
    if planted.pair.forms:
        return None
    for db in (worlds.real, *worlds.others):
        want = result(db, planted.query)
        if want.is_arbitrary or not is_telling(planted.query, want.rows):
            continue
        try:
            got = db.execute(in_sqlite(sql, planted.pair.dialect)).fetchall()
        except sqlite3.Error:
            return None
        orders = permutations(range(len(got[0]) if got else 0))
        if not any(same(want.rows, [tuple(row[at] for at in order) for row in got]) for order in orders):
            return False
    return True


def judge(planted: Planted, graded: Json, worlds: Worlds) -> Outcome:
    if not graded.get("fix"):
        return Outcome(planted, graded)
    edits = [edit for edit in graded["fix"]["edits"] if not edit.get("serves")]
    is_named = all(any(part.is_named_by(edit) for edit in edits) for part in planted.parts)
    is_alone = is_named and all(any(part.is_named_by(edit) for part in planted.parts) for edit in edits)
    return Outcome(planted, graded, True, is_named, is_alone, holds_in_sqlite(planted, graded["fix"]["sql"], worlds))


def shares(outcomes: list[Outcome]) -> tuple[float, float, float]:
    """Those with a fix, and of those the ones that name the part, and that name nothing else."""
    fixed = [outcome for outcome in outcomes if outcome.is_fixed]
    named, alone = sum(outcome.is_named for outcome in fixed), sum(outcome.is_alone for outcome in fixed)
    return len(fixed) / max(len(outcomes), 1), named / max(len(fixed), 1), alone / max(len(fixed), 1)


def show_shares(singles: list[Outcome], doubles: list[Outcome]) -> None:
    rows: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in singles:
        pair = outcome.planted.pair
        traits = {"CTE": pair.actual_sql.startswith("WITH"), "another form": bool(pair.forms)}
        for name in (f"fault: {pair.fault}", f"dialect: {pair.dialect}", *(f"with {trait}" for trait in traits if traits[trait])):
            rows[name].append(outcome)
    print(f"\n{'':32}  bad   with a fix   names the part   and no other")
    for name, part in [("one fault", singles), *sorted(rows.items()), ("two faults", doubles)]:
        fixed, named, alone = shares(part)
        print(f"{name:32}{len(part):5}{fixed:13.1%}{named:17.1%}{alone:15.1%}")


def show_misses(title: str, misses: list[Outcome], most: int) -> None:
    if misses and most:
        print(f"\n{len(misses)} {title}:")
    for outcome in misses[:most]:
        pair = outcome.planted.pair
        print_fix(f"{pair.id} ({', '.join([pair.catalog, pair.dialect, pair.fault, *pair.forms])})", outcome.result)


def record(outcome: Outcome) -> str:
    pair = outcome.planted.pair
    known = {"planted": pair.fault, "forms": pair.forms, "dialect": pair.dialect, "named": outcome.is_named, "holds": outcome.holds}
    return json.dumps(outcome.result | known) + "\n"


def measure(assay: Assay, options: argparse.Namespace) -> dict[str, bool]:
    planter, total = Planter(options.seed), options.count + options.count // SINGLES_FOR_A_DOUBLE
    answers = [planter.plant(number, is_double=number > options.count) for number in range(1, total + 1)]
    worlds = planter.maker.worlds
    for catalog in worlds:
        load(assay, catalog, worlds[catalog].tables)
    started = time.monotonic()
    graded = grade(assay, [answer.pair for answer in answers], "results")
    seconds = time.monotonic() - started
    outcomes = [judge(answer, got, worlds[pair.catalog]) for answer, (pair, got) in zip(answers, graded, strict=True)]
    if options.keep:
        options.keep.write_text("".join(map(record, outcomes)))

    bad = [outcome for outcome in outcomes if outcome.result["verdict"] == "bad"]
    singles, doubles = ([outcome for outcome in bad if len(outcome.planted.parts) == size] for size in (1, 2))
    show_misses("without a fix", [outcome for outcome in singles + doubles if not outcome.is_fixed], options.show)
    show_misses("fixes that name another part", [o for o in singles + doubles if o.is_fixed and not o.is_named], options.show)
    show_misses("fixes that SQLite refutes", [outcome for outcome in bad if outcome.holds is False], options.show)
    show_shares(singles, doubles)
    checked = [outcome.holds for outcome in bad if outcome.holds is not None]
    print(f"\nSeed {options.seed}: {len(bad)} of {total} answers are bad, graded in {seconds:.0f} s.")
    print(f"SQLite can run {len(checked)} fixes that have no other form. {sum(checked)} are right on all of the generator's data.")
    fixed, named, _ = shares(singles)
    return {f"at least {LEAST_FIXED:.0%} of the planted faults get a fix": fixed >= LEAST_FIXED,
            f"at least {LEAST_NAMED:.0%} of those name the planted part": named >= LEAST_NAMED}
