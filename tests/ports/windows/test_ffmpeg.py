"""Finding ffmpeg, and one that lets us down. The command's own suites try what a good one reads and writes."""
import os
import shutil
from pathlib import Path

import pytest
from program import rgba, run
from wine import HOME, SHORT, UNPACKED, wine

GOOD, BAD = Path(os.environ["WINEPATH"]), HOME / "bad-ffmpeg"


def with_path(folder, **more):
    return os.environ | {"WINEPATH": str(folder), **more}


def test_without_one_the_message_says_how_to_get_it_before_any_work():
    run(*SHORT, "-o", "a.mov")
    shutil.copy(GOOD / "ffmpeg.exe", ".")  # in the working folder, anyone may have left one
    hours_of_work = ["render", "explosion", "--size", 2048, "--duration", 600, "-o", "f.gif"]
    for arguments in [["-o", "f.webm"], ["--image", "a.mov"]]:
        assert "winget install ffmpeg" in run(*hours_of_work, *arguments, code=1, env=with_path("")).stderr
    assert sorted(os.listdir()) == ["a.mov", "ffmpeg.exe"]


def test_one_beside_the_program_comes_before_one_on_the_path():
    shutil.copytree(UNPACKED, "a b 火", copy_function=os.symlink)
    for program in [UNPACKED / "brazier.exe", GOOD / "ffmpeg.exe", GOOD / "ffprobe.exe"]:
        Path("a b 火", program.name).unlink(missing_ok=True)
        shutil.copy(program, "a b 火")
    Path("%PATH% & ^ 🔥").mkdir()
    for arguments in [["-o", "%PATH% & ^ 🔥\\é.mov"], ["--image", "%PATH% & ^ 🔥\\é.mov", "-o", "f.png"]]:
        wine("a b 火/brazier.exe", *SHORT, *arguments, WINEPATH=str(BAD), FFMPEG_DOES="fail")
    assert rgba("f.png").any()


@pytest.mark.parametrize("does, cause", [("fail", "exited with code 1: Bad luck"), ("chatter", "code 3: chatter")])
def test_one_that_fails_is_named_and_leaves_no_file(does, cause):
    assert cause in run(*SHORT, "-o", "f.gif", "-o", "f.mov", code=1, env=with_path(BAD, FFMPEG_DOES=does)).stderr
    assert os.listdir() == []
