"""Compares assay's dialects with the engines that they stand for.

sqlite and databricks run seeded, generated queries in SQLite, or in Spark (pyspark 4.1 and Java 17).
recorded reads the results that Spark's own tests recorded. It exits 1 if a goal is missed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from . import generated, recorded


def main() -> int:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("against", choices=["sqlite", "databricks", "recorded"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--sql-tests", type=Path, help="Spark's folder of that name, for recorded")
    parser.add_argument("--keep", type=Path, help="a folder in which the engine's results stay for the next time")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        (folder / "data").mkdir(parents=True, exist_ok=True)
        if args.against == "recorded":
            tally = recorded.compare(args.binary, folder, args.sql_tests)
        else:
            tally = generated.compare(args.binary, folder, args.against, args.seed, args.count)
    print("\n".join([*tally.notable, tally.summary()]))
    return 0 if (recorded if args.against == "recorded" else generated).holds(tally) else 1


sys.exit(main())
