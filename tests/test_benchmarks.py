"""The benchmarks use internal names, so a change can break them unseen."""

import subprocess
import sys
from pathlib import Path


def test_every_group_can_be_imported():
    command = [sys.executable, "-m", "benchmarks", "--help"]
    done = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "tables" in done.stdout
