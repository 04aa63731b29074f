"""The examples as they were built, and the page that shows their code."""
import os
import re
import subprocess
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from outside import BRAZIER, BUILD, ROOT, run


def test_the_shapes_cover_what_the_command_paints(tmp_path):
    (tmp_path / "shapes.svg").write_text(run(BUILD / "examples/shapes"))
    run("rsvg-convert", "shapes.svg", "-o", "shapes.png", cwd=tmp_path)
    run(BRAZIER, "render", "contour", "-o", "painted.png", cwd=tmp_path)
    drawn, painted = (np.asarray(Image.open(tmp_path / name).convert("RGBA").convert("RGBa"), int)
                      for name in ("shapes.png", "painted.png"))
    assert (painted[..., 3] > 0).mean() > 0.1
    assert (abs(drawn - painted).max(axis=2) > 64).mean() < 0.02


@pytest.fixture
def display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "800x450x24", "-nolisten", "tcp"],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")


def test_the_mouse_draws_fire_and_keys_change_the_preset(display):
    env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_RENDER_DRIVER": "software",
           "SDL_FRAMEBUFFER_ACCELERATION": "0"}

    def xdotool(*words):
        return run("xdotool", *words, env=env).strip()

    def burning():
        """Which of the window's left, middle and right have fire on the line that the mouse takes."""
        line = np.asarray(ImageGrab.grab(xdisplay=display))[370:390, :, 0] > 150
        return [bool(line[:, x - 30:x + 30].mean() > 0.1) for x in (150, 400, 650)]

    window = subprocess.Popen([BUILD / "examples/window"], env=env)
    try:
        handle = xdotool("search", "--sync", "--onlyvisible", "--name", "campfire")
        xdotool("mousemove", 150, 380)
        wait_until(lambda: burning() == [True, False, False])
        xdotool("mousedown", 1)
        for x in range(200, 700, 50):
            xdotool("mousemove", x, 380, "sleep", 0.02)
        wait_until(lambda: burning()[1:] == [True, True])
        xdotool("mouseup", 1)
        wait_until(lambda: burning() == [False, False, True])

        names = [line.split()[0] for line in run(BRAZIER, "presets").splitlines()]
        xdotool("windowfocus", "--sync", handle, "key", "Right")
        wait_until(lambda: xdotool("getwindowname", handle) == names[names.index("campfire") + 1])
        xdotool("key", "Escape")
        assert window.wait(60) == 0
    finally:
        window.kill()


def test_the_code_in_the_manual_is_that_of_the_examples():
    """On the page for each language, each block of code is part of the example last linked to above it."""
    shown = set()
    index = (ROOT / "docs/embedding.md").read_text()
    for name in {"embedding.md", "slow-motion.md", *re.findall(r"^\| \[.*?\]\((\w+\.md)\)", index, re.M)}:
        page = (ROOT / "docs" / name).read_text()
        for block in re.finditer(r"^```(?:c|cpp|cmake|python|html|js|tsx)\n(.*?)^```", page, re.M | re.S):
            example = ROOT / re.findall(r"\]\(\.\./(examples/[^)]+)\)", page[:block.start()])[-1]
            code, source = (re.sub(r"^ +", "", text, flags=re.M) for text in (block[1], example.read_text()))
            assert code in source, example
            shown.add(example)
    assert shown == {path for path in (ROOT / "examples").rglob("*")
                     if path.is_file() and path.parent.name != "scenes"}
