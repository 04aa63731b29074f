"""The Python package, installed outside the checkout. Both ways take the built library; scripts/ports compiles one."""
import os
import sys

import pytest

from outside import BRAZIER, BUILD, ROOT, repository_of_checkout, run

WITH_LIBRARY = {**os.environ, "BRAZIER_LIBRARY": str(BUILD / "libbrazier.so")}


def wheel(tmp_path):
    run(ROOT / "scripts/build-python", env=WITH_LIBRARY)
    [path] = ROOT.glob("build-python/*.whl")
    return path


def git_url(tmp_path):
    return "git+" + repository_of_checkout(tmp_path).as_uri()


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_gives_the_commands_bytes(source, tmp_path):
    packages = tmp_path / "packages"
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir",
        "--target", packages, source(tmp_path), env=WITH_LIBRARY)
    assert (packages / "brazier/py.typed").exists() and list(packages.glob("brazier_fire-*.dist-info"))
    assert "Niels Lohmann" in (packages / "brazier/THIRD-PARTY-LICENSES").read_text()

    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": str(packages)}}
    run(sys.executable, "-c", "import brazier; brazier.export('pixel', 'python.gif')", **outside)
    run(BRAZIER, "render", "pixel", "-o", "command.gif", cwd=tmp_path)
    assert (tmp_path / "python.gif").read_bytes() == (tmp_path / "command.gif").read_bytes()
    if source is wheel:
        assert "rings in each band" in run(sys.executable, ROOT / "examples/pipeline.py", **outside)
        assert (tmp_path / "ring.svg").exists()
