"""SIGKILL at seeded moments of loads, runs and the server's writes."""

import http.client
import itertools
import random
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from .. import figures
from ..assay import Server, require
from .harness import WHOLE, Subject, check_run, eventually, family

ROWS, QUESTIONS, LOADS, RUNS, WRITES = 100_000, 600, 70, 65, 65


def is_alive(pid: int) -> bool:
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def kill_after(assay: Subject, process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    """Report whether the kill came before the process had ended by itself."""
    time.sleep(seconds)
    pids = family(process.pid)
    process.kill()
    process.communicate()
    require(process.returncode in (0, -9), f"{process.args!r} ended with {process.returncode}")
    eventually(lambda: not any(map(is_alive, pids)), "a worker outlived its parent")
    assay.check_state()
    return process.returncode != 0


def loads(assay: Subject, chance: random.Random) -> None:
    files = [assay.generation(number, ROWS) for number in range(2)]
    usual, present, killed, swapped = assay.measure("load", files[0]).seconds, 0, 0, 0
    while killed < LOADS:
        hit = kill_after(assay, assay.start("load", files[1 - present]), chance.uniform(0, 1.2 * usual))
        [[rows, low, high]] = assay.do("sql", WHOLE)["rows"]
        require(rows == ROWS and low == high and (hit or low != present), f"after a load the table has {rows} rows of {low} to {high}")
        killed, swapped, present = killed + hit, swapped + (hit and low != present), low
    figures.row(f"{LOADS} kills during a load", f"The table was whole each time: {LOADS - swapped} times the old one, {swapped} the new")


def runs(assay: Subject, chance: random.Random) -> None:
    questions, killed = assay.questions(QUESTIONS), 0
    while killed < RUNS:
        seen: list[object] = []
        killed += kill_after(assay, assay.start("run", questions), chance.uniform(0, 0.8))
        while (runs := assay.do("runs")["runs"]) and runs[0]["summary"]["pending"]:
            now = assay.do("show", runs[0]["id"])["results"]
            require(runs[0]["status"] == "paused" and all(result in now for result in seen), "a stored result was lost")
            seen = now
            if killed < RUNS:
                killed += kill_after(assay, assay.start("resume", runs[0]["id"]), chance.uniform(0, 0.8))
            else:
                assay.do("resume", runs[0]["id"])
    finished = assay.do("runs")["runs"]
    for run in finished:
        check_run(assay.do("show", run["id"]), QUESTIONS)
    figures.row(f"{RUNS} kills during a run", f"{len(finished)} runs of {QUESTIONS} questions resumed to the right verdicts, none lost or doubled")


def writes(assay: Subject, chance: random.Random) -> None:
    numbers, acknowledged = itertools.count(), set()

    def review(server: Server, result: int) -> None:
        with suppress(OSError, http.client.HTTPException, ValueError):
            for number in numbers:
                if server.call("POST", f"/runs/1/results/{result}/reviews", {"verdict": "good", "comment": str(number)})[0] == 200:
                    acknowledged.add(str(number))

    for round_number in range(WRITES):
        with assay.serve() as server:
            writers = [threading.Thread(target=review, args=(server, 1 + 4 * round_number + i)) for i in range(4)]
            for writer in writers:
                writer.start()
            require(kill_after(assay, server.process, chance.uniform(0.1, 0.4)), "the server ended by itself")
            for writer in writers:
                writer.join()
    stored = [each["comment"] for result in assay.do("show", 1)["results"] for each in result.get("reviews", [])]
    require(acknowledged and acknowledged <= set(stored) and len(set(stored)) == len(stored), "an acknowledged write was lost or doubled")
    figures.row(f"{WRITES} kills of a server under writes", f"All {len(acknowledged):,} acknowledged writes were there")


def run(assay: Subject) -> None:
    chance = random.Random(1)
    for trial in (loads, runs, writes):
        trial(assay, chance)
    require(assay.temporary_bytes() == 0, "temporary files were left")
