"""The installed program and CMake package, and the .deb."""
import os
import re
import shutil
import signal
import subprocess
import urllib.parse
import urllib.request

import numpy as np
import pytest
from PIL import Image

from outside import BRAZIER, BUILD, ROOT, WITHOUT_IO_LIBRARIES, assert_links_only_the_core, build, configure, run


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved, as a package manager would."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "staged")
    return (folder / "staged").rename(folder / "usr")


@pytest.fixture
def examples(prefix, tmp_path):
    return shutil.copytree(prefix / "share/doc/brazier/examples", tmp_path / "examples")


def test_the_package_names_no_place_in_the_checkout(prefix):
    assert {path.name for path in (prefix / "include/brazier").iterdir()} == set(os.listdir(ROOT / "include/brazier"))
    files = list(prefix.glob("lib*/**/cmake/brazier/*"))
    assert files
    for path in files:
        assert str(ROOT) not in path.read_text()


def test_a_project_builds_against_both_libraries(prefix, examples, tmp_path):
    configure(examples, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    build(tmp_path / "build", "files")
    run(tmp_path / "build/files", cwd=tmp_path)
    gif = Image.open(tmp_path / "hello.gif")
    assert (gif.size, gif.n_frames > 1) == ((320, 160), True)
    run("rsvg-convert", tmp_path / "hello.svg", "-o", tmp_path / "hello.png")


def test_a_project_written_for_the_first_release_still_builds_and_runs(prefix, tmp_path):
    assert not run(prefix / "bin/brazier", "--version").startswith("brazier 0.1.")
    configure(ROOT / "tests/release", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    build(tmp_path / "build", "program")
    run(tmp_path / "build/program", cwd=tmp_path)


def assert_writes_the_torch(program, folder):
    """examples/frames.cpp must give the very pixels that the command does."""
    run(program, cwd=folder)
    run(BRAZIER, "render", "torch", "--size", "128x256", "-o", "torch_%03d.png", cwd=folder)
    wanted = np.stack([Image.open(path).convert("RGBA") for path in sorted(folder.glob("torch_*.png"))])
    assert wanted.any()
    assert np.array_equal(np.fromfile(folder / "torch.rgba", np.uint8).reshape(wanted.shape), wanted)


def test_the_core_needs_none_of_the_io_libraries(prefix, examples, tmp_path):
    configure(examples, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *WITHOUT_IO_LIBRARIES)
    build(tmp_path / "build", "frames")
    assert_links_only_the_core(tmp_path / "build/frames")
    assert_writes_the_torch(tmp_path / "build/frames", tmp_path)


def test_a_c_program_builds_by_pkg_config_and_by_cmake_with_nothing_else(prefix, examples, tmp_path):
    [library] = prefix.glob("lib*/**/libbrazier.so")
    flags = run("pkg-config", "--cflags", "--libs", library.with_name("pkgconfig") / "brazier.pc").split()
    run("cc", "-std=c99", "-pedantic-errors", examples / "frames.c", *flags, f"-Wl,-rpath,{library.parent}",
        "-o", tmp_path / "frames")
    assert_writes_the_torch(tmp_path / "frames", tmp_path)

    (examples / "CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.25)
        project(Game C)
        find_package(brazier 0.2 REQUIRED COMPONENTS c)
        add_executable(game frames.c)
        target_link_libraries(game PRIVATE brazier::c)""")
    configure(examples, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")
    build(tmp_path / "build", "game")


def test_the_c_library_exports_its_header_and_nothing_else(prefix):
    [library] = prefix.glob("lib*/**/libbrazier.so")
    declared = re.findall(r"^BRAZIER_API [^(]*?(\w+)\(", (prefix / "include/brazier/brazier.h").read_text(), re.M)
    assert sorted(run("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()) == sorted(declared)


@pytest.mark.parametrize("request_, cause", [
    ("Brazier REQUIRED COMPONENTS core io", "brazier::io needs oneTBB"),
    ("brazier REQUIRED COMPONENTS sound", "There is no brazier::sound"),
    ("brazier 9 REQUIRED", 'compatible with requested version "9"'),
])
def test_what_cannot_be_had_is_refused_with_its_cause(prefix, tmp_path, request_, cause):
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.25)\nproject(Game CXX)\nfind_package({request_})\n")
    message = configure(tmp_path, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *WITHOUT_IO_LIBRARIES, code=1)
    assert cause in " ".join(message.split())


def watched(prefix, *arguments):
    """The installed program under strace. If it never names a file in the checkout, it cannot miss the checkout."""
    return ["strace", "-f", "-e", "trace=%file", "-o", "files.log", prefix / "bin/brazier", *arguments]


def assert_kept_out_of_the_checkout(folder):
    log = (folder / "files.log").read_text()
    assert "libc.so" in log
    assert f'"{ROOT}/' not in log


def test_the_program_renders_without_the_checkout(prefix, tmp_path):
    run(*watched(prefix, "render", "title", "--size", "160x72", "-o", "title.gif"), cwd=tmp_path,
        env={"PATH": os.defpath})
    assert Image.open(tmp_path / "title.gif").convert("RGBA").getchannel("A").getbbox()
    assert_kept_out_of_the_checkout(tmp_path)


def test_the_program_serves_the_studio_without_the_checkout(prefix, tmp_path):
    with subprocess.Popen(watched(prefix, "studio", "--port", "0", "--no-open"), cwd=tmp_path, text=True,
                          env={"PATH": os.defpath}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          start_new_session=True) as studio:
        try:
            address = next(found[0] for line in studio.stdout if (found := re.search(r"http://\S+", line)))
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = fetch(address).read()
            assert page == (ROOT / "web/studio/index.html").read_bytes()
            parts = re.findall(r'(?:src|href)="([\w./-]+\.(?:js|css))"', page.decode())
            assert parts
            for part in parts:
                served = fetch(urllib.parse.urljoin(address, part)).read()
                assert served == (ROOT / "web/studio" / part.lstrip("/")).read_bytes()
        finally:
            os.killpg(studio.pid, signal.SIGTERM)
    assert_kept_out_of_the_checkout(tmp_path)


def test_the_deb_holds_a_working_program_and_names_what_it_needs(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none")
    [deb] = tmp_path.glob("brazier_*.deb")
    run("dpkg-deb", "--extract", deb, tmp_path / "root")
    program = tmp_path / "root/usr/bin/brazier"
    assert run(program, "--version") == f"brazier {run('dpkg-deb', '--field', deb, 'Version')}"
    assert list(tmp_path.glob("root/usr/lib/**/cmake/brazier/brazier-config.cmake"))
    notices = (tmp_path / "root/usr/share/doc/brazier/THIRD-PARTY-LICENSES").read_text()
    assert "University of Cincinnati" in notices and "Niels Lohmann" in notices

    def named(field):
        return {item.split()[0] for item in run("dpkg-deb", "--field", deb, field).split(",")}

    libraries = re.findall(r"NEEDED.*\[(lib.*)\]", run("readelf", "-d", program))
    assert len(libraries) > 5
    found = run("dpkg-query", "--search", *(f"*/{library}" for library in libraries)).splitlines()
    for library in libraries:
        assert {line.split(":")[0] for line in found if line.endswith(f"/{library}")} & named("Depends"), library
    assert "fonts-dejavu-core" in named("Depends")
    assert "ffmpeg" in named("Recommends")
    assert named("Recommends") | named("Suggests") <= set((ROOT / "scripts/packages/run.txt").read_text().split())
