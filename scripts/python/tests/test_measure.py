"""The measurements that need nothing from outside still run."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from measure.__main__ import MEASUREMENTS
from measure.assay import ROOT


@pytest.fixture
def measure(fake_ollama):
    def run(*words):
        command = [sys.executable, "-m", "scripts.measure", *words]
        return subprocess.run(command, cwd=ROOT, env=os.environ | {"OLLAMA_HOST": fake_ollama}, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def spider(tmp_path):
    (tmp_path / "databases").mkdir()
    with closing(sqlite3.connect(tmp_path / "databases/shop.sqlite")) as database:
        database.executescript("CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (7)")
    (tmp_path / "dev.json").write_text(json.dumps([{"db_id": "shop", "question": "How many?", "query": "SELECT count(*) FROM t"}]))
    return tmp_path


def test_the_manual_names_every_measurement():
    manual = (ROOT / "scripts/README.md").read_text()
    assert [name for name in MEASUREMENTS if f"scripts.measure {name}" not in manual] == []


def test_a_missed_goal_exits_1(measure, spider):
    done = measure("spider", spider)
    assert done.stdout.startswith("1 of 1 expected queries give the rows of SQLite")
    assert done.returncode == 1  # the goal is 1,030


def test_the_agent_takes_up_where_it_stopped(measure, spider):
    for _ in range(2):
        done = measure("agent", spider, "fake", "--size", "1", "--work", spider / "work")
        assert done.returncode == 0, done.stderr
        assert "| agent | " in done.stdout and "| plain | " in done.stdout


def test_the_assistant_gets_to_the_end(measure):
    done = measure("assistant", "fake")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_judge_is_set_against_labels(measure, tmp_path):
    answer = {"question": "How many?", "expected_answer": "8 stores", "actual_answer": "We have 8 stores.", "label": "good"}
    (tmp_path / "one.jsonl").write_text(json.dumps(answer))
    done = measure("judge", "fake", tmp_path / "one.jsonl")
    assert "one, assay | 1 of 1, 100.0% (21 to 100) | 1 of 1" in done.stdout, done.stderr
