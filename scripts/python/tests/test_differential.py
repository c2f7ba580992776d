"""Generated queries give the same rows in assay's sqlite dialect as in SQLite."""

from pathlib import Path

from differential import generated
from differential.outcomes import BROKEN_RUNS, DIFFERENT

BINARY = Path(__file__).resolve().parents[3] / "bin/assay"


def test_generated_queries_agree_with_sqlite(tmp_path):
    (tmp_path / "data").mkdir()
    tally = generated.compare(BINARY, tmp_path, "sqlite", seed=7, count=500)
    assert generated.holds(tally) and not tally.counts[DIFFERENT] and not tally.counts[BROKEN_RUNS], "\n".join(tally.notable)
