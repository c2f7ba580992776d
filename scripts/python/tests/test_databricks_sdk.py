import json
import time

import pytest
from databricks.sdk import WorkspaceClient, errors
from databricks.sdk.service import dashboards, sql


def genie_of(server, role):
    return WorkspaceClient(host=server.url, token=server.tokens.get(role, "wrong"), auth_type="pat").genie


def test_a_conversation(server):
    genie = genie_of(server, "view")
    assert [(space.space_id, space.description) for space in genie.list_spaces().spaces] == [("cafe", "Drinks.")]
    first = genie.start_conversation_and_wait("cafe", "What sells?", enable_visualization=True)
    query, words = first.attachments
    assert query.query.query.startswith("SELECT drink") and words.text.content == "Perhaps chai."
    place = ("cafe", first.conversation_id, first.message_id)

    for found in (
        genie.get_message_attachment_query_result(*place, query.attachment_id),
        genie.execute_message_attachment_query(*place, query.attachment_id),
        genie.get_message_query_result_by_attachment(*place, query.attachment_id),
        genie.get_message_query_result(*place),
        genie.execute_message_query(*place),
    ):
        statement = found.statement_response
        assert statement.status.state == sql.StatementState.SUCCEEDED
        assert [column.type_name.value for column in statement.manifest.schema.columns] == ["STRING", "LONG", "DECIMAL", "DATE"]
        assert statement.result.data_array == [["chai", "5", "3.50", "2025-01-02"], ["mocha", "7", None, "2025-01-03"]]

    genie.send_message_feedback(*place, dashboards.GenieFeedbackRating.NEGATIVE, comment="Vague.")
    assert genie.get_message(*place).feedback == dashboards.GenieFeedback("Vague.", dashboards.GenieFeedbackRating.NEGATIVE)
    comment = genie.create_message_comment(*place, "Which?")
    assert genie.list_message_comments(*place).comments == genie.list_conversation_comments(*place[:2]).comments == [comment]

    second = genie.create_message_and_wait(*place[:2], "How many cups?")
    page = genie.list_conversation_messages(*place[:2], page_size=1)
    rest = genie.list_conversation_messages(*place[:2], page_size=1, page_token=page.next_page_token)
    assert rest.messages == [second] and rest.next_page_token is None

    manager = genie_of(server, "manage")
    assert manager.list_conversations("cafe").conversations == []
    assert [c.title for c in manager.list_conversations("cafe", include_all=True).conversations] == ["What sells?"]
    genie.delete_conversation_message(*place)
    manager.delete_conversation(*place[:2])
    assert genie.list_conversations("cafe").conversations == []


def test_failures(server):
    genie = genie_of(server, "view")
    slow = genie.start_conversation("cafe", "slowly").response
    assert genie.genie_cancel_response("cafe", slow.conversation_id, slow.message_id).status == dashboards.MessageStatus.CANCELLED
    with pytest.raises(errors.OperationFailed):
        genie.start_conversation_and_wait("cafe", "crash")
    with pytest.raises(errors.NotFound, match="no agent bar"):
        genie.get_space("bar")
    with pytest.raises(errors.PermissionDenied, match="right to edit"):
        genie.get_space("cafe", include_serialized_space=True)
    with pytest.raises(errors.InvalidParameterValue, match="empty"):
        genie.start_conversation("cafe", "")
    with pytest.raises(errors.Unauthenticated):
        genie_of(server, "nobody").list_spaces()


def test_trashing_a_space(server):
    with pytest.raises(errors.PermissionDenied):
        genie_of(server, "edit").trash_space("cafe")
    genie_of(server, "manage").trash_space("cafe")
    assert genie_of(server, "admin").list_spaces().spaces == []


def test_an_evaluation_run(server):
    genie = genie_of(server, "edit")
    run = genie.genie_create_eval_run("cafe")
    while run.eval_run_status == dashboards.EvaluationStatusType.RUNNING:
        time.sleep(0.05)
        run = genie.genie_get_eval_run("cafe", run.eval_run_id)
    assert run.eval_run_status.value == "DONE"
    assert (run.num_questions, run.num_done, run.num_correct, run.num_needs_review) == (3, 3, 1, 1)
    results = genie.genie_list_eval_results("cafe", run.eval_run_id).eval_results
    details = [genie.genie_get_eval_result_details("cafe", run.eval_run_id, result.result_id) for result in results]
    space = json.loads(genie.get_space("cafe", include_serialized_space=True).serialized_space)
    questions = {question["id"]: question["question"][0] for question in space["benchmarks"]["questions"]}
    assessments = [(questions[d.benchmark_question_id], d.assessment.value) for d in details]
    assert assessments == [("How many cups?", "GOOD"), ("How many cups of chai?", "BAD"), ("What sells?", "NEEDS_REVIEW")]
    assert details[1].assessment_reasons == [dashboards.ScoreReason.SINGLE_CELL_DIFFERENCE]
    assert details[1].expected_response[0].sql_execution_result.result.data_array == [["5"]]
    assert genie.genie_create_eval_run("cafe", benchmark_question_ids=["wrong", results[0].benchmark_question_id]).num_questions == 2
    assert len(genie.genie_list_eval_runs("cafe").eval_runs) == 2


def test_a_space_is_read_changed_and_copied(server):
    genie = genie_of(server, "admin")
    space = genie.get_space("cafe", include_serialized_space=True)
    assert genie.update_space("cafe", serialized_space=space.serialized_space).etag == space.etag, "nothing was lost on the way"
    content = json.loads(space.serialized_space)
    (table,) = content["data_sources"]["tables"]
    assert [table["identifier"], *(column["column_name"] for column in table["column_configs"])] == ["local.main.sales", "cups", "price"]
    assert [text["content"] for text in content["instructions"]["text_instructions"]] == [["Count cups.\nRound prices."]]
    content["instructions"]["text_instructions"] = [{"content": ["Be brief."]}]
    changed = genie.update_space("cafe", serialized_space=json.dumps(content), etag=space.etag)
    assert "Be brief." in changed.serialized_space
    with pytest.raises(errors.ResourceConflict):
        genie.update_space("cafe", description="Stale.", etag=space.etag)
    copy = genie.create_space("any-warehouse", changed.serialized_space, title="Second Café")
    assert genie.get_space(copy.space_id, include_serialized_space=True).serialized_space == changed.serialized_space
