"""The built-in agent on 60 everyday questions, and on ten in agent mode.

The questions are about the demo and two of defog's databases. Those are restored in the PostgreSQL that ASSAY_TEST_POSTGRES
names, which needs psycopg, and their agents have nothing but the tables.
"""

import argparse
import json
import statistics
from collections import Counter
from pathlib import Path

from .. import figures
from ..assay import Assay, Json, full_path
from ..dialects import postgres

HERE = Path(__file__).parent
DATABASES = ["car_dealership", "broker"]
AS_OF = "2026-02-10"  # just after the demo's last order
LEAST_GOOD = 0.85


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("dumps", type=full_path, nargs="?", help="the folder of defog's dumps; without it, only the demo is asked")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    assay = assay.within("everyday", options.model)
    assay.do("demo", "--mode", "chat")
    sets = {"bike_shop": ask(assay, "bike_shop", "bike-shop")}
    for name in DATABASES if options.dumps else []:
        with postgres.database((options.dumps / f"{name}.sql").read_text()) as server:
            assay.do("load", server.url, "--catalog", name)
        assay.do("agent", "import", assay.write(f"{name}.json", json.dumps({"catalog": name})))
        sets[name] = ask(assay, name, name)
    sets["All"] = everyday = [result for results in sets.values() for result in results]
    sets["The demo's benchmark"] = assay.do("run", "--agent", "bike-shop", "--ask-parallel", 1, "--skip-fixes")["results"]

    figures.header("Questions", "Good", "Bad", "To review", "Median seconds", "Mean seconds")
    for name, results in sets.items():
        counts = Counter(result["verdict"] for result in results)
        figures.row(name, counts["good"], counts["bad"], counts["needs_review"], *seconds(results))
    reports = ask(assay, "reports", "bike-shop", "--mode", "agent")
    claims = Counter(claim["status"] for result in reports for claim in result.get("claims", []))
    print(f"\nIn agent mode, a median of {seconds(reports)[0]} s. Claims: {dict(claims)}")
    good = sum(result["verdict"] == "good" for result in everyday)
    return good >= LEAST_GOOD * len(everyday) and not claims["contradicted"]


def ask(assay: Assay, questions: str, agent: str, *flags: str) -> list[Json]:
    file = HERE / f"{questions}.yaml"
    return list(assay.do("run", file, "--agent", agent, "--as-of", AS_OF, "--ask-parallel", 1, "--skip-fixes", *flags)["results"])


def seconds(results: list[Json]) -> list[str]:
    taken = [result["seconds"] for result in results]
    return [f"{statistics.median(taken):.2f}", f"{statistics.mean(taken):.1f}"]
