"""The built server on loopback, with a team, an agent, and a fake Ollama."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from measure.assay import Assay

BINARY = Path(__file__).resolve().parents[3] / "bin/assay"
AGENT = {
    "name": "cafe",
    "description": "Drinks.",
    "catalog": "local",
    "tables": [{"name": "sales", "columns": [{"name": "price", "description": "Euros."}, {"name": "cups", "description": "Sold."}]}],
    "instructions": ["Count cups.", "Round prices."],
    "joins": [{"left": "sales", "right": "sales", "condition": "a.day = b.day"}],
    "connection": {"command": [sys.executable, "-S", str(Path(__file__).with_name("bot.py"))]},
    "benchmark": [
        {"id": "right", "question": "How many cups?", "expected_sql": "SELECT 12", "note": "All drinks."},
        {"id": "wrong", "question": "How many cups of chai?", "expected_sql": "SELECT 5"},
        {"id": "open", "question": "What sells?"},
    ],
}
# The fake model's queries, by words in the request, with which it errs as the small model of the manual's examples did.
WRONG_SQL = {
    "How many orders have we taken?": "SELECT 209",
    "A big order has more than 5 lines.": "SELECT COUNT(*) FROM orders WHERE shipping_fee > 10",
}


class FakeOllama(BaseHTTPRequestHandler):
    def reply(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.reply({"models": [{"name": "fake:latest", "digest": "f00d"}]})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/show":
            return self.reply({"model_info": {"general.architecture": "fake", "fake.context_length": 4096}})
        asked = request["messages"][-1]["content"]
        answer, _, expected = asked.partition("\nExpected: ")
        lacks_figure = expected[:1].isdigit() and expected.split()[0] not in answer
        verdict = "unsure" if "Perhaps" in asked else "no" if lacks_figure or "strict" in asked else "yes"
        told = "".join(message["content"] for message in request["messages"])
        content = {"verdict": verdict, "reason": "So it seems.", "sql": self.sql_for(asked, told), "answer": "One."}
        message = {"role": "assistant", "content": json.dumps(content)}
        odds = {"token": verdict, "logprob": -0.01, "top_logprobs": [{"token": "maybe", "logprob": -5}]}
        self.reply({"message": message, "logprobs": [odds], "done": True, "done_reason": "stop"})

    def sql_for(self, asked, told):
        return next((sql for words, sql in WRONG_SQL.items() if words in told), "SELECT 1")

    def log_message(self, *_):
        pass


@contextmanager
def team_server(folder, ollama_host, *flags):
    assay = Assay(BINARY, folder).do
    (folder / "sales.csv").write_text("drink,cups,price,day\nchai,5,3.5,2025-01-02\nmocha,7,,2025-01-03\n")
    (folder / "cafe.yaml").write_text(json.dumps(AGENT))
    assay("load", folder / "sales.csv")
    assay("agent", "import", folder / "cafe.yaml")
    assay("agent", "publish", "cafe")
    tokens = {"admin": assay("user", "add", "admin", "--admin")["token"]}
    for right in ("view", "edit", "manage"):
        tokens[right] = assay("user", "add", right)["token"]
        assay("user", "grant", right, "cafe", right)
    command = [BINARY, "serve", "--addr", "127.0.0.1:0", "--json", "--ask-tries", "1", "--dir", folder / "workspace", *flags]
    environment = os.environ | {"OLLAMA_HOST": ollama_host, "ASSAY_MODEL": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            yield SimpleNamespace(url=json.loads(process.stdout.readline())["url"], tokens=tokens)
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture
def fake_ollama(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), FakeOllama) as ollama:
        threading.Thread(target=ollama.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield f"127.0.0.1:{ollama.server_port}"
        ollama.shutdown()


@pytest.fixture
def server(tmp_path, fake_ollama):
    with team_server(tmp_path, fake_ollama, "--max-asking", "1000") as started:
        yield started


@pytest.fixture
def server_with_real_model(tmp_path):
    if not os.environ.get("ASSAY_TEST_MODEL"):
        pytest.skip("no real model: make test-all sets one up")
    with team_server(tmp_path, os.environ["OLLAMA_HOST"], "--model", os.environ["ASSAY_TEST_MODEL"]) as started:
        yield started
