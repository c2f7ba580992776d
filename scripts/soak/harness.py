"""The binary on a workspace of its own, as a command and as a server."""

import http.client
import json
import os
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]


def report(trial: str, outcome: str) -> None:
    print(f"| {trial} | {outcome} |", flush=True)


def require(holds: object, problem: object) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {problem}")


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


class Assay:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder, self.workspace = binary, folder, folder / "workspace"

    def start(self, *words: object, stderr: IO[bytes] | int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        command = [str(self.binary), *map(str, words), "--json", "--dir", str(self.workspace)]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=stderr, env=os.environ | {"OLLAMA_HOST": "127.0.0.1:0"})

    def measure(self, *words: object) -> Outcome:
        start, process = time.monotonic(), self.start(*words)
        with peak_megabytes(process.pid) as peaks:
            output, _ = process.communicate()
        return Outcome(process.returncode, json.loads(output), time.monotonic() - start, max(peaks))

    def do(self, *words: object) -> Json:
        outcome = self.measure(*words)
        require(outcome.status == 0, f"assay {words} gave {outcome.reply}")
        return outcome.reply

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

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

    @contextmanager
    def serve(self, *flags: object) -> Iterator["Server"]:
        with tempfile.TemporaryFile() as log, self.start("serve", "--addr", "127.0.0.1:0", *flags, stderr=log) as process:
            try:
                yield Server(process, log)
            finally:
                process.terminate()


WHOLE = "SELECT count(*), min(generation), max(generation) FROM facts"


def check_run(run: Json, count: int) -> None:
    verdicts = [(result["id"], result["verdict"]) for result in run["results"]]
    require(verdicts == [(str(i), "bad" if i % 3 == 0 else "good") for i in range(count)], f"run {run['id']} lost, doubled or changed a result")


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
        assert process.stdout
        self.process, self.log = process, log
        self.address: str = json.loads(process.stdout.readline())["url"].removeprefix("http://")

    def send(self, method: str, path: str, body: object = None) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection(self.address, timeout=600)
        connection.request(method, "/api/v1" + path, None if body is None else json.dumps(body), {"Content-Type": "application/json"})
        return connection

    def call(self, method: str, path: str, body: object = None) -> tuple[int, Json]:
        with closing(self.send(method, path, body)) as connection:
            response = connection.getresponse()
            return response.status, json.load(response)

    def do(self, method: str, path: str, body: object = None) -> Json:
        status, reply = self.call(method, path, body)
        require(status < 300, f"{method} {path} gave {reply}")
        return reply

    def upload(self, path: str, file: Path) -> tuple[int, Json]:
        with closing(http.client.HTTPConnection(self.address, timeout=600)) as connection:
            connection.request("POST", f"/api/v1{path}?filename={file.name}", file.read_bytes(), {"Content-Type": "application/octet-stream"})
            response = connection.getresponse()
            return response.status, json.load(response)

    def open_files(self) -> int:
        return sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in family(self.process.pid))
