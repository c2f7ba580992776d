"""A disk that really fills up: a small tmpfs, in a mount namespace of this trial's own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .. import figures
from ..assay import require
from .harness import WHOLE, Subject, check_run

PRIVATE = ["unshare", "--map-root-user", "--mount"]
SPARE_KILOBYTES = (0, 100, 400)


def run(assay: Subject) -> None:
    if subprocess.run([*PRIVATE, "true"], check=False).returncode != 0:
        figures.row("A full disk", "Skipped: this machine allows no user namespace")
    else:
        require(subprocess.run([*PRIVATE, sys.executable, "-m", __name__, assay.binary, assay.folder], check=False).returncode == 0, "the full disk")


@contextmanager
def filled(disk: Path, spare_kilobytes: int) -> Iterator[None]:
    room = os.statvfs(disk)
    (disk / "ballast").write_bytes(bytes(room.f_bavail * room.f_frsize - 1024 * spare_kilobytes))
    yield
    (disk / "ballast").unlink()


def trials(assay: Subject) -> None:
    disk = assay.folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=60m", "tmpfs", disk], check=True)
    assay.workspace = disk / "workspace"
    assay.do("load", assay.generation(0, 200_000))
    newer, questions = assay.generation(1, 200_000), assay.questions(300)
    commands = [("load", newer), ("run", questions), ("backup", disk / "copy"), *(("sql", "FROM facts", "-o", disk / name) for name in ("out.csv", "out.xlsx"))]
    for command in commands:
        for spare in SPARE_KILOBYTES:
            with filled(disk, spare):
                outcome = assay.measure(*command)
            said = outcome.reply.get("message") or outcome.reply.get("error", {}).get("message", "")
            require(outcome.status == 2 and ("space" in said or "full" in said), f"{command} with {spare} kB to spare gave {str(outcome)[:400]}")
            require(assay.do("sql", WHOLE)["rows"] == [[200_000, 0, 0]], "the old data changed")
            require([path.name for path in disk.iterdir()] == ["workspace"], f"{command} left a file")
            assay.check_state()
    stopped = assay.do("runs")["runs"]
    require(stopped, "no run got as far as grading")
    for each in stopped:
        check_run(assay.do("resume", each["id"]), 300)
    figures.row(f"A full disk during a load, a run, a backup and both exports, {len(SPARE_KILOBYTES)} times each",
           "Each failed and named the cause. The old data was whole, no partial file was left, and the runs resumed")


if __name__ == "__main__":
    trials(Subject(Path(sys.argv[1]), Path(sys.argv[2])))
