import pytest

from assay import AssayError
from assay._server import call
from assay.monitor import get_messages


def test_the_monitor_lists_messages_and_filters_them(server, monkeypatch):
    monkeypatch.setenv("ASSAY_URL", server.url)
    monkeypatch.setenv("ASSAY_TOKEN", server.tokens["manage"])
    call("POST", "/agents/cafe/conversations", {"question": "How many cups?"})
    assert get_messages("cafe")[["question", "contradicts_rows"]].values.tolist() == [["How many cups?", False]]
    assert get_messages("cafe", contradicts_rows=True).empty
    monkeypatch.setenv("ASSAY_TOKEN", server.tokens["view"])
    with pytest.raises(AssayError, match="manage"):
        get_messages("cafe")
