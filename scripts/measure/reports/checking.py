"""Whether agent mode finds the faults in generated reports, with no model.

Half the reports are true of their rows. The rest have one wrong figure, rank,
direction or comparison. Exits 1 unless at least 95% of the faults are found,
and at most 1% of the right reports are accused.
"""

import argparse
import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from ..assay import Assay, Json, full_path, require
from ..figures import header, row, share
from ..meaning.grading import check_goals
from . import results
from .maker import Report, make
from .series import series_of

LEAST_FOUND, MOST_ACCUSED = 0.95, 0.01
Graded = list[tuple[Report, Json]]


def question(report: Report) -> Json:
    result = report.result
    fields = {"id": report.id, "question": report.question, "actual_answer": report.text,
              "actual_result": {"columns": result.columns, "rows": result.rows}, "label": "bad" if report.fault else "good"}
    return fields | ({"actual_sql": result.sql} if result.sql else {})


def grade(assay: Assay, reports: list[Report]) -> Graded:
    file = assay.write("reports.jsonl", "".join(json.dumps(question(report)) + "\n" for report in reports))
    assay.write("faults.json", json.dumps({report.id: asdict(report.fault) for report in reports if report.fault}, indent=1))
    reply = assay.do("run", file, "--mode", "agent")
    assay.write("results.json", json.dumps(reply, indent=1))
    by_id = {result["id"]: result for result in reply["results"]}
    require(len(by_id) == len(reports), "the run left out results")
    return [(report, by_id[report.id]) for report in reports]


def accused(result: Json) -> bool:
    return bool(result["verdict"] == "bad" and result["reason"] == "contradicts_rows")


def claims(result: Json, *statuses: str) -> list[Json]:
    return [claim for claim in result.get("claims") or [] if claim["status"] in statuses]


def unsupported(result: Json) -> bool:
    return bool(claims(result, "unsupported"))


def share_of(graded: Graded, test: Callable[[Json], bool]) -> str:
    return share(sum(test(result) for _, result in graded), len(graded))


def show_shares(graded: Graded) -> None:
    parts: dict[str, Graded] = defaultdict(list)
    for report, result in graded:
        names = [f"style: {report.style}", f"language: {report.language}", f"rows: {report.result.shape}"]
        for name in names + ([f"fault: {report.fault.kind}"] if report.fault else []):
            parts[name].append((report, result))
    header("Reports", "Faults found", "Right, but accused", "Right, with an unsupported claim")
    for name, part in [("all", graded), *sorted(parts.items())]:
        faulty, right = [pair for pair in part if pair[0].fault], [pair for pair in part if not pair[0].fault]
        row(name, share_of(faulty, accused), share_of(right, accused), share_of(right, unsupported))


def show_misses(graded: Graded, most: int) -> None:
    seen: Counter[str] = Counter()
    for report, result in graded:
        if fault := report.fault:
            miss = "" if accused(result) else f"not found: {fault.kind}"
        else:
            miss = "accused" if accused(result) else "unsupported" if unsupported(result) else ""
        seen[miss] += 1
        if not miss or seen[miss] > most:
            continue
        print(f"=== {report.id}, {miss} ({report.style}, {report.language}): {result['verdict']}, {result['reason']}")
        print(*filter(None, [report.question, report.result.sql]), report.result.columns, *report.result.rows, sep="\n")
        print(f"\n{report.text}\n")
        if fault:
            print(f"  planted at {fault.start}-{fault.end}: {report.text[fault.start:fault.end]!r} for {fault.instead_of!r}")
        for claim in claims(result, "contradicted", "unsupported"):
            print(f"  {claim['status']} at {claim['start']}-{claim['end']}: {claim['text']!r}: {claim.get('working', '')}")
        print()


def given_result(file: Path) -> results.Result:
    try:
        result = results.read(file)
    except (OSError, ValueError) as problem:
        raise SystemExit(f"FAILED: {file}: {problem}") from problem
    require(series_of(result), f"{file} has no column of numbers to report on")
    return result


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, help="by default a fresh one")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N of each kind of miss")
    parser.add_argument("--results", type=full_path, nargs="+", default=[], metavar="CSV", help="report on these rows")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    require(options.count >= 2, "--count must be at least 2")
    seed = secrets.randbelow(10 ** 6) if options.seed is None else options.seed
    print(f"Seed {seed}: {options.count} reports.\n", flush=True)
    given = [given_result(file) for file in options.results]
    graded = grade(assay, [make(seed, number, given) for number in range(1, options.count + 1)])
    show_misses(graded, options.show)
    show_shares(graded)
    found = [(report.fault, result) for report, result in graded if report.fault and accused(result)]
    in_place = sum(any(claim["start"] < fault.end and fault.start < claim["end"] for claim in claims(result, "contradicted"))
                   for fault, result in found)
    print(f"\nOf the faults found, the contradicted words overlap the planted ones in {share(in_place, len(found))}.")
    right = [result for report, result in graded if not report.fault]
    return check_goals({
        f"at least {LEAST_FOUND:.0%} of the faults are found": len(found) >= LEAST_FOUND * (len(graded) - len(right)),
        f"at most {MOST_ACCUSED:.0%} of the right reports are accused": sum(map(accused, right)) <= MOST_ACCUSED * len(right),
    })
