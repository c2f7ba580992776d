"""The assistant, on the demo's agent with one instruction taken away, and a real model.

For each instruction it prints the causes of the run without it, and tries the first cause's proposal.
Whether that cause names the instruction is for the reader to say. With --work, it reuses the agent's answers.
"""

import argparse
import json

from . import figures
from .assay import Assay, Json

DEMO = "bike-shop"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("--instructions", type=int, nargs="+", default=[1, 2], help="those to take away in turn, from 1")
    parser.add_argument("--example-too", action="store_true", help="also take away the example of that number, which shows the same rule")


def graded(assay: Assay, agent: str) -> Json:
    """A run of the agent, graded by this binary. The agent is asked only if it never was."""
    for run in reversed(assay.do("runs")["runs"]):
        if run.get("agent") == agent and "with" not in run and not run["summary"]["pending"]:
            return assay.do("regrade", run["id"])
    return assay.do("run", "--agent", agent, "--ask-parallel", 1)


def good_in(run: Json) -> set[str]:
    return {result["id"] for result in run["results"] if result["verdict"] == "good"}


def without(assay: Assay, definition: Json, number: int, example_too: bool) -> str:
    name = f"without-{number}" + ("-and-example" if example_too else "")
    if name not in {agent["name"] for agent in assay.do("agent", "list")["agents"]}:
        lesser = {key: value for key, value in definition.items() if key != "instruction_ids"} | {"name": name}
        for part in ["instructions", "examples"] if example_too else ["instructions"]:
            lesser[part] = [item for place, item in enumerate(definition[part], 1) if place != number]
        assay.do("agent", "import", assay.write(f"{name}.json", json.dumps(lesser)))
    return name


def first_proposal(assay: Assay, run: Json) -> Json | None:
    if not run["causes"]:
        return None
    cause = run["causes"][0]
    proposals = assay.do("assist", "run", run["id"])["proposals"]
    return next((dict(p) for p in proposals if p["reason"].startswith(cause["summary"][:200])), None)


def measure(assay: Assay, whole: Json, agent: str) -> bool:
    lesser = graded(assay, agent)
    lost, gained = good_in(whole) - good_in(lesser), good_in(lesser) - good_in(whole)
    print(f"Good: {len(good_in(whole))} with it and {len(good_in(lesser))} without. Lost: {sorted(lost)}. Gained: {sorted(gained)}.")
    for cause in lesser["causes"]:
        print(f"Cause: {cause['summary']}")
    proposal = first_proposal(assay, lesser)
    if not proposal:
        print("There is no proposal for a first cause.")
        return False
    print("Proposal:", json.dumps({key: proposal[key] for key in ("instruction", "term", "join", "example") if key in proposal}))
    trial = assay.do("proposal", "try", proposal["id"], "--ask-parallel", 1)
    taught = good_in(assay.do("show", trial["after"]["id"]))
    print(f"Good with it: {len(taught)}. It wins back {len(lost & taught)} of the {len(lost)} lost. Broken: {trial['broken']}.\n")
    figures.header("Questions", "Count", "Good before", "Good after")
    for title, part in (("It was made from", trial["made_from"]), ("Others", trial["others"])):
        figures.row(title, len(part["question_ids"]), part["before"]["good"], part["after"]["good"])
    return 2 * len(lost & taught) > len(lost) > 0


def run(assay: Assay, options: argparse.Namespace) -> bool:
    assay.model = options.model
    if not assay.do("runs")["runs"]:
        assay.do("demo", "--mode", "chat")
    definition = assay.do("agent", "export", DEMO)["definition"]
    whole = graded(assay, DEMO)
    met = []
    for number in options.instructions:
        print(f"\nWithout “{definition['instructions'][number - 1]}”\n", flush=True)
        met.append(measure(assay, whole, without(assay, definition, number, options.example_too)))
    return all(met)
