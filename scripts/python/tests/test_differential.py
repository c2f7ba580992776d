"""Generated queries give the same rows in assay's sqlite dialect as in SQLite."""

from conftest import BINARY
from measure.assay import Assay
from measure.dialects import generated
from measure.dialects.outcomes import BROKEN_RUNS, DIFFERENT


def test_generated_queries_agree_with_sqlite(tmp_path):
    tally = generated.compare(Assay(BINARY, tmp_path), "sqlite", seed=7, count=500)
    assert generated.holds(tally) and not tally.counts[DIFFERENT] and not tally.counts[BROKEN_RUNS], "\n".join(tally.notable)
