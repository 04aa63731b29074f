"""`brazier subs` on scripts as typesetters and programs write them, judged by what libass shows."""
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from burning import FIRE, HEIGHT, LOW, WHITE, WIDTH, assert_sits_on, box, burn, fire_events, write
from libass import FILL, Player, dialogue, style
from program import ROOT, refusal, run, sets


def drawings():
    return [(event[1], event[9]) for event in fire_events()]


def drawings_of(*events, options=()):
    write(*events)
    burn(*options)
    return drawings()


AT = r"{\pos(320,200)}"


@pytest.mark.parametrize("events", [
    [dialogue(n / 5, (n + 1) / 5, AT + "red sky") for n in range(4)],
    [dialogue(0.4, 0.8, AT + r"{\c&H00FFFF&}red sky"), dialogue(0, 0.4, AT + "red sky")],
    [dialogue(n / 25, (n + 1) / 25, AT + "red sky") for n in range(20)],
    [dialogue(0, 0.39, AT + "red sky"), dialogue(0.41, 0.8, AT + "red sky")],
    [dialogue(0, 0.8, AT + r"{\bord4}red sky"), dialogue(0, 0.8, AT + r"{\bord0}red sky", layer=1)],
], ids=["cut", "out of order", "shorter than frames", "with a pause", "two layers"])
def test_one_text_in_many_events_has_the_fire_of_one(events):
    assert drawings_of(*events) == drawings_of(dialogue(0, 0.8, AT + "red sky"))


def test_tracked_signs_each_burn_like_one_that_moves():
    write(*(dialogue(n / 10, (n + 1) / 10, rf"{{\pos({100 + 30 * n},{y})}}EXIT") for n in range(9) for y in (90, 300)))
    tracked = burn().mask(800, FIRE)
    assert len(fire_events()) == 18
    write(*(dialogue(0, 0.9, rf"{{\move(100,{y},370,{y})}}EXIT") for y in (90, 300)))
    moving = burn().mask(800, FIRE)
    assert (tracked & moving).sum() > 0.8 * (tracked | moving).sum()


@pytest.mark.parametrize("first, second, goes_on", [
    ("Burn", "Burning", True), (r"one row\Nanother", r"another\Nand more", True), ("Score 10", "Score 11", True),
    ("Good night", "Who is it?", False),
])
def test_fire_goes_on_only_while_some_of_the_text_stays(first, second, goes_on):
    both = drawings_of(dialogue(0, 0.5, first), dialogue(0.5, 0.7, second))
    assert (both[-2:] != drawings_of(dialogue(0.5, 0.7, second))) == goes_on


def test_strips_of_a_gradient_have_one_fire():
    write(*(dialogue(0, 0.7, AT + rf"{{\clip(0,{y},640,{y + 4})}}Strips") for y in range(150, 210, 4)))
    player = burn()
    assert len(fire_events()) == 7
    assert_sits_on(player.mask(600, FIRE), player.mask(600, WHITE), 40)


@pytest.mark.parametrize("options", [[], ["--actor", "fill"]])
def test_fire_lies_behind_every_layer_and_keeps_the_time_of_the_sung_one(options):
    write(dialogue(0, 1, AT + r"{\bord0\k50}MM {\k50}MM", layer=3, actor="fill"),
          dialogue(0, 1, AT + r"{\bord4}MM MM", layer=1))
    player = burn(*options)
    colors = [piece.color for piece in player.pieces(400)]
    assert colors[0] == FIRE and FIRE not in colors[1:]
    assert box(player.mask(400, FIRE))[2] < 330


def test_words_on_a_panel_burn_in_front_of_it():
    write(dialogue(0, 0.5, r"{\an7\pos(100,60)\c&HFF0000&\p1}m 0 0 l 440 0 440 240 0 240"),
          dialogue(0, 0.5, AT + "Inn"))
    assert [p.color for p in burn().pieces(400) if p.kind == FILL] == [FIRE, (0, 0, 255), FIRE, WHITE]


