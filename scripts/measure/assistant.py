"""The assistant, from a wrong answer to a published fix, with a real model.

It works on the demo's agent, without its fiscal calendar, and prints each command and what it says.
"""

import argparse
import json
import shlex

from .assay import Assay, require

CORRECTION = (
    "It uses calendar quarters. Our fiscal Q1 is February to April, Q2 is May to July, Q3 is August to October, and Q4 is November to January."
)


def orders_between(first: str, last: str) -> str:
    return f"SELECT count(*) FROM orders WHERE order_date BETWEEN '{first}' AND '{last}'"


QUESTIONS = {
    "How many orders were placed in Q1 of fiscal 2025?": orders_between("2025-02-01", "2025-04-30"),
    "How many orders were placed in Q2 of fiscal 2024?": orders_between("2024-05-01", "2024-07-31"),
    "How many orders were placed in Q3 of fiscal 2025?": orders_between("2025-08-01", "2025-10-31"),
    "How many orders were placed in Q4 of fiscal 2024?": orders_between("2024-11-01", "2025-01-31"),
    "How many stores are there?": "SELECT count(*) FROM stores",
    "How many orders were returned?": "SELECT count(*) FROM orders WHERE status = 'returned'",
}
AGENT = {
    "name": "bike-shop",
    "catalog": "bike_shop",
    "tables": ["orders", "order_lines", "products", "customers", "stores"],
    "benchmark": [{"question": question, "expected_sql": sql} for question, sql in QUESTIONS.items()],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    def show(*words: str, may_fail: bool = False) -> None:
        print(f"\n$ assay {shlex.join(words)}", flush=True)
        require(assay.show(*words) == 0 or may_fail, f"assay {shlex.join(words)}")

    assay.model = options.model
    assay.do("demo", "--mode", "chat")
    show("agent", "import", assay.write("agent.yaml", json.dumps(AGENT)).name)
    show("ask", "bike-shop", "How many orders were placed in Q1 of fiscal 2024?")
    show("sql", orders_between("2024-02-01", "2024-04-30"))
    show("assist", "answer", "1", CORRECTION)
    show("proposal", "try", "1")
    show("proposal", "accept", "1")
    show("proposal", "try", "2", may_fail=True)  # the example, if the agent found one
    show("agent", "publish", "bike-shop")
    show("agent", "export", "bike-shop", "--stage", "production")
    show("assist", "conversation", "1")
    show("assist", "week", "bike-shop")
    show("assist", "run", "2")
    return True
