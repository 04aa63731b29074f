"""scripts/run, with stand-ins for apt and CMake that note what they were asked."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from program import BRAZIER, ROOT

TOOLS = "bash env dirname readlink sed sort grep xargs echo getconf".split()


def stand_in(name, body):
    path = Path("bin", name)
    path.write_text(f'#!/usr/bin/env bash\necho "{name} $*" >> {Path("asked").resolve()}\n{body}\n')
    path.chmod(0o755)


def has_all_but(*missing):
    stand_in("dpkg-query",
             f'for p in "${{@:4}}"; do [[ " {" ".join(missing)} " == *" $p "* ]] || echo "installed $p"; done')
    stand_in("apt-get", "")
    stand_in("sudo", '"$@"')


@pytest.fixture
def script():
    shutil.copytree(ROOT / "scripts", "checkout/scripts")
    for folder in ["checkout/build", "bin", "elsewhere"]:
        os.mkdir(folder)
    os.symlink(BRAZIER, "checkout/build/brazier")
    for tool in TOOLS:
        os.symlink(shutil.which(tool), f"bin/{tool}")
    stand_in("cmake", "[[ $1 != --build ]] || echo 'ninja: no work to do.'")
    return lambda *arguments: subprocess.run([Path("checkout/scripts/run").resolve(), *arguments], cwd="elsewhere",
                                             env={"PATH": str(Path("bin").resolve())}, capture_output=True, text=True)


def test_with_nothing_to_do_it_is_silent_and_runs_in_the_callers_folder(script):
    has_all_but("chromium-headless-shell", "emscripten", "libgtest-dev")
    result = script("render", "contour", "--quiet", "-o", "my fire.png")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert os.listdir("elsewhere") == ["my fire.png"]
    assert "apt-get" not in Path("asked").read_text()


def test_it_says_what_it_installs(script):
    has_all_but("libhwy-dev", "chromium-headless-shell")
    assert script("--version").stderr == "brazier: installing with apt: libhwy-dev\n"
    assert "--no-install-recommends libhwy-dev\n" in Path("asked").read_text()


def test_without_apt_it_names_what_is_needed(script):
    stand_in("cmake", "echo 'Could not find hwy'; exit 1")
    result = script("--version")
    assert result.returncode == 1
    assert "Could not find hwy" in result.stderr and "libhwy-dev" in result.stderr
