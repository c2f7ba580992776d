"""Drafts from data alone: their time, their lint, whether their mistakes fail, and their queries in the real engines.

The demo is always drafted. A .sqlite file is drafted in that dialect, and its queries run in SQLite too. A .sql dump is restored
in the PostgreSQL that ASSAY_TEST_POSTGRES names, which needs psycopg, and likewise. Anything else is loaded as it is.
"""

import argparse
import json
import random
import resource
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .assay import Assay, Json, full_path
from .dialects import postgres
from .dialects.engines import Rows
from .dialects.outcomes import rows_in, same_rows
from .figures import header, row

COUNT, MOST_SECONDS = 50, 30
Engine = Callable[[str], Rows | str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=full_path, nargs="*", help="a folder of tables, a .sqlite file, or a PostgreSQL dump")
    parser.add_argument("--sample", type=int, default=0, help="also print so many questions of each draft, drawn at random, to read")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    header("Data", "Questions", "Seconds", "CPU seconds", "Tables", "Joins", "Other findings", "Mistakes that pass", "Same in the real engine")
    holds, samples = True, []
    for path in [None, *options.data]:
        name = path.stem if path else "demo"
        own = assay.within(name)
        with loaded(own, path) as (flags, engine):
            draft, held = measure(own, name, flags, engine)
        holds &= held
        drawn = random.Random(name).sample(draft["questions"], min(options.sample, len(draft["questions"])))
        samples += [f"\n{name} {q['id']}: {q['question']}\n{q.get('expected_sql', 'To refuse.')}" for q in drawn]
    print(*samples, sep="\n")
    return holds


@contextmanager
def loaded(assay: Assay, path: Path | None) -> Iterator[tuple[list[str], Engine | None]]:
    """Yields the flags for a draft of some data, and the engine that the data came from."""
    if path is None:
        assay.do("demo", "--mode", "chat")
        yield ["--agent", "bike-shop"], None
    elif path.suffix == ".sql":
        with postgres.database(path.read_text()) as server:
            assay.do("load", server.url)
            yield ["--dialect", "postgres"], server.run
    elif path.suffix == ".sqlite":
        assay.do("load", path)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            yield ["--dialect", "sqlite"], lambda sql: [list(cells) for cells in database.execute(sql)]
    else:
        assay.do("load", path)
        yield [], None


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(assay: Assay, name: str, flags: list[str], engine: Engine | None) -> tuple[Json, bool]:
    (assay.folder / "draft.csv").unlink(missing_ok=True)
    started, cpu = time.monotonic(), cpu_seconds()
    draft = assay.do("draft", "--count", COUNT, "-o", "draft.csv", *flags)
    seconds, cpu = time.monotonic() - started, cpu_seconds() - cpu
    findings = [finding for finding in assay.do("lint", "draft.csv", *flags)["findings"] if finding["code"] != "unconfirmed"]
    passing = passing_mistakes(assay, draft)
    differing = differing_queries(assay, draft, engine) if engine else []
    queries = sum("expected_sql" in q for q in draft["questions"])
    reach = [f"{draft[part]['covered']} of {draft[part]['total']}" for part in ("tables", "joins")]
    row(name, len(draft["questions"]), f"{seconds:.1f}", f"{cpu:.1f}", *reach, len(findings),
        f"{len(passing)} of {len(draft['mistakes'])}", f"{queries - len(differing)} of {queries}" if engine else "")
    for fault in [*findings, *passing, *differing]:
        print("   ", fault)
    return draft, len(draft["questions"]) == COUNT and seconds <= MOST_SECONDS and not (findings or passing or differing)


def passing_mistakes(assay: Assay, draft: Json) -> list[str]:
    """Grades each mistake as an answer to its question, once that is confirmed."""
    questions = {q["id"]: q for q in draft["questions"]}
    answered = [questions[mistake["id"]] | {"unconfirmed": False, "actual_sql": mistake["sql"]} for mistake in draft["mistakes"]]
    if not answered:
        return []
    graded = assay.do("run", assay.write("mistakes.json", json.dumps(answered)), "--dialect", draft["dialect"], "--variants", 0)
    return [result["question"] for result in graded["results"] if result["verdict"] == "good"]


def differing_queries(assay: Assay, draft: Json, engine: Engine) -> list[str]:
    differing = []
    with assay.serve() as server:
        for question in filter(lambda q: "expected_sql" in q, draft["questions"]):
            want = engine(question["expected_sql"])
            got = rows_in(server.do("POST", "/sql", {"sql": question["expected_sql"], "dialect": draft["dialect"]}))
            if isinstance(want, str) or not same_rows(want, got, question["ordered"]):
                differing.append(f"{question['question']} {want} against {got}")
    return differing
