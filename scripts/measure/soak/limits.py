"""Input past each default limit."""

import http.client
import time
from contextlib import closing

from .. import figures
from ..assay import require
from .harness import Subject, megabytes

MOST_MEGABYTES = 500


def refused(assay: Subject, trial: str, sign: str, *words: object) -> None:
    outcome = assay.measure(*words)
    require(sign in str(outcome.reply) and outcome.megabytes < MOST_MEGABYTES, f"{trial}: {str(outcome)[-400:]}")
    figures.row(trial, f"`{sign}` after {outcome.seconds:.1f} s and {outcome.megabytes:.0f} MB")


def run(assay: Subject) -> None:
    assay.do("load", assay.generation(0, 10))
    long_sql = assay.write("long.csv", "question,expected_sql,actual_sql\nq,SELECT 1,SELECT 1" + "+1" * 5_000_000)
    refused(assay, "10 MB of SQL", "--max-sql", "run", long_sql)
    refused(assay, "50,000 levels of brackets", "--max-nesting", "sql", "SELECT " + "(" * 50_000 + "1" + ")" * 50_000, "--dialect", "tsql")
    refused(assay, "A million questions", "--max-questions", "run", assay.questions(1_000_000))
    refused(assay, "A reply of a trillion rows", "truncated", "sql", "FROM range(1000000000000)")
    refused(assay, "An export of 100 GB", "--max-export", "sql", "SELECT repeat('x', 1000) FROM range(100000000)", "-o", "out.csv")
    require(not list(assay.folder.glob("*out.csv*")), "an export past its cap left a file")
    with assay.serve() as server:
        for trial, path in (("A request of 5 GB", "/sql"), ("An upload of 5 GB", "/tables?filename=a.csv")):
            start = time.monotonic()
            with closing(http.client.HTTPConnection(server.address, timeout=30)) as connection:
                connection.request("POST", "/api/v1" + path, b" " * 65_000, {"Content-Length": "5000000000", "Content-Type": "application/json"})
                status, used = connection.getresponse().status, megabytes(server.process.pid, "VmHWM")
            require(status == 413 and used < MOST_MEGABYTES, f"{trial} gave {status}")
            figures.row(trial, f"413 after {time.monotonic() - start:.1f} s and {used:.0f} MB")
