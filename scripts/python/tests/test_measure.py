"""The measurements that need nothing from outside still run."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from conftest import BINARY, FakeOllama
from measure.__main__ import MEASUREMENTS
from measure.assay import ROOT, Assay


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


def test_the_assistant_gets_to_the_end(measure, monkeypatch, tmp_path):
    assay = Assay(BINARY, tmp_path)
    assay.do("demo", "--mode", "chat")
    benchmark = assay.do("agent", "export", "bike-shop")["definition"]["benchmark"]
    right = {entry["question"]: entry.get("expected_sql", "SELECT 1") for entry in benchmark}

    def obeying(_, asked, told):
        """A model that is right, but counts all orders unless it is told otherwise."""
        sql = right[max((question for question in right if question in asked), key=len)]
        is_told = "only completed orders" in told or "status = 'completed'" in told
        return sql if is_told else re.sub(r"o\.status = 'completed' AND |WHERE o\.status = 'completed'(?! AND)", "", sql)

    monkeypatch.setattr(FakeOllama, "sql_for", obeying)
    done = measure("assistant", "fake", "--instructions", "1", "--example-too", "--work", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "It wins back" in done.stdout


def test_everyday_questions_get_to_the_end(measure):
    done = measure("everyday", "fake")
    assert "| bike_shop | 2" in done.stdout and "In agent mode" in done.stdout, done.stdout + done.stderr


def test_the_judge_is_set_against_labels(measure, tmp_path):
    answer = {"question": "How many?", "expected_answer": "8 stores", "actual_answer": "We have 8 stores.", "label": "good"}
    (tmp_path / "one.jsonl").write_text(json.dumps(answer))
    done = measure("judge", "fake", tmp_path / "one.jsonl")
    assert "one, assay | 1 of 1, 100.0% (21 to 100) | 1 of 1" in done.stdout, done.stderr
