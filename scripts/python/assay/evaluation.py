"""The functions of fabric.dataagent.evaluation, on an assay server. A table is the runs that have its name."""

import re
import time

import pandas as pd

from assay._ground_truth import add_ground_truth, add_ground_truth_batch
from assay._server import AssayError, Json, call, each, url_of

__all__ = [
    "add_ground_truth",
    "add_ground_truth_batch",
    "evaluate_data_agent",
    "get_evaluation_details",
    "get_evaluation_summary",
    "get_evaluation_summary_per_question",
    "read_table",
]

_TABLE, _STEPS = "evaluation_output", "_steps"
_RESULTS = {"good": "true", "bad": "false", "needs_review": "unclear"}
_QUESTION_COLUMNS = {
    "question": "question", "expectedanswer": "expected_answer", "expectedsql": "expected_sql", "note": "note",
    "asof": "as_of", "parameters": "parameters",
}  # fmt: skip
_SUMMARY_COLUMNS = ["evaluation_id", "run_timestamp", "status", "total", "true", "false", "unclear", "accuracy", "T", "F", "?", "%"]
_DETAIL_COLUMNS = [
    "evaluation_id", "id", "question", "expected_answer", "actual_answer", "actual_sql",
    "evaluation_result", "evaluation_judgement", "evaluation_message", "execution_time_sec", "thread_id", "thread_url",
]  # fmt: skip
_STEP_COLUMNS = ["evaluation_id", "id", "thread_id", "question", "step", "kind", "input", "output", "error", "seconds"]


def evaluate_data_agent(
    df: pd.DataFrame,
    data_agent_name: str,
    workspace_name: str | None = None,
    table_name: str = _TABLE,
    critic_prompt: str | None = None,
    data_agent_stage: str = "production",
    max_workers: int = 5,
    num_query_repeats: int = 1,
) -> str:
    """Ask an agent each question, judge its words against expected_answer, and return the evaluation's id once that is done.

    workspace_name and max_workers change nothing: a server has one workspace, and its own --ask-parallel.
    """
    if not table_name or table_name.endswith(_STEPS) or not data_agent_name or num_query_repeats < 1:
        raise ValueError(f"give an agent's name, a table_name that does not end in {_STEPS}, and at least one repeat")
    request = {"agent": data_agent_name, "stage": data_agent_stage, "mode": "agent", "name": table_name}
    run = call("POST", "/runs", request | {"critic_prompt": critic_prompt or "", "questions": _questions(df) * num_query_repeats})
    path = f"/runs/{run['id']}"
    try:
        while run["status"] == "running":
            time.sleep(0.25)
            run = call("GET", path, limit=1)
    except KeyboardInterrupt:
        call("POST", path + "/pause")
        raise
    if run["summary"]["pending"]:
        raise AssayError(f"evaluation {run['id']} is {run['status']} ({run.get('message')}): a paused one goes on with assay resume {run['id']}")
    return str(run["id"])


def _questions(df: pd.DataFrame) -> list[dict[str, str]]:
    names = [_QUESTION_COLUMNS.get(re.sub(r"[\W_]", "", str(column)).lower()) for column in df.columns]
    known = [name for name in names if name]
    if "question" not in known or not set(known) - {"question", "as_of", "parameters"} or len(set(known)) < len(known):
        raise ValueError(f"df needs one column question and one expected_answer, and has {list(df.columns)}")
    rows = (
        {name: _text(cell) for name, cell in zip(names, row, strict=True) if name and pd.isna(cell) is not True}
        for row in df.itertuples(index=False)
    )
    questions = [{"question": ""} | row for row in rows if any(row.values())]
    if not questions:
        raise ValueError("df has no questions")
    return questions


def _text(cell: object) -> str:
    """Undo what pandas adds: the .0 of a whole number in a column with gaps, and a date's midnight."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    if isinstance(cell, pd.Timestamp):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).strip()


def get_evaluation_summary(table_name: str = _TABLE, verbose: bool = False) -> pd.DataFrame:
    """Return a row for each of a table's evaluations, the oldest first. As in Fabric, accuracy counts an unclear answer as not true."""
    summary = pd.DataFrame([_summary(run) for run in _runs(table_name)], columns=_SUMMARY_COLUMNS)
    if verbose:
        print(summary.loc[:, "evaluation_id":"accuracy"].to_string(index=False))
    return summary


