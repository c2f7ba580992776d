"""A server under rude clients, runaway queries, the command line, and a long day's work."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from .. import figures
from ..assay import Server, require
from .harness import WHOLE, Subject, check_run, eventually, megabytes, open_files

ROWS = 200_000
RUNAWAYS = {
    "a cross join": "SELECT sum(hash(a.note, b.note, c.id)) FROM facts a, facts b, facts c",
    "an endless recursion": "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r",
    "a huge string": "SELECT length(repeat(note, 500000000)) FROM facts",
}


def leaving_clients(assay: Subject) -> None:
    export = {"sql": "SELECT * FROM facts, range(5)"}
    with assay.serve("--workers", 1) as server:
        server.do("POST", "/sql", {"sql": WHOLE})
        before = open_files(server)
        for i in range(20):
            with closing(server.send("POST", "/sql/export", export)) as connection:
                if i % 2:
                    connection.getresponse().read(1000)
        server.do("POST", "/sql", {"sql": WHOLE})
        # SQLite keeps the connections that it opened meanwhile.
        eventually(lambda: assay.temporary_bytes() == 0 and open_files(server) <= before + 6, "an abandoned export was not cleared")
        figures.row("20 clients leave before or during a download", f"No temporary file left; {open_files(server)} open files, against {before} before")


def both_at_once(assay: Subject) -> None:
    def work() -> None:
        for number in range(1, 7):
            assay.do("load", assay.generation(number, ROWS))
            check_run(assay.do("run", assay.questions(50)), 50)
            assay.do("backup", f"backup-{number}")

    with assay.serve() as server, ThreadPoolExecutor() as pool:
        working, requests = pool.submit(work), 0
        while not working.done():
            [[rows, low, high]] = server.do("POST", "/sql", {"sql": WHOLE})["rows"]
            require(rows == ROWS and low == high, "the server saw half a load")
            server.do("PUT", "/agents/bot", {"description": str(requests)})
            requests += 2
        working.result()
        require(server.do("GET", "/runs")["total"] == 6, "the server does not see the command line's runs")
    for number in range(1, 7):
        copy = Subject(assay.binary, assay.folder)
        copy.workspace = assay.folder / f"backup-{number}"
        copy.check_state()
        require(copy.do("sql", WHOLE)["rows"] == [[ROWS, number, number]] and copy.do("runs")["total"] == number, "a backup is not whole")
    figures.row("6 loads, runs and backups beside a busy server", f"{requests:,} reads and writes with no error; every table and backup whole")


def runaways(assay: Subject) -> None:
    with assay.serve("--timeout", "3s", "--max-memory", "500MB") as server, ThreadPoolExecutor() as pool:
        for name, sql in RUNAWAYS.items():
            start, running, others = time.monotonic(), pool.submit(server.call, "POST", "/sql", {"sql": sql}), 0
            while not running.done():
                others += server.do("POST", "/sql", {"sql": "SELECT 1"})["rows"] == [[1]]
            status, reply = running.result()
            flag = next((flag for flag in ("--timeout", "--max-memory") if flag in str(reply)), None)
            require(status == 422 and flag and others, f"{name} gave {reply}")
            figures.row(f"Runaway: {name}, under 3 s and 500 MB", f"Ended by `{flag}` after {time.monotonic() - start:.1f} s; {others:,} other queries ran meanwhile")


def query(server: Server, i: int) -> None:
    some = f"SELECT id, note FROM facts WHERE id BETWEEN {i} AND {i + 20}"
    path, body, wanted = [
        ("/sql", {"sql": some}, 200),
        ("/sql", {"sql": f"SELECT TOP 3 id / {i + 1} FROM facts", "dialect": "tsql"}, 200),
        ("/sql", {"sql": f"SELECT missing_{i} FROM facts"}, 422),
        ("/compare", {"expected": some, "actual": some + f" AND id != {i + i % 2 * 99}"}, 200),
        ("/sql/export", {"sql": some}, 200),
    ][i % 5]
    with closing(server.send("POST", path, body)) as connection:
        response = connection.getresponse()
        require(response.status == wanted and response.read(), f"{body} gave {response.status}")


def goroutines(server: Server) -> int:
    """End the server, which on this signal lists them. Those that wait for a connection leave after 10 s."""
    time.sleep(21)
    server.process.send_signal(signal.SIGQUIT)
    server.process.wait()
    server.log.seek(0)
    return server.log.read().count(b"\ngoroutine ")


def long_day(assay: Subject) -> None:
    used = []
    for count in (1000, 10_000):
        with assay.serve() as server, ThreadPoolExecutor(2) as pool:
            list(pool.map(query, [server] * count, range(count)))
            used.append((megabytes(server.process.pid), open_files(server), assay.temporary_bytes(), goroutines(server)))
    figures.row("10,000 queries, comparisons and exports, against 1,000", "; ".join(
        f"{late:,.0f} {name} against {early:,.0f}" for name, early, late in zip(("MB", "open files", "temporary bytes", "goroutines"), *used, strict=True)))
    require(all(late <= 1.25 * early for early, late in zip(*used, strict=True)), "something grows with each query")


def run(assay: Subject) -> None:
    assay.do("load", assay.generation(0, ROWS))
    for trial in (leaving_clients, both_at_once, runaways, long_day):
        trial(assay)
