"""Schemathesis calls every route with valid and invalid input."""

import json
import os
import subprocess
import sys
import urllib.request

import pytest

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
# With ids that exist, its requests get past the check of rights.
KNOWN = {"agent": "cafe", "attachment": "0", "question": "open", "user": "view", "number": 2}
KNOWN |= {"conversation": 1, "message": 1, "run": 1, "proposal": 1}
# The users are left out, or the fuzzer would end its own log-in.
MADE_UP = ["--phases", "fuzzing", "--exclude-path-regex", "/users"]
# The agent stays, as all else goes with it.
DELETING = ["--include-method", "DELETE", "--exclude-path-regex", r"/\{agent\}$"]


def post(server, path, body):
    headers = {"Authorization": "Bearer " + server.tokens["admin"], "Content-Type": "application/json"}
    urllib.request.urlopen(urllib.request.Request(server.url + "/api/v1" + path, json.dumps(body).encode(), headers)).close()


@pytest.mark.parametrize("prefix", ["/api/v1", "/api/2.0/genie"])
def test_no_server_error_and_no_undescribed_reply(server, tmp_path, prefix):
    post(server, "/agents/cafe/conversations", {"question": "What sells?"})
    post(server, "/runs", {"agent": "cafe"})
    post(server, "/messages/1/cancel", {})
    post(server, "/messages/1/advice", {"remark": "Count the cups."})
    known = "[parameters]\n" + "".join(f'"path.{name}" = {json.dumps(value)}\n' for name, value in KNOWN.items())
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}{prefix}/openapi.json", "--url", server.url]
    command += ["--header", "Authorization: Bearer " + server.tokens["admin"]]
    command += ["--checks", ",".join(CHECKS), "--phases", "coverage,fuzzing"]
    command += ["--seed", "1", "--max-examples", os.environ.get("FUZZ_EXAMPLES", "10")]
    command += ["--generation-database", "none", "--suppress-health-check", "all"]
    # What deletes comes last, and then all with ids that are made up.
    for settings, only in ((known, ["--exclude-method", "DELETE"]), (known, DELETING), ("", MADE_UP)):
        (tmp_path / "schemathesis.toml").write_text(settings)
        done = subprocess.run(command + only, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout[-20000:] + done.stderr
