"""Put the built binary through faults, limits and growth, and print what it did. Needs Linux."""

import argparse
import tempfile
from pathlib import Path

from . import disk, kills, limits, oversized, scale, serving
from .harness import Assay

PARTS = {"kills": kills.run, "disk": disk.run, "serving": serving.run, "limits": limits.run, "oversized": oversized.run, "scale": scale.run}

parser = argparse.ArgumentParser(prog="soak", description=__doc__)
parser.add_argument("binary", type=Path)
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
options = parser.parse_args()
print("| Trial | Outcome |\n|---|---|", flush=True)
for part in options.only:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[part](Assay(options.binary.resolve(), Path(folder)))
