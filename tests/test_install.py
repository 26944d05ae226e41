"""gmdesk as a user installs it: outside the checkout, with nothing but what it declares."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_has_all_that_the_demos_and_the_translations_need(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(installed := tmp_path / "installed")
    script = "import sys, gmdesk.cli as cli, gmdesk_rules as rules; print(cli.__file__, rules.__file__); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "orders", "demo", "--from", "Asel"],
        input="Два часа стоим.",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed), "LANGUAGE": "ru"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(str(installed)) == 2
    assert "✓" in done.stdout
