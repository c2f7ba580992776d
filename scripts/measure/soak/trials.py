"""Faults, limits and growth, and what the binary does under them.

It needs Linux, and stops at the first thing that does not hold.
"""

import argparse
import tempfile
from pathlib import Path

from .. import figures
from ..assay import Assay
from . import disk, kills, limits, oversized, scale, serving
from .harness import Subject

PARTS = {"kills": kills.run, "disk": disk.run, "serving": serving.run, "limits": limits.run, "oversized": oversized.run, "scale": scale.run}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))


def run(assay: Assay, options: argparse.Namespace) -> bool:
    figures.header("Trial", "Outcome", numeric=False)
    for part in options.only:
        with tempfile.TemporaryDirectory(dir=assay.folder) as folder:  # each leaves gigabytes
            PARTS[part](Subject(assay.binary, Path(folder)))
    return True
