"""Measure the built binary. Each measurement prints its figures, and exits 1 if it misses a goal."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Protocol

from . import agent, assistant, calibration, delta, draft, judge, spider
from .assay import ROOT, Assay, full_path
from .dialects import cases, defog, generated, metric_views, recorded, reference
from .everyday import asking
from .fixes import mending
from .meaning import grading
from .reports import checking, sentences
from .soak import trials


class Measurement(Protocol):
    """A module. The first paragraph of its docstring is its line in --help."""

    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, assay: Assay, options: argparse.Namespace) -> bool:
        """Prints the figures, and returns whether they meet the goals."""


MEASUREMENTS: dict[str, Measurement] = {
    "spider": spider,
    "meaning": grading,
    "fixes": mending,
    "reports": checking,
    "sentences": sentences,
    "dialect": generated,
    "defog": defog,
    "spark-cases": cases,
    "spark-tests": recorded,
    "tsql-reference": reference,
    "metric-views": metric_views,
    "delta": delta,
    "draft": draft,
    "judge": judge,
    "calibration": calibration,
    "agent": agent,
    "everyday": asking,
    "assistant": assistant,
    "soak": trials,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m scripts.measure", description=__doc__, epilog="For speed, run make bench.")
    commands = parser.add_subparsers(dest="measurement", required=True, metavar="MEASUREMENT")
    for name, measurement in MEASUREMENTS.items():
        about = measurement.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n\n")[0], description=about)
        command.add_argument("--binary", type=full_path, default=ROOT / "bin/assay", help="by default the one that make build writes")
        command.add_argument("--work", type=full_path, help="a folder to work in and keep, in place of a temporary one")
        measurement.add_arguments(command)
    options = parser.parse_args()
    if not options.binary.is_file():
        parser.error(f"there is no {options.binary}: run make build, or give --binary")
    return options


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        assay = Assay(options.binary, options.work or Path(scratch).resolve())
        return 0 if MEASUREMENTS[options.measurement].run(assay, options) else 1


if __name__ == "__main__":
    sys.exit(main())
