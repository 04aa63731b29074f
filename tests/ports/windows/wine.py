"""What `scripts/ports windows` has set up in $WINDOWS_TESTS. $BRAZIER starts the unpacked brazier.exe."""
import os
import subprocess
import time
from pathlib import Path

from program import ROOT

HOME = Path(os.environ["WINDOWS_TESTS"])
[UNPACKED] = HOME.glob("*/brazier-*-windows")
WINE = HOME / "wine"
ON_LINUX = ROOT / "build" / "brazier"
SHORT = ["render", "contour", "--size", "48", "--duration", "0.4"]


def wine(*command, code=0, **environment):
    result = subprocess.run([WINE, *command], capture_output=True, text=True, timeout=300, env=os.environ | environment)
    assert result.returncode == code, result.stderr
    return result


def on_linux(*arguments):
    return subprocess.run([ON_LINUX, *map(str, arguments)], check=True, capture_output=True, text=True)


def windows_name(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def contents(folder="."):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