def _runs(table_name: str) -> list[Json]:
    # A run that starts meanwhile shifts the pages.
    runs = {run["id"]: run for run in each("/runs", "runs", name=table_name)}
    return [runs[number] for number in sorted(runs)]


def _summary(run: Json) -> list[object]:
    total = run["summary"]["total"]
    counts = [run["summary"][verdict] for verdict in _RESULTS]
    share = counts[0] / total
    return [str(run["id"]), pd.Timestamp(run["created_at"]), run["status"], total, *counts, share, *counts, round(100 * share, 1)]


def get_evaluation_summary_per_question(evaluation_id: str | None = None, table_name: str = _TABLE, verbose: bool = False) -> pd.DataFrame:
    """Return a row for each question, counted over its repeats in one evaluation, or in all those of a table."""
    details = read_table(table_name) if evaluation_id is None else get_evaluation_details(evaluation_id, table_name, get_all_rows=True)
    rows = []
    for question, answers in details.groupby("question"):
        results = answers["evaluation_result"]
        counts = [int((results == word).sum()) for word in _RESULTS.values()]
        failed = answers["thread_url"][results != "true"].dropna().tolist()
        rows.append([*counts, round(100 * counts[0] / len(answers), 1), failed, question])
    summary = pd.DataFrame(rows, columns=["T", "F", "?", "%", "failed_thread_urls", "question"])
    if verbose:
        print(summary.drop(columns="failed_thread_urls").to_string(index=False))
    return summary


def get_evaluation_details(evaluation_id: str, table_name: str = _TABLE, get_all_rows: bool = False, verbose: bool = False) -> pd.DataFrame:
    """Return an evaluation's false and unclear answers, or all of them. For the table's name with _steps, return their steps."""
    if not str(evaluation_id).isdecimal():
        raise ValueError(f"{evaluation_id!r} is not an id that evaluate_data_agent returned")
    run = call("GET", f"/runs/{evaluation_id}", limit=1)
    if table_name not in (run["name"], run["name"] + _STEPS):
        raise AssayError(f"evaluation {evaluation_id} is in the table {run['name']}, not {table_name}")
    details = _table([run], table_name, get_all_rows)
    if verbose:
        counts = ", ".join(f"{run['summary'][verdict]} {word}" for verdict, word in _RESULTS.items())
        print(f"Evaluation {evaluation_id}: {counts} of {run['summary']['total']}")
    return details


def read_table(table_name: str = _TABLE) -> pd.DataFrame:
    """Return all the rows of a table or of its _steps table, in place of spark.read.table."""
    return _table(_runs(table_name.removesuffix(_STEPS)), table_name, get_all_rows=True)


def _table(runs: list[Json], table_name: str, get_all_rows: bool) -> pd.DataFrame:
    results = [
        (str(run["id"]), call("GET", f"/runs/{run['id']}/results/{result['number']}"))
        for run in runs
        for result in each(f"/runs/{run['id']}", "results")
        if get_all_rows or result["verdict"] != "good"
    ]
    if table_name.endswith(_STEPS):
        return pd.DataFrame([step for run, result in results for step in _steps(run, result)], columns=_STEP_COLUMNS)
    return pd.DataFrame([_detail(run, result) for run, result in results], columns=_DETAIL_COLUMNS)


def _detail(run: str, result: Json) -> Json:
    thread = result.get("answer", {}).get("conversation_id")
    return result | {
        "evaluation_id": run,
        "evaluation_result": _RESULTS[result["verdict"]],
        "evaluation_judgement": {"good": True, "bad": False}.get(result["verdict"]),
        "evaluation_message": result["explanation"],
        "execution_time_sec": result["seconds"],
        "thread_id": thread,
        "thread_url": thread and url_of(f"/conversations/{thread}"),
    }


def _steps(run: str, result: Json) -> list[Json]:
    """The agent's steps, then the judge's reasoning."""
    judging = {"kind": "judge", "input": result.get("actual_answer"), "output": result["explanation"]}
    steps = [*result.get("answer", {}).get("steps", []), judging]
    place = {name: _detail(run, result)[name] for name in _STEP_COLUMNS[:4]}
    return [place | {"step": number} | step for number, step in enumerate(steps, 1)]
