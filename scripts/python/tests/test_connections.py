"""Agents that are made with the official SDKs are asked with no wrapper."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionMessage
from openai.types.chat.chat_completion import Choice
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic import TypeAdapter

BINARY = Path(__file__).resolve().parents[3] / "bin/assay"
MCP_BOT = [sys.executable, str(Path(__file__).with_name("mcp_bot.py"))]


@pytest.fixture
def asker(tmp_path):
    def assay(*words):
        done = subprocess.run([BINARY, *words, "--json", "--dir", tmp_path / "workspace"], capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def connect(**connection):
        (tmp_path / "bot.yaml").write_text(json.dumps({"name": "bot", "connection": connection}))
        assay("agent", "import", tmp_path / "bot.yaml")
        return lambda *words: assay("ask", "bot", *words, "--stage", "sandbox")

    return connect


def test_a_tool_that_answers_in_words_gets_the_earlier_turns(asker):
    ask = asker(command=MCP_BOT, mcp_tool="chat")
    first = ask("How many?")
    second = ask("And?", "--conversation", str(first["conversation_id"]))
    assert (first["sql"], second["sql"]) == ("SELECT 0", "SELECT 1")
    assert second["text"].startswith("You asked And?")


def test_a_tool_with_a_structured_result(asker):
    ask = asker(command=MCP_BOT, mcp_tool="look_up", request={"question": "{{question}}", "limit": 5}, reply={"sql": "query", "rows": "records"})
    answer = ask("How many?")
    assert (answer["sql"], answer["table"]["rows"]) == ("SELECT 5", [[2**53 + 1]])


class Completions(BaseHTTPRequestHandler):
    """OpenAI's SDK has no server, so this one reads and writes by the SDK's types."""

    def do_POST(self):
        requests = TypeAdapter(CompletionCreateParamsNonStreaming)
        request = requests.validate_json(self.rfile.read(int(self.headers["Content-Length"])))
        roles = ",".join(message["role"] for message in request["messages"])
        message = ChatCompletionMessage(role="assistant", content=f"```sql\nSELECT '{self.path} {request['model']} {roles}'\n```")
        completion = ChatCompletion(
            id="1", object="chat.completion", created=0, model=request["model"], choices=[Choice(index=0, finish_reason="stop", message=message)],
            usage=CompletionUsage(prompt_tokens=20, completion_tokens=9, total_tokens=29),
        )  # fmt: skip
        self.send_response(200)
        self.end_headers()
        self.wfile.write(completion.model_dump_json().encode())

    def log_message(self, *_):
        pass


def test_chat_completions(asker):
    with ThreadingHTTPServer(("127.0.0.1", 0), Completions) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            ask = asker(url=f"http://127.0.0.1:{server.server_port}/v1", openai_model="small")
            second = ask("And?", "--conversation", str(ask("How many?")["conversation_id"]))
        finally:
            server.shutdown()
    assert second["sql"] == "SELECT '/v1/chat/completions small user,assistant,user'"
    assert second["tokens"] == {"input": 20, "output": 9}
