"""Puts the C library in the Python package: the one that $BRAZIER_LIBRARY names, or else a new build of it."""
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

# Not setuptools' own "build", which is CMake's here.
WORK = Path("build-python/work")
LIBRARY = "libbrazier.dylib" if sys.platform == "darwin" else "libbrazier.so"


def built_library() -> Path:
    folder = WORK / "cmake"
    subprocess.run(["cmake", "-S", ".", "-B", folder, "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON"], check=True)
    subprocess.run(["cmake", "--build", folder, "--target", "brazier_c"], check=True)
    return folder / LIBRARY


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        shutil.copy(os.environ.get("BRAZIER_LIBRARY") or built_library(), Path(self.build_lib, "brazier", LIBRARY))
        notices = Path(self.build_lib, "brazier", "THIRD-PARTY-LICENSES")
        subprocess.run(["cmake", f"-DOUTPUT={notices}", "-P", "cmake/notices.cmake"], check=True)


WORK.mkdir(parents=True, exist_ok=True)
setup(
    version=re.findall(r"project\(Brazier VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    cmdclass={"build_py": BuildWithLibrary},
    options={
        "build": {"build_base": str(WORK)},
        "egg_info": {"egg_base": str(WORK)},
        # It suits any Python, but only this kind of system.
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},
    },
)
