"""Names as Windows has them, and files that cannot be written. Nothing is lost, and nothing is left lying about."""
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image
from program import BRAZIER, refusal, run
from wine import HOME, SHORT, UNPACKED, WINE, contents, windows_name, wine


def test_names_in_any_script_with_spaces_backslashes_and_a_drive():
    Path("mes feux/絵 🔥").mkdir(parents=True)
    Image.radial_gradient("L").save("mes feux/絵 🔥/شعار.png")
    Path("mes feux/火 🔥.toml").write_text("size = [32, 32]\nduration = 0.2\nfuel.image = '絵 🔥\\شعار.png'\n")
    run("render", "mes feux\\火 🔥.toml", "-o", windows_name("mes feux/é 🔥.tres"), "-o", ".\\mes feux/я_%d.png")
    run("render", windows_name("mes feux/火 🔥.toml"), "-o", "Z:a.png", "--frames", "0:1")
    assert {"é 🔥.tres", "é 🔥.sheet.png", "я_0.png"} <= set(os.listdir("mes feux")) and Path("a.png").exists()
    for naming_the_sheet in ["é 🔥.tres", "é 🔥.sheet.json"]:
        assert '"é 🔥.sheet.png"' in Path("mes feux", naming_the_sheet).read_text()


@pytest.mark.parametrize("name", ["take:2.gif", "what?.gif", "*.gif"])
def test_a_name_that_windows_forbids(name):
    assert "Windows allows no" in refusal(*SHORT, "-o", name)


def test_names_that_differ_in_case_are_one_file():
    Image.radial_gradient("L").save("Logo.png")
    os.link("Logo.png", "link.png")
    for name in ["LOGO.PNG", ".\\logo.png", "link.png", windows_name("Logo.png")]:
        assert "an input of this run" in refusal(*SHORT, "--image", "Logo.png", "-o", name)
    assert "É.GIF" in refusal(*SHORT, "-o", "é.gif", "-o", "É.GIF")


def test_the_null_device_is_written_to_and_not_replaced():
    run(*SHORT, "-o", "NUL", "--format", "gif")
    assert os.listdir() == []


@contextmanager
def held_open(name):
    command = [WINE, HOME / "probe.exe", "hold", name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as viewer:
        assert viewer.stdout.readline().strip() == b"held"
        yield


@pytest.fixture
def old_files():
    for name in ["a.gif", "b.apng"]:
        Path(name).write_text("old")
    before = contents()
    yield
    assert contents() == before


def test_a_file_that_another_program_has_open(old_files):
    with held_open("b.apng"):
        assert "cannot write b.apng: another program has it open" in refusal(*SHORT, "-o", "a.gif", "-o", "b.apng")


def test_a_file_that_another_program_opens_meanwhile(old_files):
    outputs = ["-o", "a.gif", "-o", "b.apng", "-o", "new.gif", "-o", "-", "--format", "rgba"]
    with subprocess.Popen([BRAZIER, *SHORT, "--size", "128", *outputs], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        process.stdout.read(1)
        with held_open("b.apng"):
            assert b"cannot write b.apng: another program has it open" in process.communicate()[1]
    assert process.returncode == 2


def test_a_read_only_folder(old_files):
    os.chmod(".", 0o555)
    message = run(*SHORT, "-o", "a.gif", code=1).stderr
    os.chmod(".", 0o755)
    assert "cannot write a.gif: " in message and "denied" in message


def test_a_read_only_file(old_files):
    os.chmod("b.apng", 0o444)
    assert "cannot write b.apng: it is read-only" in refusal(*SHORT, "-o", "a.gif", "-o", "b.apng")


def test_standard_output_may_not_be_an_input():
    Image.radial_gradient("L").save("logo.png")
    before = contents()
    command = [windows_name(UNPACKED / "brazier.exe"), *SHORT, "--image", "logo.png", "-o", "-", "--format", "gif"]
    assert "an input of this run" in wine("cmd", "/c", *command, ">>logo.png", code=2).stderr
    assert contents() == before
