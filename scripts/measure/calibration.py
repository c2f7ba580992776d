"""How often calibration keeps its bound, on samples of a run's recorded odds and labels."""

import argparse
import subprocess

from .assay import ROOT, Assay, full_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=full_path, help="a run with labels, as assay export RUN -o FILE.json writes it")
    parser.add_argument("--size", type=int, default=300, help="labels in each sample")
    parser.add_argument("--max-false-good", type=float, default=0.03, help="the share of the bad answers that may pass")
    parser.add_argument("--seed", type=int, default=1)


def run(assay: Assay, options: argparse.Namespace) -> bool:
    """A thousand calibrations call the product's Go code, and not its binary."""
    flags = [f"-size={options.size}", f"-max-false-good={options.max_false_good}", f"-seed={options.seed}"]
    return subprocess.run(["go", "run", "./scripts/measure/resample", *flags, options.run], cwd=ROOT, check=False).returncode == 0
