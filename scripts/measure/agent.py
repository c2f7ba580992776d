"""The built-in agent, on a seeded sample of Spider's development set.

Beside it stands the same model given only the schema and the question. Both
know the foreign keys, and assay grades both by the same rules. An answer that
is left for review counts as not right. With --work, it takes up where it stopped.
"""

import argparse
import itertools
import json
import random
import re
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from . import figures, ollama
from .assay import Assay, Json, full_path
from .spider import database_of, rows_in_sqlite


class Arms:
    def __init__(self, assay: Assay, options: argparse.Namespace) -> None:
        self.assay, self.options = assay, options

    def write(self, name: str, content: object) -> Path:
        return self.assay.write(f"{name}.json", json.dumps(content))

    def read(self, name: str, query: str) -> list[Any]:
        return rows_in_sqlite(self.options.spider, name, query)

    def grade(self, name: str, questions: list[Json], *words: object) -> Json:
        """Start the run of that name, or take it up again."""
        for run in self.assay.do("runs")["runs"]:
            if run["name"] == name:
                return self.assay.do("resume", run["id"], "--ask-parallel", 1)
        file = self.write(name, questions)
        return self.assay.do("run", file, "--dialect", "sqlite", "--rules", self.options.rules, *words)

    def agent(self, name: str, questions: list[Json]) -> tuple[Json, float]:
        keys = self.read(
            name,
            'SELECT t.name, k."from", k."table", k."to" FROM sqlite_master t, pragma_foreign_key_list(t.name) k'
            " WHERE t.type = 'table' AND k.\"to\" IS NOT NULL",
        )
        joins = [{"left": a, "right": b, "condition": f"{a}.{x} = {b}.{y}"} for a, x, b, y in keys]
        self.assay.do("agent", "import", self.write(name, {"catalog": name, "dialect": "sqlite", "joins": joins}), "--name", name)
        run = self.grade(f"agent-{name}", questions, "--agent", name, "--ask-parallel", 1)
        return run, run["seconds"]

    def plain(self, name: str, questions: list[Json]) -> tuple[Json, float]:
        tables = self.read(name, "SELECT sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        schema = "\n".join(" ".join(sql.split()) + ";" for (sql,) in tables)
        answered, seconds = [], 0.0
        for question in questions:
            kept = self.assay.folder / f"reply-{question['id']}.json"
            if not kept.exists():
                start = time.monotonic()
                reply = ollama.ask(self.options.model, question["question"], 400, f"Answer with one SQLite query and nothing else.\n\n{schema}")
                self.write(kept.stem, {"reply": reply, "seconds": time.monotonic() - start})
            stored = json.loads(kept.read_text())
            answered.append(question | {"actual_sql": query_in(stored["reply"])})
            seconds += stored["seconds"]
        return self.grade(f"plain-{name}", answered), seconds


def query_in(reply: str) -> str:
    """Find the query in a reply, so that words or a fence around it cost the plain model nothing."""
    fenced = re.search(r"```(?:\w*\n)?(.*?)(```|$)", reply, re.DOTALL)
    text = fenced[1] if fenced else reply
    query = re.search(r"(^\s*WITH|\bSELECT)\b[^;]*", text, re.IGNORECASE | re.MULTILINE)
    return query[0].strip() if query else text


def sample(spider: Path, size: int, seed: int) -> list[Json]:
    """Return the questions by database, so that Ollama reads each schema once."""
    rows = random.Random(seed).sample(list(enumerate(json.loads((spider / "dev.json").read_text()))), size)
    return [
        {"id": str(number), "catalog": row["db_id"], "question": row["question"], "expected_sql": row["query"]}
        for number, row in sorted(rows, key=lambda pair: (pair[1]["db_id"], pair[0]))
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spider", type=full_path, help="a folder with dev.json and databases/NAME.sqlite")
    parser.add_argument("model")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--arms", nargs="+", choices=["agent", "plain"], default=["agent", "plain"])
    parser.add_argument("--rules", default="standard")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    assay = assay.within(re.sub(r"\W", "-", f"{options.model}-{options.size}-{options.seed}"), options.model)
    arms = Arms(assay, options)
    results: dict[str, list[Json]] = {arm: [] for arm in options.arms}
    seconds = dict.fromkeys(options.arms, 0.0)
    loaded = {table["catalog"] for table in assay.do("tables")["tables"]}
    for name, group in itertools.groupby(sample(options.spider, options.size, options.seed), lambda q: str(q["catalog"])):
        questions = list(group)
        if name not in loaded:
            assay.do("load", database_of(options.spider, name))
        for arm in options.arms:
            graded, took = getattr(arms, arm)(name, questions)
            results[arm] += graded["results"]
            seconds[arm] += took
            print(f"{name}, {arm}: {graded['summary']['good']} of {len(questions)} good", file=sys.stderr)

    print(f"{options.model}, {options.size} questions, seed {options.seed}, {options.rules} rules\n")
    figures.header("Arm", "Good", "Bad", "To review", "Accuracy", "Seconds a question")
    for arm, answers in results.items():
        counts = Counter(result["verdict"] for result in answers)
        accuracy = counts["good"] / len(answers)
        figures.row(arm, counts["good"], counts["bad"], counts["needs_review"], f"{accuracy:.0%}", f"{seconds[arm] / len(answers):.1f}")
    if len(results) == 2:
        agent, plain = ({r["id"] for r in results[arm] if r["verdict"] == "good"} for arm in ("agent", "plain"))
        print(f"\nOnly the agent is right on {len(agent - plain)}, and only the plain model on {len(plain - agent)}.")
    return True
