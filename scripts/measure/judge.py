"""The judge, on labelled answers, beside a plain yes-or-no prompt and a search for the expected answer.

Each file is JSON lines with question, expected_answer, actual_answer and label.
"""

import argparse
import json
import re
import time
import uuid
from pathlib import Path

from . import figures, ollama
from .assay import Assay, full_path
from .figures import share

ARMS = ["assay", "plain", "containment"]
PLAIN_PROMPT = (
    "Question: {question}\nExpected answer: {expected_answer}\nGiven answer: {actual_answer}\n\n"
    "Is the given answer correct, going by the expected answer? Reply yes or no."
)


def by_assay(assay: Assay, model: str, rows: list[dict[str, str]], keep: Path | None) -> tuple[list[str], float]:
    """A new workspace has no stored replies, so the time is the model's."""
    fresh = assay.within(uuid.uuid4().hex, model)
    run = fresh.do("run", fresh.write("answers.json", json.dumps(rows)), "--mode", "agent")
    if keep:
        keep.write_text(json.dumps(run))
    return [result["verdict"] for result in run["results"]], run["seconds"]


def by_containment(rows: list[dict[str, str]]) -> tuple[list[str], float]:
    """Good if the answer has the expected one's words in a row, whatever their case and punctuation."""

    def words(text: str) -> str:
        return " ".join(["", *re.sub(r"[^\w\s]", "", text.lower()).split(), ""])

    return ["good" if words(row["expected_answer"]) in words(row["actual_answer"]) else "bad" for row in rows], 0.0


def by_plain_prompt(model: str, rows: list[dict[str, str]]) -> tuple[list[str], float]:
    verdicts, start = [], time.monotonic()
    for row in rows:
        word = re.match(r"\W*(yes|no)\b", ollama.ask(model, PLAIN_PROMPT.format(**row), 1).lower())
        verdicts.append({"yes": "good", "no": "bad"}[word[1]] if word else "needs_review")
    return verdicts, time.monotonic() - start


def accepted(rows: list[dict[str, str]], run: Path) -> list[dict[str, str]]:
    """The answers that were good by the model's word. It is not asked about the expected answer itself."""
    results = json.loads(run.read_text())["results"]
    return [row for row, result in zip(rows, results, strict=True) if result["reason"] == "judge_accepts"]


def print_row(name: str, labels: list[str], verdicts: list[str], seconds: float) -> None:
    pairs = list(zip(labels, verdicts, strict=True))
    decided = [(label, verdict) for label, verdict in pairs if verdict != "needs_review"]
    figures.row(
        name,
        share(len(decided), len(pairs)),
        share(sum(label == verdict for label, verdict in decided), len(decided)),
        share(pairs.count(("bad", "good")), labels.count("bad")),
        share(pairs.count(("good", "bad")), labels.count("good")),
        f"{seconds / len(pairs):.1f}",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("files", nargs="+", type=full_path)
    parser.add_argument("--arms", nargs="+", choices=ARMS, default=ARMS)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth answer")
    parser.add_argument("--keep", type=full_path, help="a folder for the JSON of assay's runs")
    parser.add_argument("--good-in", type=full_path, help="take only the answers that the runs kept in this folder accepted")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    figures.header("Answers, judge", "Decides", "Agrees where it decides", "Bad answers passed", "Good answers failed", "Seconds each")
    for file in options.files:
        rows = [json.loads(line) for line in file.read_text().splitlines()][:: options.every]
        name = f"{file.parent.name}-{file.stem}"
        if options.good_in:
            rows = accepted(rows, options.good_in / f"{name}.json")
        for arm in options.arms:
            if arm == "assay":
                outcome = by_assay(assay, options.model, rows, options.keep and options.keep / f"{name}.json")
            else:
                outcome = by_plain_prompt(options.model, rows) if arm == "plain" else by_containment(rows)
            print_row(f"{name}, {arm}", [row["label"] for row in rows], *outcome)
    return True
