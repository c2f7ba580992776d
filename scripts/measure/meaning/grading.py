"""Whether the standard rules grade by meaning, on generated pairs of queries.

Half the answers are right, in other SQL and other forms. The rest have one
fault, and SQLite says whether it changes the rows. A fault that does not must
change them on other data of the same generator. Exits 1 unless right answers
are at least 90% good and at most 1% bad, faults that change the rows are never
good and at least 95% bad, and at least 80% of the other faults need review.
"""

import argparse
import csv
import json
import time
from collections import Counter, defaultdict
from dataclasses import asdict

from ..assay import Assay, Json, full_path, require
from .data import Tables
from .pairs import CHANGING, LUCKY, RIGHT, Maker, Pair

VERDICTS = ("good", "needs_review", "bad")
WANTED = {RIGHT: "good", CHANGING: "bad", LUCKY: "needs_review"}
FAILURES = ("error", "expected_error", "unsupported_dialect")
MOST_FAILING, MISSES_SHOWN = 0.01, 2
Graded = list[tuple[Pair, Json]]


def load(assay: Assay, catalog: str, tables: Tables) -> None:
    folder = assay.folder / catalog
    folder.mkdir(exist_ok=True)
    for table, rows in tables.items():
        with (folder / f"{table}.csv").open("w", newline="") as file:
            cells = [[str(cell).lower() if isinstance(cell, bool) else cell for cell in row.values()] for row in rows]
            csv.writer(file).writerows([list(rows[0]), *cells])
    assay.do("load", folder, "--catalog", catalog)


def grade(assay: Assay, pairs: list[Pair], suffix: str) -> Graded:
    files: dict[tuple[str, str], list[Json]] = defaultdict(list)
    for pair in pairs:
        question = {key: getattr(pair, key) for key in ("id", "question", "expected_sql", "actual_sql")}
        files[pair.catalog, pair.dialect].append(question)
    results: dict[str, Json] = {}
    for (catalog, dialect), questions in files.items():
        file = assay.write(f"{catalog}-{dialect}.json", json.dumps(questions, indent=1))
        reply = assay.do("run", file, "--dialect", dialect, "--catalog", catalog)
        require(len(reply["results"]) == len(questions), f"the run of {file.name} left out results")
        assay.write(f"{catalog}-{dialect}.{suffix}.json", json.dumps(reply, indent=1))
        results |= {result["id"]: result for result in reply["results"]}
    return [(pair, results[pair.id]) for pair in pairs]


def shares(graded: Graded) -> dict[str, float]:
    counts = Counter(result["verdict"] for _, result in graded)
    return {verdict: counts[verdict] / max(len(graded), 1) for verdict in VERDICTS}


def show_shares(label: str, graded: Graded) -> None:
    parts: dict[str, Graded] = defaultdict(list)
    for pair, result in graded:
        names = {"dialect": [pair.dialect], "fault": [pair.fault], "form": pair.forms or ["none"], "subtle": [pair.subtlety]}
        for name in (f"{title}: {name}" for title in names for name in names[title] if name):
            parts[name].append((pair, result))
    print(f"\n{label:42} pairs" + "".join(f"{verdict:>14}" for verdict in VERDICTS))
    for name, part in [("all", graded), *sorted(parts.items())]:
        print(f"  {name:40} {len(part):5}" + "".join(f"{share:14.1%}" for share in shares(part).values()))
    print("  reasons:", ", ".join(f"{count} {reason}" for reason, count in Counter(r["reason"] for _, r in graded).most_common()))


def show_misses(title: str, misses: Graded, show_all: bool) -> None:
    seen: Counter[tuple[str, str]] = Counter()
    if misses:
        print(f"\n{len(misses)} {title}{'' if show_all else f', at most {MISSES_SHOWN} of a kind shown'}:")
    for pair, result in misses:
        kind = (pair.fault or "".join(pair.forms[:1]), result["verdict"])
        seen[kind] += 1
        if show_all or seen[kind] <= MISSES_SHOWN:
            traits = filter(None, [pair.catalog, pair.dialect, pair.fault, *pair.forms, pair.subtlety])
            print(f"\n  {pair.id} ({', '.join(traits)})")
            print(f"    {pair.question}\n    expected: {pair.expected_sql}\n    answer:   {pair.actual_sql}")
            print(f"    {result['verdict']}, {result['reason']}: {result['explanation']}")


def check_goals(goals: dict[str, bool]) -> bool:
    print()
    for goal, is_met in goals.items():
        print(f"{'met   ' if is_met else 'MISSED'} {goal}")
    return all(goals.values())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--keep", type=full_path, dest="work", metavar="DIR", help="the same as --work")
    parser.add_argument("--all", action="store_true", help="list every miss")
    parser.add_argument("--twice", action="store_true", help="grade again, and require the same verdicts and reasons")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    maker = Maker(options.seed)
    pairs = [maker.pair(number) for number in range(1, options.pairs + 1)]
    assay.write("pairs.jsonl", "".join(json.dumps(asdict(pair)) + "\n" for pair in pairs))
    for catalog, worlds in maker.worlds.items():
        load(assay, catalog, worlds.tables)
    started = time.monotonic()
    graded = grade(assay, pairs, "results")
    seconds = time.monotonic() - started
    failing = [(pair, result) for pair, result in graded if result["reason"] in FAILURES]
    by_label = {label: [(p, r) for p, r in graded if p.label == label and r["reason"] not in FAILURES] for label in WANTED}
    show_misses("pairs with a query that fails", failing, options.all)
    for label, part in by_label.items():
        show_misses(f"misses among {label}", [(p, r) for p, r in part if r["verdict"] != WANTED[label]], options.all)
    for label, part in by_label.items():
        show_shares(label, part)
    print(f"\nSeed {options.seed}: {len(pairs)} pairs graded in {seconds:.0f} s, and {len(failing)} left out as a query fails.")
    causes = "; ".join(f"{count} as {cause}" for cause, count in maker.redrawn.most_common())
    print(f"Of {maker.candidates} candidates, some were drawn again: {causes}.")
    right, changing, lucky = map(shares, by_label.values())
    goals = {
        f"{RIGHT}: at least 90% good and at most 1% bad": right["good"] >= 0.9 and right["bad"] <= 0.01,
        f"{CHANGING}: none good and at least 95% bad": changing["good"] == 0 and changing["bad"] >= 0.95,
        f"{LUCKY}: at least 80% need review": lucky["needs_review"] >= 0.8,
        f"at most {MOST_FAILING:.0%} of the pairs are left out": len(failing) <= MOST_FAILING * len(pairs),
    }
    if options.twice:
        moved = [pair.id for (pair, first), (_, second) in zip(graded, grade(assay, pairs, "again"), strict=True)
                 if (first["verdict"], first["reason"]) != (second["verdict"], second["reason"])]
        goals[f"a second grading gives the same verdicts and reasons{': not for ' * bool(moved)}{', '.join(moved)}"] = not moved
    return check_goals(goals)
