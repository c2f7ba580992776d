"""What people asked an agent."""

from urllib.parse import quote

import pandas as pd

from assay._server import each

__all__ = ["get_messages"]

_COLUMNS = [
    "id", "conversation_id", "created_at", "user", "question", "status", "text", "sql", "contradicts_rows", "rating", "private",
]  # fmt: skip


def get_messages(data_agent_name: str, contradicts_rows: bool = False) -> pd.DataFrame:
    """Return an agent's messages, the newest first, or only those whose words contradict their own rows."""
    path = f"/agents/{quote(data_agent_name, safe='')}/messages"
    # A question that is asked meanwhile shifts the pages.
    found = {message["id"]: message for message in each(path, "messages", contradicts_rows=str(contradicts_rows).lower())}
    rows = [{"contradicts_rows": False, "private": False} | message for message in found.values()]
    return pd.DataFrame(rows, columns=_COLUMNS)
