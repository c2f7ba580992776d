"""Print the seconds that DataComPy on Polars takes to compare two tables, once both are in memory.

usage: peers.py LEFT.parquet RIGHT.parquet
It is told the key, id, which assay has to do without.
"""

import sys
import time

import polars
from datacompy.polars import PolarsCompare

left, right = (polars.read_parquet(path) for path in sys.argv[1:])
start = time.perf_counter()
PolarsCompare(left, right, join_columns=["id"], rel_tol=5e-5).matches()
print(time.perf_counter() - start)
