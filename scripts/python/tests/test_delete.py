"""assay delete on a terminal, where it asks."""

import os
import pty
import subprocess

import pytest
from conftest import BINARY


@pytest.mark.parametrize(("typed", "deleted"), [("y\n", True), ("YES\n", True), ("\n", False), ("no\n", False)])
def test_it_asks_first(tmp_path, typed, deleted):
    def assay(*words, stdin=None):
        command = [BINARY, *words, "--dir", tmp_path / "workspace"]
        return subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=False)

    (tmp_path / "t.csv").write_text("n\n1\n")
    assay("load", tmp_path / "t.csv")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    done = assay("delete", "table", "t", stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert "This deletes table local.main.t, with its 1 row." in done.stdout
    assert "Delete? [y/N]" in done.stderr
    assert (done.returncode == 0) == deleted
    assert ("Nothing is loaded" in assay("tables").stdout) == deleted
