import json
import urllib.error
import urllib.request

import pandas as pd
import pytest

from assay import AssayError
from assay.evaluation import (
    add_ground_truth,
    add_ground_truth_batch,
    evaluate_data_agent,
    get_evaluation_details,
    get_evaluation_summary,
    get_evaluation_summary_per_question,
    read_table,
)

QUESTIONS = pd.DataFrame(
    columns=["Question", "Expected Answer"],
    data=[["How many cups?", 12.0], [None, None], ["How many cups of chai?", 5], ["What sells?", "Chai"]],
)


def log_in(monkeypatch, server, role):
    monkeypatch.setenv("ASSAY_URL", server.url)
    monkeypatch.setenv("ASSAY_TOKEN", server.tokens[role])


def test_a_fabric_notebook(server, monkeypatch, capsys):
    log_in(monkeypatch, server, "edit")
    assert get_evaluation_summary().empty
    first = evaluate_data_agent(QUESTIONS, "cafe", workspace_name=None, table_name="demo", data_agent_stage="production")
    prompt = "Be strict: is the most recent answer to {query} {expected_answer}?"
    strict = evaluate_data_agent(QUESTIONS[:1], "cafe", table_name="demo", critic_prompt=prompt, num_query_repeats=2)

    summary = get_evaluation_summary("demo", verbose=True)
    counts = summary[["evaluation_id", "total", "true", "false", "unclear", "%"]].values.tolist()
    assert counts == [[first, 3, 1, 1, 1, 33.3], [strict, 2, 0, 2, 0, 0]]
    assert "accuracy" in capsys.readouterr().out
    assert get_evaluation_details(first, "demo")["evaluation_result"].tolist() == ["false", "unclear"]
    details = get_evaluation_details(first, "demo", get_all_rows=True, verbose=True)
    row = details.loc[0, ["question", "expected_answer", "actual_answer", "evaluation_result"]].tolist()
    assert row == ["How many cups?", "12", "We sold 12 cups.", "true"]
    assert "1 true, 1 false, 1 unclear of 3" in capsys.readouterr().out
    assert len(read_table("demo")) == 5
    by_question = get_evaluation_summary_per_question(table_name="demo").set_index("question")
    assert by_question.loc["How many cups?", ["T", "F", "?", "%"]].tolist() == [1, 2, 0, 33.3]
    assert len(by_question["failed_thread_urls"]["How many cups?"]) == 2
    assert get_evaluation_summary_per_question(first, "demo")["?"].sum() == 1
    steps = read_table("demo_steps").query(f"evaluation_id == '{first}' and question == 'How many cups?'")
    assert "added up" in steps["output"].tolist() and steps["kind"].iloc[-1] == "judge"

    def open_thread(role):
        request = urllib.request.Request(details["thread_url"][0], headers={"Authorization": "Bearer " + server.tokens[role]})
        with urllib.request.urlopen(request) as response:
            return json.load(response)

    assert open_thread("edit")["messages"][0]["text"] == "We sold 12 cups."
    for role in ("view", "manage", "admin"):
        with pytest.raises(urllib.error.HTTPError, match="40[34]"):
            open_thread(role)


def test_ground_truth_comes_from_a_query(server, monkeypatch):
    log_in(monkeypatch, server, "admin")
    query = "SELECT TOP 1 drink, day, CAST(cups * 1000 AS DECIMAL(9, 2)) AS ml FROM dbo.sales ORDER BY cups DESC"
    truth = add_ground_truth("What sold most?", "{ml:,.0f} ml of {drink} on {day:%d %B}", "local", query, None)
    assert truth.values.tolist() == [["What sold most?", "7,000 ml of mocha on 03 January", "local", query]]
    batch = pd.DataFrame({"question": ["How many cups?"], "answer_template": ["{n}"], "query": ["SELECT sum(cups) AS n FROM sales"]})
    evaluation = evaluate_data_agent(add_ground_truth_batch(batch, "local", None), "cafe")
    assert get_evaluation_summary_per_question(evaluation)["T"].tolist() == [1]
    for template, sql, problem in [
        ("{drink}", "SELECT drink FROM sales", "gives several"),
        ("{drink}", "SELECT drink FROM sales WHERE cups = 0", "gives none"),
        ("{}", query, "the query gives drink, day, ml"),
        ("{drink.upper}", query, "plain name"),
        ("{drink:.2f}", query, "does not fit"),
    ]:
        with pytest.raises(ValueError, match=problem):
            add_ground_truth("What?", template, "local", sql)


def test_errors_say_what_to_do(server, monkeypatch):
    log_in(monkeypatch, server, "edit")
    with pytest.raises(ValueError, match="needs one column question"):
        evaluate_data_agent(pd.DataFrame({"question": ["Why?"]}), "cafe")
    with pytest.raises(AssayError, match="evaluation 1 is paused.*assay resume 1"):
        evaluate_data_agent(pd.DataFrame({"question": ["crash"], "expected_answer": ["1"]}), "cafe")
    with pytest.raises(AssayError, match="in the table evaluation_output"):
        get_evaluation_details("1", "other")
    log_in(monkeypatch, server, "view")
    with pytest.raises(AssayError, match="right to edit"):
        evaluate_data_agent(QUESTIONS, "cafe")
    monkeypatch.delenv("ASSAY_TOKEN")
    with pytest.raises(AssayError, match="set ASSAY_TOKEN"):
        get_evaluation_summary()


def test_with_a_real_model(server_with_real_model, monkeypatch):
    """This checks the protocol, not the model's wisdom."""
    log_in(monkeypatch, server_with_real_model, "edit")
    details = get_evaluation_details(evaluate_data_agent(QUESTIONS, "cafe"), get_all_rows=True)
    assert len(details) == 3 and details["evaluation_result"][1] != "true"
    assert details["evaluation_message"].str.contains("model").all()