@pytest.mark.parametrize("text, burns", [
    (r"{\an7\pos(-20,-20)\bord0\p1}m 0 0 l 680 0 680 400 0 400", False),
    (r"{\an7\pos(0,0)\fad(100,100)\p1}m 0 0 l 640 0 640 360 0 360", False),
    (r"{\an7\pos(0,300)\p1}m 0 0 l 640 0 640 60 0 60", True),
    (AT + r"{\1a&HFF&\3a&HFF&\xshad200}ghost", False),
    (AT + r"{\1a&HFF&\3a&HFF&\yshad-60}ghost", False),
    (AT + r"{\1a&HFE&\3a&HFF&\4a&H00&\shad0.1}soft", True),
    (AT + r"{\1a&HFF&}hollow", True),
])
def test_only_what_shows_and_leaves_room_burns(text, burns):
    write(dialogue(0, 0.4, text))
    assert ("there is no fire" in run("subs", "in.ass", "-o", "out.ass", *LOW).stderr) != burns
    assert bool(fire_events()) == burns


def lightness_around_letters(tags, *options):
    """Of the fire that touches the letters, and of the palest fire."""
    write(dialogue(0, 0.8, AT + tags + "little"))
    run("subs", "in.ass", "-o", "out.ass", "--fps", 10, *options)
    letters = np.zeros((HEIGHT, WIDTH), bool)
    for piece in Player("in.ass", WIDTH, HEIGHT).pieces(700):
        letters[piece.area] |= (piece.cover > 0) & (piece.kind == FILL)
    Path("fire.ass").write_text(re.sub("Dialogue.*little\n", "", Path("out.ass").read_text()))
    lightness = Player("fire.ass", WIDTH, HEIGHT).picture(700) @ [0.2126, 0.7152, 0.0722]
    return np.percentile(lightness[letters], 95), lightness.max()


@pytest.mark.parametrize("tags, options, is_cooled", [
    (r"{\bord0}", [], True), (r"{\bord0\k80}", [], True), (r"{\bord0\c&H00FFFF&}", [], True),
    (r"{\3a&HFF&}", [], True), (r"{\3c&HFFFFFF&}", [], True), (r"{\bord0}", ["--palette", "blue"], True),
    ("", [], False), (r"{\bord0\c&H000000&}", [], False),
])
def test_pale_letters_with_no_border_stand_on_dark_flames(tags, options, is_cooled):
    around, palest = lightness_around_letters(tags, *options)
    assert palest > 200 and (around < 130 if is_cooled else around > 200)


@pytest.mark.parametrize("tags, header, options, warns", [
    (r"{\fry30}", "", [], True), (r"{\t(\frx-20)}", "", [], True), (r"{\frz30\fry0}", "", [], False),
    (r"{\fry30}", "", ["--size", "1080p"], False), (r"{\fry30}", "LayoutResX: 640\nLayoutResY: 360\n", [], False),
])
def test_perspective_needs_the_size_of_the_video(tags, header, options, warns):
    text = write(dialogue(0, 0.7, AT + tags + "Turned sign"))
    Path("in.ass").write_text(text.replace("PlayResX", header + "PlayResX"))
    warnings = run("subs", "in.ass", "-o", "out.ass", "--quiet", *LOW, *options).stderr
    assert ("in.ass:14: " in warnings and "give --size" in warnings) if warns else warnings == ""
    if not warns:
        player = Player("out.ass", 1920, 1080)
        assert_sits_on(player.mask(600, FIRE), player.mask(600, WHITE), 120)


@pytest.mark.parametrize("header", ["", "ScaledBorderAndShadow: no\n", "YCbCr Matrix: None\n"])
def test_a_script_from_an_old_ffmpeg_keeps_its_borders(header):
    text = write(dialogue(0, 0.3, "Burning", actor="hot"), dialogue(1, 2, "Plain"), styles=[style("Default", 40)])
    text = text.replace("ScriptType", "; Script generated by FFmpeg/Lavc58.54.100\nScriptType")
    Path("in.ass").write_text(text.replace("ScaledBorderAndShadow: yes\n", header))
    after = burn("--actor", "hot", video=(1280, 720))
    assert (after.picture(1500, WHITE) == Player("in.ass", 1280, 720).picture(1500, WHITE)).all()
    run("subs", "out.ass", "-o", "again.ass", *LOW, "--actor", "hot")
    assert Path("again.ass").read_bytes() == Path("out.ass").read_bytes()


