"""The manual's commands and examples work, and its links lead somewhere."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
PATTERNS = ["README.md", "benchmarks/*.md", "datasets/*.md", "engine/**/*.md", "judge/*.md", "scripts/*.md", "server/*.md"]
PAGES = sorted(str(path.relative_to(ROOT)) for pattern in PATTERNS for path in ROOT.glob(pattern))
# The files that the manual speaks of, made from the demo.
SET_UP = """
assay demo --mode chat
cp -r .assay/demo/data .assay/demo/agent.yaml .
assay export 1 -o questions.csv && assay export 1 -o questions.xlsx && cp questions.csv answers.csv
assay sql "SELECT 'How many stores?' AS question, 'SELECT count(*) FROM stores' AS sql" -o log.csv
mkdir exports && assay sql 'FROM stores' -o exports/stores.csv && assay sql 'FROM products' -o sales.xlsx
openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost
"""
SERVING = """
trap 'kill $server 2>/dev/null || true' EXIT
serving() {
  [ -z "$server" ] || { kill "$server"; wait "$server"; }
  : >served; "$@" --addr "127.0.0.1:$PORT" >>served & server=$!
  until grep -q Serving served; do kill -0 "$server"; sleep 0.1; done
}
"""


def bash(script, folder, **variables):
    path = os.pathsep.join([str(ROOT / "bin"), os.environ["PATH"]])
    usual = {"PATH": path, "PYTHONPATH": str(ROOT / "scripts/python"), "ASSAY_MODEL": "", "ASSAY_DIR": "", "no_proxy": "*"}
    environment = os.environ | usual | variables
    command = ["bash", "-exc", script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    bash(SET_UP, folder)
    with closing(sqlite3.connect(folder / "shop.sqlite")) as database:
        database.executescript("CREATE TABLE t (n); INSERT INTO t VALUES (1)")
    return folder


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES)
def test_commands(page, prepared, tmp_path, fake_ollama):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    text = (ROOT / page).read_text().replace("7878", port)
    # The walk starts from nothing, and every other page from the demo.
    folder = tmp_path if page.endswith("WALK.md") else shutil.copytree(prepared, tmp_path / "work")
    for name, content in re.findall(r"^```csv (\S+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        (folder / name).write_text(content)
    for name in ("functions.sql", "views.sql"):
        (folder / name).write_text("".join(blocks(text, "sql")))
    lines = []
    for line in re.findall(r"^    ((?:\w+=\$\(|bin/)?(?:assay|curl|make) .*)", text, re.MULTILINE):
        line = line.removeprefix("bin/").replace("0.0.0.0", "127.0.0.1").replace("curl ", "curl --fail ")
        serves = re.search(r"\bserve\b", line)
        lines.append("serving " + line if serves else line.replace("make ", f"make --dry-run -C '{ROOT}' "))
    for i, block in enumerate(blocks(text, "yaml")):
        (folder / f"{i}.yaml").write_text(block)
        lines.append(f"assay lint {i}.yaml" if page.startswith(("datasets", "judge")) else f"assay agent import {i}.yaml --name example-{i}")
    for i, block in enumerate(blocks(text, "python")):
        (folder / f"{i}.py").write_text(block)
        lines += ["serving assay serve", f"'{sys.executable}' {i}.py"]
    bash(SERVING + "\n".join(lines), folder, PORT=port, OLLAMA_HOST=fake_ollama, ASSAY_URL=f"http://127.0.0.1:{port}")


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text()):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert heading in anchors, f"{target}#{heading}"
