"""The binary on a workspace of its own, as a command and as a server."""

import http.client
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[2]
Json = dict[str, Any]


def full_path(given: str) -> Path:
    """The type of an argument that is a path. It is made absolute, as assay runs in another folder."""
    return Path(given).resolve()


def require(holds: object, problem: object) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {problem}")


class Assay:
    def __init__(self, binary: Path, folder: Path, model: str = "") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.binary, self.folder, self.model = binary, folder, model
        self.workspace = folder / "workspace"

    def within(self, name: str, model: str = "") -> "Assay":
        """The same binary on another workspace, in a folder below this one's."""
        return Assay(self.binary, self.folder / name, model)

    def command(self, *words: object) -> list[str]:
        return [str(self.binary), "--dir", str(self.workspace), *map(str, words)]

    def environment(self) -> dict[str, str]:
        """Nothing listens on port 0, so a measurement that names no model reaches none."""
        return os.environ | ({"ASSAY_MODEL": self.model} if self.model else {"OLLAMA_HOST": "127.0.0.1:0", "ASSAY_MODEL_URL": ""})

    def start(self, *words: object, stderr: IO[bytes] | int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(self.command("--json", *words), cwd=self.folder, env=self.environment(), stdout=subprocess.PIPE, stderr=stderr)

    def call(self, *words: object) -> Json:
        """What a command replies, which may be an error."""
        return dict(json.loads(self.start(*words).communicate()[0]))

    def do(self, *words: object) -> Json:
        process = self.start(*words)
        reply = dict(json.loads(process.communicate()[0]))
        require(process.returncode == 0, f"assay {words} gave {reply}")
        return reply

    def show(self, *words: object) -> int:
        """Lets a command print for people, and returns its exit status."""
        return subprocess.run(self.command(*words), cwd=self.folder, env=self.environment(), check=False).returncode

    def write(self, name: str, text: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        return file

    @contextmanager
    def serve(self, *flags: object) -> Iterator["Server"]:
        with tempfile.TemporaryFile() as log, self.start("serve", "--addr", "127.0.0.1:0", *flags, stderr=log) as process:
            try:
                yield Server(process, log)
            finally:
                process.terminate()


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
