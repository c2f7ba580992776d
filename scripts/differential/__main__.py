"""Compares assay's dialects with the engines that they stand for.

sqlite, databricks and postgres run seeded, generated queries in SQLite, in Spark (pyspark 4.1 and Java 17),
or in the PostgreSQL that ASSAY_TEST_POSTGRES names (psycopg). defog runs its gold queries in that server.
recorded reads the results that Spark's own tests recorded. It exits 1 if a goal is missed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from . import defog, generated, recorded


def main() -> int:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("against", choices=["sqlite", "databricks", "postgres", "recorded", "defog"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--sql-tests", type=Path, help="Spark's folder of that name, for recorded")
    parser.add_argument("--data", type=Path, help="for defog, a folder with its *_postgres.csv files and dumps/")
    parser.add_argument("--keep", type=Path, help="a folder in which the engine's results stay for the next time")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        (folder / "data").mkdir(parents=True, exist_ok=True)
        if args.against == "recorded":
            tally = recorded.compare(args.binary, folder, args.sql_tests)
        elif args.against == "defog":
            tally = defog.compare(args.binary, folder, args.data or parser.error("defog needs --data"))
        else:
            tally = generated.compare(args.binary, folder, args.against, args.seed, args.count)
    print("\n".join([*tally.notable, tally.summary()]))
    holds = {"recorded": recorded.holds, "defog": defog.holds}.get(args.against, generated.holds)
    return 0 if holds(tally) else 1


sys.exit(main())
