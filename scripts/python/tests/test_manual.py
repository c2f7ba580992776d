"""The manual's commands do what it says, its examples work, and its links lead somewhere."""

import re
import shutil
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from manual import Example, examples_in, faults_of, shows
from measure.assay import ROOT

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
WALK = "benchmarks/WALK.md"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert not faults_of([Example(SET_UP.strip().splitlines())], folder)
    with closing(sqlite3.connect(folder / "shop.sqlite")) as database:
        database.executescript("CREATE TABLE t (n); INSERT INTO t VALUES (1)")
    return folder


@pytest.fixture(scope="module")
def walked(tmp_path_factory):
    """The folder that the walk leaves, for pages that go on from there."""
    folder = tmp_path_factory.mktemp("walk")
    faults_in((ROOT / WALK).read_text(), folder)  # the walk's own test reports them
    return folder


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def faults_in(text, folder, use_yaml="assay lint {}.yaml", **variables):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    text = text.replace("7878", port)
    for name, content in re.findall(r"^```csv (\S+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        (folder / name).write_text(content)
    for name in ("functions.sql", "views.sql"):
        (folder / name).write_text("".join(blocks(text, "sql")))
    examples = examples_in(text)
    for i, block in enumerate(blocks(text, "yaml")):
        (folder / f"{i}.yaml").write_text(block)
        examples.append(Example([use_yaml.format(i)]))
    for i, block in enumerate(blocks(text, "python")):
        (folder / f"{i}.py").write_text(block)
        examples.append(Example(["assay serve", f"'{sys.executable}' {i}.py"]))
    return faults_of(examples, folder, PORT=port, ASSAY_URL=f"http://127.0.0.1:{port}", **variables)


@pytest.mark.parametrize("page", PAGES)
def test_commands(page, demo, walked, tmp_path, fake_ollama):
    # The walk starts from nothing, and every other page from the demo.
    folder = tmp_path if page == WALK else shutil.copytree(demo, tmp_path / "work")
    use_yaml = "assay lint {}.yaml" if page.startswith(("datasets", "judge")) else "assay agent import {0}.yaml --name example-{0}"
    faults = faults_in((ROOT / page).read_text(), folder, use_yaml, OLLAMA_HOST=fake_ollama, WALK=str(walked))
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("# exits with 1", "", "exits with 1, and prints"),
        ("new-answers.csv --baseline baseline.json", "new-answers.csv", "exits with 0, and prints"),
        ("The answer is 545.5 instead", "The answer is 545.6 instead", "is shown to print"),
    ],
)
def test_commands_with_a_slip_in_the_walk_are_found(right, wrong, fault, tmp_path):
    text = (ROOT / WALK).read_text()
    assert right in text
    assert fault in "".join(faults_in(text.replace(right, wrong), tmp_path))


def test_what_a_page_may_leave_out():
    printed = "30 questions in 1.25 s\n\n21 good  \nmade 2027-01-02 16:00\n"
    assert shows("30 questions in 0.4 s\n…\nmade 2026-12-29 14:13\n", printed)
    assert shows("30 …\n\n21 good\n  …\n", printed)
    assert shows("done\n", "done\n\nNext: assay runs\n")
    assert not shows("done\n\nNext: assay show\n", "done\n\nNext: assay runs\n")
    for shown in ("31 questions in 0.4 s\n…\n", "30 …\n", "21 good\n…\n", "…\n21 good\n", "…\n1 good\n…\n", "…\nmade …\n21 good\n…\n"):
        assert not shows(shown, printed), shown


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text()):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert heading in anchors, f"{target}#{heading}"
