"""`brazier subs` on a four-minute 1080p song of 60 lines, and libass playing what it makes."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from race import BRAZIER, seconds

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "cli"))
from libass import Player, dialogue, script, style  # noqa: E402

LINES = 60
LINE_SECONDS = 4
SONG_SECONDS = LINES * LINE_SECONDS
RATE = 24000 / 1001
SYLLABLES = "ka ze no na ka de mo e ru ho no o to ki mi yu me hi ka ri so ra shi zu ku".split()


def song(is_karaoke: bool) -> str:
    luck = random.Random(1)

    def line() -> str:
        sung = [luck.choice(SYLLABLES) + luck.choice(["", " "]) for _ in range(16)]
        return "".join(r"{\%s25}%s" % (luck.choice(["k", "kf"]), part) if is_karaoke else part for part in sung)

    events = [dialogue(i * LINE_SECONDS, (i + 1) * LINE_SECONDS, line()) for i in range(LINES)]
    text: str = script(1920, 1080, [style("Default", 64)], events)
    return text


def measure(name: str, text: str, folder: Path) -> None:
    plain, burning = folder / "plain.ass", folder / "burning.ass"
    plain.write_text(text)
    command = ["/usr/bin/time", "-f", "%e %M", BRAZIER, "subs", str(plain), "-o", str(burning), "--quiet"]
    elapsed, kibibytes = subprocess.run(command, check=True, capture_output=True, text=True).stderr.split()[-2:]

    player = Player(burning, 1920, 1080)
    playing = seconds(lambda: [player.render(int(1000 * n / RATE)) for n in range(int(SONG_SECONDS * RATE))])
    for start in range(0, 1000 * SONG_SECONDS, 1000 * LINE_SECONDS):
        assert any(red > blue + 100 for (red, _, blue), *_ in player.pieces(start + 2000)), "a line has no fire"

    print(f"| subs, {name}: converting, on one core | {SONG_SECONDS / float(elapsed):.1f}x real time |")
    print(f"| subs, {name}: peak memory | {int(kibibytes) * 1024 / 1e6:.0f} MB |")
    print(f"| subs, {name}: the file | {burning.stat().st_size / 1e6:.1f} MB |")
    print(f"| subs, {name}: libass rendering it | {SONG_SECONDS / playing:.1f}x real time |", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    measure("a 4-minute 1080p song of 60 karaoke lines", song(True), Path(scratch))
    measure("the same with every line wholly alight", song(False), Path(scratch))