def test_a_script_with_no_events_is_not_called_srt():
    Path("in.ass").write_text(write().split("[Events]")[0] + "[Fonts]\nfontname: a_0.ttf\n!!!!-->!!!!!\n")
    assert "has no Dialogue lines" in refusal("subs", "in.ass", "-o", "out.ass")


def test_the_manuals_ffmpeg_command_keeps_the_colours_of_video_and_fire():
    write(dialogue(0, 1, r"{\an7\pos(0,0)\bord0\c&H0088FF&\p1}m 0 0 l 320 0 320 360 0 360"))
    Path("in.ass").rename("burning.ass")
    command = re.search(r"ffmpeg -i in.mp4 .*?out.mp4", (ROOT / "docs/subtitles.md").read_text(), re.S)[0]

    def ffmpeg(line):
        return subprocess.run(line.replace("\\\n", "").split(), check=True, capture_output=True).stdout

    ffmpeg("ffmpeg -f lavfi -i color=0x20c040:64x36:d=0.1,format=rgb24 -vf scale=out_color_matrix=bt709,format=yuv420p "
           "-colorspace bt709 in.mp4")
    ffmpeg(command)
    assert ffmpeg("ffprobe -show_entries stream=pix_fmt -of csv=p=0 out.mp4").strip() == b"yuv420p"
    pixels = ffmpeg("ffmpeg -i out.mp4 -frames:v 1 -pix_fmt rgb24 -f rawvideo -")
    row = np.frombuffer(pixels, np.uint8).reshape(36, 64, 3)[18]
    assert np.abs(row[[8, 56]].astype(int) - [(255, 136, 0), (32, 192, 64)]).max() <= 6


def test_keyframes_count_from_the_line_and_are_scaled_to_its_letters():
    line = dialogue(5, 6.2, AT + "MMM")
    still = drawings_of(line)
    Path("tall.toml").write_text(run("presets", "karaoke").stdout + "[animate]\nfuel.angle = [[0, 0], [1, 90]]\n")
    assert drawings_of(line, options=["--recipe", "tall.toml"]) == still
    player = burn(*sets("animate.flow.height=[[0.5, 0.15], [0.7, 0.7]]", "flow.speed=2"))
    early, late = (box(player.mask(time, WHITE))[1] - box(player.mask(time, FIRE))[1] for time in (5400, 6100))
    assert 2 * early < late < 130


def test_of_a_scene_the_one_layer_with_flames_burns():
    line = dialogue(0, 0.5, AT + "MMM")
    plain = drawings_of(line)
    Path("scene.toml").write_text('layers = ["logs", "flame"]\n' + run("presets", "karaoke").stdout +
                                  '[layer.logs]\nengine = "none"\n[layer.flame]\nfuel.shape = "disc"\nblend = "add"\n')
    assert drawings_of(line, options=["--recipe", "scene.toml"]) == plain
    message = refusal("subs", "in.ass", "-o", "out.ass", "--recipe", "scene.toml", *sets("layer.logs.engine=heat"))
    assert 'choose "logs" or "flame"' in message
    Path("scene.toml").write_text(Path("scene.toml").read_text().replace('"none"', '"heat"'))
    assert drawings_of(line, options=["--recipe", "scene.toml", *sets('layers=["flame"]')]) == plain


def test_outward_flames_leave_a_line_on_every_side():
    write(dialogue(0, 0.8, AT + "MMMMMM"))
    player = burn(*sets("flow.outward=true", "flow.height=0.4"))
    assert ((box(player.mask(700, FIRE)) - box(player.mask(700, WHITE))) * [-1, -1, 1, 1] > 5).all()
