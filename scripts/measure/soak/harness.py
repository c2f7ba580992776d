"""What the trials share: their data, and readings of the binary's processes and workspace."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..assay import Assay, Json, Server, require


def eventually(holds: Callable[[], object], problem: str) -> None:
    end = time.monotonic() + 60
    while not holds():
        require(time.monotonic() < end, problem)
        time.sleep(0.05)


def family(pid: int) -> list[int]:
    """A process and its workers."""
    pids = [pid]
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            pids += map(int, children.read_text().split())
    return pids


def megabytes(pid: int, field: str = "VmRSS") -> float:
    total = 0.0
    for each in family(pid):
        with suppress(OSError, IndexError):
            total += int(Path(f"/proc/{each}/status").read_text().split(field + ":")[1].split()[0]) / 1e3
    return total


@contextmanager
def peak_megabytes(pid: int) -> Iterator[list[float]]:
    """Readings of a process and its workers, of which the largest is their peak."""
    peaks, ended = [0.0], threading.Event()

    def watch() -> None:
        while not ended.wait(0.01):
            peaks.append(megabytes(pid, "VmHWM"))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peaks
    finally:
        ended.set()


@dataclass
class Outcome:
    status: int
    reply: Json
    seconds: float
    megabytes: float


class Subject(Assay):
    """The binary under trial, with made-up files to give it."""

    def measure(self, *words: object) -> Outcome:
        start, process = time.monotonic(), self.start(*words)
        with peak_megabytes(process.pid) as peaks:
            output, _ = process.communicate()
        return Outcome(process.returncode, json.loads(output), time.monotonic() - start, max(peaks))

    def generation(self, number: int, rows: int) -> Path:
        """A file for the table facts, in which every row says which file it is from."""
        return self.write(f"{number}/facts.csv", "id,generation,note\n" + "".join(f"{i},{number},n{i * 7919 % 100003}\n" for i in range(rows)))

    def questions(self, count: int) -> Path:
        """Every third answer is wrong."""
        lines = (f"{i},Question {i},SELECT count(*) + {i} FROM facts,SELECT {i + (i % 3 == 0)} + count(id) FROM facts\n" for i in range(count))
        return self.write(f"questions-{count}.csv", "id,question,expected_sql,actual_sql\n" + "".join(lines))

    def check_state(self) -> None:
        with closing(sqlite3.connect(self.workspace / "state.sqlite", timeout=30)) as state:
            found = state.execute("PRAGMA integrity_check").fetchall() + state.execute("PRAGMA foreign_key_check").fetchall()
        require(found == [("ok",)], found)

    def temporary_bytes(self) -> int:
        total = 0
        for path in (self.workspace / "tmp").rglob("*"):
            with suppress(OSError):
                total += path.stat().st_size if path.is_file() else 0
        return total


WHOLE = "SELECT count(*), min(generation), max(generation) FROM facts"


def check_run(run: Json, count: int) -> None:
    verdicts = [(result["id"], result["verdict"]) for result in run["results"]]
    require(verdicts == [(str(i), "bad" if i % 3 == 0 else "good") for i in range(count)], f"run {run['id']} lost, doubled or changed a result")


def open_files(server: Server) -> int:
    return sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in family(server.process.pid))
