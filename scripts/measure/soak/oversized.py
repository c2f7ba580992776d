"""Files past the limits of the readers, on the command line and by upload."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import figures
from ..assay import require
from .harness import Outcome, Subject, peak_megabytes
from .swollen import MB, gzipped, parquet, sheet, sqlite_view, workbook, zipped, zipped_parquet_footer, zstd

MOST_SECONDS, MOST_MEGABYTES = 5, 500

Trial = tuple[str, str, Callable[[], bytes]]

DATA: list[Trial] = [
    ("60 million commas", "a.csv.gz", lambda: gzipped(b"", b",", 60 * MB)),
    ("A string of 3 GB", "a.jsonl.gz", lambda: gzipped(b'{"a": "', b"x", 3000 * MB, b'"}')),
    ("A cell of 800 MB", "a.xlsx", lambda: sheet(b'<c t="inlineStr"><is><t>', b"x", 800 * MB, b"</t></is></c>")),
    ("A quote around 1 GB of lines", "a.csv.gz", lambda: gzipped(b'a\n"', b"x" * 9 + b"\n", 1000 * MB, b'"')),
    ("A row of 1 GB in short lines", "a.csv.gz", lambda: gzipped(b"a\n", b'"' + b"xxxxxxxx\n" * 100_000 + b'",', 1000 * MB)),
    ("A line of 3 GB", "a.csv.zst", lambda: zstd(27, 3000 * MB)),
    ("A window of 512 MB", "a.csv.zst", lambda: zstd(29, 1000 * MB)),
    ("8 million keys", "a.jsonl.gz", lambda: gzipped(b"{", b'"a":1,', 50 * MB, b'"a":1}')),
    ("1 GB of blank lines in a record", "a.json.gz", lambda: gzipped(b"[{", b"\n", 1000 * MB, b"}]")),
    ("1 GB in a list in an object", "a.json.gz", lambda: gzipped(b'{"rows": [{"a": [', b"1,", 1000 * MB, b"1]}]}")),
    ("A shared text of 800 MB", "a.xlsx", lambda: workbook("sharedStrings", b"<sst><si><t>", b"x", 800 * MB, b"</t></si></sst>")),
    ("A shared text of 200 MB", "a.xlsx", lambda: workbook("sharedStrings", b"<sst><si><t>", b"x", 200 * MB, b"</t></si></sst>")),
    ("15 million cells in a row", "a.xlsx", lambda: sheet(b"", b"<c/>", 60 * MB, b"")),
    ("20 million levels of tags", "a.xlsx", lambda: workbook("worksheet", b"", b"<a>", 60 * MB, b"")),
    ("12 million styles", "a.xlsx", lambda: workbook("styles", b"<cellXfs>", b"<xf/>", 60 * MB, b"</cellXfs>")),
    ("8 million merged cells", "a.xlsx", lambda: workbook("worksheet", b"<a>", b'<mergeCell ref="A1:A2"/>', 200 * MB, b"</a>")),
    ("200,000 entries", "a.zip", lambda: zipped({f"{i:0200}": [] for i in range(200_000)})),
    ("A cell of 800 MB", "a.parquet", lambda: parquet(800 * MB)),
    ("A Parquet footer of 200 MB", "a.zip", lambda: zipped_parquet_footer(200 * MB)),
    ("A view of 900 MB", "a.sqlite", lambda: sqlite_view("SELECT zeroblob(900000000) AS a")),
]
BENCHMARKS: list[Trial] = [
    ("60 million commas", "q.csv", lambda: b"question\n" + b"," * (60 * MB)),
    ("A billion empty cells", "q.csv", lambda: b"question" + b"".join(b",c%d" % i for i in range(10_000)) + b"\nq" * 100_000),
    ("15 million values", "q.yaml", lambda: b"- question: q\n  tags: [" + b"a," * (15 * MB) + b"a]"),
    ("15 million expected rows", "q.json", lambda: b'[{"question": "q", "expected_result": [' + b"1," * (15 * MB) + b"1]}]"),
    ("A cell of 200 MB", "q.xlsx", lambda: sheet(b'<c t="inlineStr"><is><t>', b"x", 200 * MB, b"</t></is></c>")),
]


def check(trial: str, outcome: Outcome, most_seconds: float = MOST_SECONDS) -> str:
    refused = outcome.reply.get("error", {}).get("code") == "limit"
    require(refused and outcome.seconds < most_seconds and outcome.megabytes < MOST_MEGABYTES, f"{trial}: {str(outcome)[-500:]}")
    return f"{outcome.seconds:.1f} s and {outcome.megabytes:.0f} MB"


def upload(assay: Subject, route: str, file: Path, senders: int = 1) -> Outcome:
    """Each upload gets a new server, as a process keeps its peak."""
    with assay.serve() as server, peak_megabytes(server.process.pid) as peaks, ThreadPoolExecutor(senders) as pool:
        start = time.monotonic()
        replies = list(pool.map(server.upload, [route] * senders, [file] * senders))
        seconds = time.monotonic() - start
        require(all(reply == replies[0] for reply in replies), replies)
        server.do("GET", "/tables")
    return Outcome(*replies[0], seconds, max(peaks))


def run(assay: Subject) -> None:
    assay.do("load", assay.generation(0, 10))
    for command, route, trials in (("load", "/tables", DATA), ("run", "/runs/import", BENCHMARKS)):
        for what, name, make in trials:
            trial, file = f"{what}, as `{name}`", assay.folder / name
            file.write_bytes(make())
            named, sent = check(trial, assay.measure(command, file)), check(trial, upload(assay, route, file))
            figures.row(trial, f"Refused after {named}; by upload, {sent}")
    crowds = (("/tables", DATA[0]), ("/rows", DATA[0]), ("/runs/import", BENCHMARKS[-1]), ("/audit", BENCHMARKS[0]))
    for route, (what, name, make) in crowds:
        trial, file, senders = f"{what}, as `{name}`, 8 times at once to `{route}`", assay.folder / name, 8
        file.write_bytes(make())
        figures.row(trial, f"All refused after {check(trial, upload(assay, route, file, senders), senders * MOST_SECONDS)}")
