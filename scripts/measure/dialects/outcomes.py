"""Sets what assay says of a query against what the real engine said."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..assay import Assay
from .engines import Rows

SAME, DIFFERENT, CALLED_ERROR, DECLINED = "same rows", "OTHER ROWS", "VALID BUT CALLED AN ERROR", "valid, left for review"
OTHER_PICK = "other rows, where the engine promises no order"
STILL_BAD, BROKEN_DECLINED, BROKEN_RUNS = "refused by both", "refused there, left for review", "refused there, runs here"
Reply = dict[str, Any]


@contextmanager
def asking(assay: Assay, dialect: str, *flags: str, source: str = "") -> Iterator[Callable[[str], Reply]]:
    """Serves a database, or else the files in the folder data, and yields a function that runs a query on them."""
    for path in [source] if source else assay.folder.glob("data/*"):
        assay.do("load", path)
    with assay.serve(*flags) as server:
        yield lambda sql: dict(server.call("POST", "/sql", {"sql": sql, "dialect": dialect})[1])


def outcome_of(reply: Reply, valid: bool, same: Callable[[], bool]) -> str:
    if "error" not in reply:
        return BROKEN_RUNS if not valid else SAME if same() else DIFFERENT
    if reply["error"]["code"] == "unsupported_dialect":
        return DECLINED if valid else BROKEN_DECLINED
    return CALLED_ERROR if valid else STILL_BAD


def rows_in(reply: Reply) -> Rows:
    """JSON has decimals and long integers as strings."""
    numeric = [re.fullmatch(r"DECIMAL\(.*\)|DOUBLE|FLOAT|\w*INT", column["type"]) for column in reply["columns"]]
    return [[float(v) if number and v is not None else v for v, number in zip(row, numeric, strict=True)] for row in reply["rows"]]


def same_cell(a: Any, b: Any) -> bool:
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-9) or math.isnan(a) and math.isnan(b)
    return bool(a == b)


def same_rows(want: Rows, got: Rows, ordered: bool) -> bool:
    def same_row(a: list[Any], b: list[Any]) -> bool:
        return len(a) == len(b) and all(map(same_cell, a, b))

    if ordered or len(want) != len(got):
        return len(want) == len(got) and all(map(same_row, want, got))
    left = list(got)
    for row in want:
        match = next((other for other in left if same_row(row, other)), None)
        if match is None:
            return False
        left.remove(match)
    return True


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.notable: list[str] = []

    def add(self, outcome: str, sql: str, want: object, reply: Reply) -> None:
        self.counts[outcome] += 1
        if outcome not in (SAME, STILL_BAD):
            got = reply.get("error", {}).get("message") or reply["rows"]
            self.notable.append(json.dumps({"outcome": outcome, "sql": sql, "there": want, "here": got}, ensure_ascii=False))

    @property
    def valid(self) -> int:
        return sum(self.counts[outcome] for outcome in (SAME, DIFFERENT, OTHER_PICK, CALLED_ERROR, DECLINED))

    @property
    def share_run(self) -> float:
        return 1 - (self.counts[CALLED_ERROR] + self.counts[DECLINED]) / self.valid

    @property
    def share_still_bad(self) -> float:
        return self.counts[STILL_BAD] / max(self.counts.total() - self.valid, 1)

    def print_counts(self) -> None:
        print("\n".join([*self.notable, *(f"{count:7} {outcome}" for outcome, count in self.counts.most_common())]))

    def print(self) -> None:
        self.print_counts()
        print(f"{self.share_run:.1%} of the valid run; {self.share_still_bad:.1%} of the refused are still errors")
