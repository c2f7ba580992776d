"""Whether agent mode finds the wrong numbers that people marked, with no model.

The file is JSON lines with id, question, actual_answer, actual_result and label.
Exits 1 unless at least 85% of the wrong sentences are bad, and at most 3% of the right ones.
"""

import argparse

from ..assay import Assay, Json, full_path
from ..figures import header, row, share
from ..meaning.grading import check_goals
from .checking import accused, claims

LEAST_FOUND, MOST_ACCUSED = 0.85, 0.03


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=full_path)
    parser.add_argument("--from-id", default="", help="leave out the ids that sort before this one")
    parser.add_argument("--show", action="store_true", help="print each miss")


def show_miss(result: Json) -> None:
    print(f"{result['id']}, labelled {result['label']}: {result['actual_answer']}")
    for claim in claims(result, "contradicted", "unsupported"):
        print(f"  {claim['status']}: {claim['text']!r}: {claim.get('working', '')}")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    results = [result for result in assay.do("run", options.file, "--mode", "agent")["results"] if result["id"] >= options.from_id]
    for result in results:
        if options.show and accused(result) != (result["label"] == "bad"):
            show_miss(result)
    wrong, right = ([accused(result) for result in results if result["label"] == label] for label in ("bad", "good"))
    header("Sentences", "Wrong, and bad", "Right, but bad")
    row(f"{len(wrong)} wrong, {len(right)} right", share(sum(wrong), len(wrong)), share(sum(right), len(right)))
    return check_goals({
        f"at least {LEAST_FOUND:.0%} of the wrong sentences are bad": sum(wrong) >= LEAST_FOUND * len(wrong),
        f"at most {MOST_ACCUSED:.0%} of the right ones are": sum(right) <= MOST_ACCUSED * len(right),
    })
