"""What it takes to use Brazier from a project of one's own."""
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BRAZIER = Path(os.environ.get("BRAZIER", ROOT / "build" / "brazier"))
BUILD = BRAZIER.parent

WITHOUT_IO_LIBRARIES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
                        for name in ("TBB", "PkgConfig", "nlohmann_json", "CLI11")]


def run(*command, code=0, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=800, **options)
    assert result.returncode == code, result.stdout + result.stderr
    return result.stdout if code == 0 else result.stderr


def configure(source, build, *options, code=0):
    return run("cmake", "-S", source, "-B", build, "-G", "Ninja", *options, code=code)


def build(folder, *targets):
    run("cmake", "--build", folder, "--parallel", os.cpu_count(), "--target", *targets)


def assert_links_only_the_core(program):
    names = {line.split("[lib")[1].split(".so")[0] for line in run("readelf", "-d", program).splitlines()
             if "(NEEDED)" in line and "[lib" in line}
    assert "hwy" in names or "fmt" in names
    assert names <= {"hwy", "tomlplusplus", "fmt", "stdc++", "m", "gcc_s", "c"}
