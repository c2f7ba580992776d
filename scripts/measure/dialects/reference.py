"""The worked examples of Microsoft's T-SQL reference, from a folder of its Markdown pages.

Every example counts as valid, and the pages have slips of their own, so read what this prints before you believe it.
An example that reads a table of AdventureWorks can only show that assay has no other complaint.
"""

import argparse
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..assay import Assay, full_path
from .outcomes import Reply, Tally, asking, outcome_of

NO_TABLE, NOT_COMPARED = "lacks only its table", "runs, with no printed rows to compare"
FENCED = re.compile(r"^ *```(\w*)[^\n]*\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# A string, a comment, a [name], a word, or any other character.
TOKEN = re.compile(r"'[^']*'|--[^\n]*|/\*.*?\*/|\[[^\]]*\]|[@#\w]+|\S", re.DOTALL)
NOT_ONLY_QUERIES = {"CREATE", "ALTER", "DROP", "INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "EXEC", "EXECUTE", "IF", "WHILE", "BEGIN", "PRINT", "CURSOR", "OPEN"}
SYNTAX_DIAGRAM = re.compile(r"::=|\.\.\. ?n|\[ +\w+ +\]|<[a-z][\w -]+>")
CHANGING = re.compile(r"\b(\w*getdate|getutcdate|sys\w*datetime|current_\w+|rand|newid)\b", re.IGNORECASE)
MISSING_TABLE = re.compile(r"there is no table|Table with name .* does not exist")
NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)")


@dataclass
class Example:
    sql: str
    printed: str | None  # its rows, as the page shows them


def statements(batch: list[re.Match[str]]) -> Iterator[str]:
    """T-SQL needs no semicolons, so a statement also ends where the next one starts."""
    depth, first, before = 0, 0, ""
    awaits_select = False
    for i, token in enumerate(batch):
        word = token[0].upper()
        goes_on = before in ("UNION", "ALL", "EXCEPT", "INTERSECT") or awaits_select
        starts = depth == 0 and (before == ";" or word in ("DECLARE", "SET", "USE") or word == "SELECT" and not goes_on)
        if starts and i > first:
            yield token.string[batch[first].start() : batch[i - 1].end()]
            first = i
        if depth == 0 and word in ("WITH", "SELECT"):
            awaits_select = word == "WITH" and i == first
        depth += (word == "(") - (word == ")")
        before = word
    if batch:
        yield batch[0].string[batch[first].start() : batch[-1].end()]


def queries_in(code: str) -> Iterator[str]:
    """Yields each query with the DECLARE and SET statements before it."""
    for text in re.split(r"(?im)^\s*GO\s*;?\s*$", code):
        batch = [token for token in TOKEN.finditer(text) if not token[0].startswith(("--", "/*"))]
        if any(token[0].upper() in NOT_ONLY_QUERIES for token in batch):
            return
        preamble = ""
        for statement in statements(batch):
            if re.match(r"(?i)DECLARE|SET|SELECT\s+@\w+\s*=", statement):
                preamble += statement + "\n"
            elif re.match(r"(?i)(SELECT|WITH)\b", statement):
                yield preamble + statement


def printed_rows(text: str) -> str | None:
    """Reads the lines under a row of dashes, in the text that follows an example."""
    _, announced, rest = text.partition("ssResult")
    tables = re.split(r"(?m)^[ `]*--[- ]*`? *$", rest.split("\n#")[0])
    if not announced or len(tables) != 2:
        return None
    return re.split(r"```|\(\d+ row", tables[1])[0].replace("`", "").strip()


def examples_in(page: str) -> Iterator[Example]:
    blocks = [block for block in FENCED.finditer(page) if block[1] != "syntaxsql" and not SYNTAX_DIAGRAM.search(block[2])]
    found = [(block, queries) for block in blocks if (queries := list(queries_in(block[2])))]
    ends = [block.start() for block, _ in found[1:]] + [len(page)]
    for (block, queries), end in zip(found, ends, strict=False):
        for sql in queries:
            comparable = len(queries) == 1 and not CHANGING.search(sql)
            yield Example(sql, printed_rows(page[block.end() : end]) if comparable else None)


def pieces(text: str) -> list[str | float]:
    """Splits rows into numbers and the words between, as spaces and zeros differ in print."""
    parts = NUMBER.split(re.sub(r"(?<=\d)T(?=\d)", " ", text))
    return [float(part) if i % 2 else "".join(part.split()) for i, part in enumerate(parts)]


def gives(reply: Reply, printed: str) -> bool:
    want = pieces(printed)
    got = pieces(" ".join("NULL" if cell is None else str(cell) for row in reply["rows"] for cell in row))
    return len(want) == len(got) and all(map(close, want, got))


def close(a: str | float, b: str | float) -> bool:
    return math.isclose(a, b, rel_tol=1e-5) if isinstance(a, float) and isinstance(b, float) else a == b


def compare(assay: Assay, pages: Path) -> Tally:
    tally = Tally()
    with asking(assay, "tsql") as ask:
        for path in sorted(pages.rglob("*.md")):
            for example in examples_in(path.read_text(errors="replace").replace("\xa0", " ")):
                reply = ask(example.sql)
                if MISSING_TABLE.search(reply.get("error", {}).get("message", "")):
                    tally.counts[NO_TABLE] += 1
                elif "error" not in reply and example.printed is None:
                    tally.counts[NOT_COMPARED] += 1
                else:
                    outcome = outcome_of(reply, True, partial(gives, reply, example.printed or ""))
                    tally.add(outcome, example.sql, f"{path.name}: {example.printed}", reply)
    return tally


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pages", type=full_path, help="docs/t-sql of MicrosoftDocs/sql-docs")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    tally = compare(assay, options.pages)
    tally.print_counts()
    return True
