"""Whether bad answers get a fix, and whether it is the right one: on planted faults, or with --spider on real answers.

Planted faults exit 1 unless 90% get a fix and 95% of those name the planted
part: an edit of the fitting kind has the column, aggregate, join, direction or
limit that the generator touched. Answers with two faults are counted apart.

Spider exits 1 unless, for each system, 60% of the bad answers get a fix and
SQLite confirms 95% of the fixes: they give the expected rows, in any order of
rows and columns, or another pick under a LIMIT that SQLite shows to be tied.
Rows in another form are not confirmed.
"""

import argparse
import random

from ..assay import Assay, full_path
from ..meaning.grading import check_goals
from . import planted, systems


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="by default a fresh one")
    parser.add_argument("--count", type=int, default=1000, help="of answers with one fault; a fifth as many get two")
    parser.add_argument("--spider", type=full_path, metavar="DIR", help="the folder of dev.json, databases and predictions")
    parser.add_argument("--system", default="*", help="only this one of Spider's predictions")
    parser.add_argument("--read", type=int, default=0, metavar="N", help="print so many of each system's fixes, evenly spread")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print so many misses of each sort")
    parser.add_argument("--keep", type=full_path, metavar="FILE", help="write the results as JSON lines")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    return check_goals(systems.measure(assay, options) if options.spider else planted.measure(assay, options))
