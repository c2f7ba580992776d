"""Ten times the usual size, against the usual size."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing

from .. import figures
from ..assay import require
from .harness import Subject, megabytes

Cost = tuple[float, float]  # seconds and megabytes

# Four to a conversation, spread over the last year.
MESSAGES = """
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
        SELECT i, 1000 * (strftime('%s') - 31536000 * ({count} - i) / {count}) AS time FROM n;
    INSERT INTO conversations (id, agent_id, created_at) SELECT i / 4, 1, time FROM n WHERE i % 4 = 0;
    INSERT INTO messages (id, conversation_id, agent_id, version, stage, mode, model, catalog, dialect, question, status, rating, created_at, answer)
        SELECT i, (i + 3) / 4, 1, 1, 'sandbox', 'chat', '', '', 'duckdb', 'What was sold in week ' || i || '?', 'answered', iif(i % 9, NULL, 'fix'), time,
            json_object('status', 'answered', 'text', 'Plenty.', 'sql', 'SELECT ' || i) FROM n;
"""
READS = ["messages", "messages?rating=fix", "conversations", "summary", "messages/export"]


def commands(assay: Subject, *each: tuple[object, ...]) -> Cost:
    outcomes = [assay.measure(*words) for words in each]
    require(all(outcome.status == 0 for outcome in outcomes), str(outcomes)[:400])
    return sum(outcome.seconds for outcome in outcomes), max(outcome.megabytes for outcome in outcomes)


def questions(assay: Subject, count: int) -> Cost:
    assay.do("load", assay.generation(0, 1000))
    return commands(assay, ("run", assay.questions(count)), ("export", 1, "-o", "run.xlsx"), ("diff", 1, 1))


def tables(assay: Subject, count: int) -> Cost:
    for i in range(count):
        assay.write(f"tables/t{i}.csv", "id,name,amount,day\n" + "".join(f"{row},name {row},{row}.5,2025-01-0{1 + row % 9}\n" for row in range(200)))
    return commands(assay, ("load", "tables"), ("tables",), ("compare", "--expected", "FROM t1", "--actual", "FROM t2"))


def messages(assay: Subject, count: int) -> Cost:
    assay.do("agent", "import", assay.write("bot.yaml", "name: bot"))
    with closing(sqlite3.connect(assay.workspace / "state.sqlite")) as state:
        state.executescript(MESSAGES.format(count=count))
    with assay.serve() as server:
        start = time.monotonic()
        for path in READS:
            with closing(server.send("GET", "/agents/bot/" + path)) as connection:
                response = connection.getresponse()
                require(response.status == 200 and response.read(), path)
        server.do("POST", "/agents/bot/advice")
        return time.monotonic() - start, megabytes(server.process.pid, "VmHWM")


def run(assay: Subject) -> None:
    trials: list[tuple[str, Callable[[Subject, int], Cost], int]] = [
        ("questions: run, export, compare", questions, 10_000), ("messages: list, summarise, export, analyse", messages, 1_000_000), ("tables: load, list, query", tables, 500),
    ]
    for name, trial, large in trials:
        costs = []
        for count in (large // 10, large):
            costs.append(trial(Subject(assay.binary, assay.folder / f"{trial.__name__}-{count}"), count))
        (seconds, memory), (more_seconds, more_memory) = costs
        figures.row(f"{large:,} {name}", f"{more_seconds:.1f} s and {more_memory:.0f} MB: {more_seconds / seconds:.1f}× the time and {more_memory / memory:.1f}× the memory of a tenth")
        require(more_seconds < 15 * seconds and more_memory < 10 * memory, "it grows faster than the job")
