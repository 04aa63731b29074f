"""`brazier subs`, judged by what libass shows."""
import base64
import os
import re
import string
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from burning import FIRE, HEIGHT, LOW, STYLES, WHITE, WIDTH, assert_sits_on, box, burn, fire_events, write
from libass import FILL, Player, dialogue, style
from program import refusal, run, sets


def without_fire(path):
    return b"".join(line for line in Path(path).read_bytes().splitlines(True) if b"Brazier subs," not in line)


@pytest.mark.parametrize("tags, text", [
    ("", "Hot, dry"), (r"{\an7\pos(50,60)}", "炎の歌"), (r"{\an5\frz30}", "Tilt"), (r"{\fnDejaVu Serif\i1}", r"Two\Nrows"),
    (r"{\an5\p1}", "m 0 0 l 60 0 60 30 0 30"), (r"{\c&H0000FF&\t(0,1,\c&HFFFFFF&)}", r"Tin{\r}ted"), ("", "שלום"),
])
def test_fire_sits_on_the_glyphs(tags, text):
    write(dialogue(0, 0.7, tags + text))
    player = burn()
    assert_sits_on(player.mask(600, FIRE), player.mask(600, WHITE), 40)


def test_fire_follows_a_line_that_a_collision_has_pushed():
    # The last line keeps the place it took, though the two that pushed it there are gone.
    write(dialogue(0, 0.3, "First"), dialogue(0.1, 0.5, "Second"), dialogue(0.2, 1, "Third", actor="Ann"))
    player = burn("--actor", "ann")
    for time in range(0, 900, 100):
        player.render(time)
    letters = player.mask(900, WHITE)
    assert box(letters)[3] < HEIGHT - 100
    assert_sits_on(player.mask(900, FIRE), letters, 40)


def test_fire_follows_a_line_that_moves_in_from_off_the_screen():
    write(dialogue(0, 2, r"{\move(-100,100,500,300)}Run"))
    player = burn()
    for time in (1000, 1500, 1900):
        fire, letters = player.mask(time, FIRE), player.mask(time, WHITE)
        assert (fire & letters).sum() > 0.4 * letters.sum()
        assert np.abs(box(fire) - box(letters)).max() < 30


@pytest.mark.parametrize("tag", ["k", "kf", "K", "ko"])
def test_each_syllable_ignites_on_its_time_and_dies_down_after(tag):
    write(dialogue(1, 4.2, r"{\k30}{\%s100}MM  {\%s}MM  {\%s80}MM" % (tag, tag, tag)))
    player = burn()
    left, _, right, _ = box(player.mask(4100, WHITE))
    thirds = np.linspace(left - 8, right + 8, 4).astype(int)

    def alight(time):
        fire = player.mask(time, FIRE)
        return [bool(fire[:, a:b].any()) for a, b in zip(thirds, thirds[1:])]

    assert alight(1200) == [False, False, False]
    assert alight(1500) == alight(2200) == [True, False, False]
    assert alight(2500)[1:] == [True, False]
    assert alight(3200) == [False, True, False]
    assert alight(4100) == [False, False, True]
    assert alight(4200) == [False, False, False]
    caught = box(player.mask(1600, FIRE))[2] - left
    assert (caught < 0.6 * (thirds[1] - left)) == (tag in ("kf", "K"))


def test_hidden_words_do_not_burn_and_fire_fades_with_its_line():
    write(dialogue(0, 1.5, r"{\fad(0,700)}Seen {\alpha&HFF&}hidden"))
    player = burn()
    fire = player.mask(700, FIRE)
    assert box(fire)[2] < WIDTH / 2
    assert player.mask(1400, FIRE).sum() < 0.5 * fire.sum()


def test_flames_are_as_tall_as_their_letters_ask():
    def reach(tags):
        write(dialogue(0, 1.5, tags + "MMM"))
        player = burn()
        return np.mean([box(player.mask(t, WHITE))[1] - box(player.mask(t, FIRE))[1] for t in range(600, 1500, 100)])

    assert reach(r"{\fs120}") == pytest.approx(3 * reach(""), rel=0.25)
    assert reach(r"{\fscx300\fscy300}") == pytest.approx(reach(r"{\fs120}"), rel=0.25)


def test_text_is_drawn_as_before_and_over_all_the_fire_of_its_layer():
    write(dialogue(0, 0.5, r"{\pos(320,200)}Upper", layer=2), dialogue(0.1, 0.5, r"{\pos(320,235)}Lower", layer=2),
          dialogue(0.6, 1, "AVA fi", layer=5), dialogue(0.6, 1, "Pushed", layer=5))
    run("subs", "in.ass", "-o", "out.ass")
    before, after = Player("in.ass", WIDTH, HEIGHT), Player("out.ass", WIDTH, HEIGHT)
    for time in (417, 918):
        text, both = ([(p.color, p.area, p.cover.tobytes()) for p in player.pieces(time)] for player in (before, after))
        assert len(both) > len(text) and both[-len(text):] == text
    assert {(event[0], event[1] < "0:00:00.55") for event in fire_events()} == {("Dialogue: 2", True),
                                                                                ("Dialogue: 5", False)}


UNTIDY = [
    "Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,template syl,{\\pos($x,$y)}",
    dialogue(0, 1, "fire = 1", effect="code once"),
    dialogue(0.5, 0.5, "No time at all"), dialogue(0.9, 0.2, "Backwards"), dialogue(0, 0.3, ""),
    dialogue(0, 0.3, "{only a note}"), "; a remark", "",
    dialogue(0, 0.3, "Ça, va, Brazier subs, {unclosed", style="Unknown"), dialogue(0.2, 0.4, "終わり  "),
]


@pytest.mark.parametrize("mark, end", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
@pytest.mark.parametrize("tail", ["", "\n\n[Aegisub Extradata]\nData: 1,a,b\n"])
def test_the_original_is_kept_to_the_byte_and_a_second_run_replaces_the_fire(mark, end, tail):
    text = write(*UNTIDY).rstrip("\n").replace("\n[V4+", "\n[Aegisub Project Garbage]\nVideo File: a.mkv\n\n[V4+")
    original = (mark + text + tail).replace("\n", end).encode()
    Path("in.ass").write_bytes(original)
    assert "2 lines alight" in run("subs", "in.ass", "-o", "out.ass", *LOW).stderr
    first = Path("out.ass").read_bytes()
    ours = rb"(Style: Brazier subs,|Dialogue: [^\r\n]*,Brazier subs,,)[^\r\n]*" + end.encode()
    assert re.sub(ours, b"", first) == original
    run("subs", "out.ass", "-o", "out.ass", *LOW, "--seed", "2")
    assert Path("out.ass").read_bytes() != first
    run("subs", "out.ass", "-o", "out.ass", *LOW)
    assert Path("out.ass").read_bytes() == first


def test_earlier_fire_does_not_count_toward_the_limit_on_size():
    original = write(dialogue(0, 0.2, "Hi")).replace("\n", "\r\n").encode()
    old_fire = (dialogue(0, 1, r"{\p1}m" + " 0 0" * 300, style="Brazier subs") + "\r\n").encode()
    Path("in.ass").write_bytes(original + old_fire * ((65 << 20) // len(old_fire)))
    burn()
    assert without_fire("out.ass") == original
    Path("in.ass").write_bytes(original + (b";" * 1023 + b"\n") * (64 << 10))
    assert "limit of 64 MiB" in refusal("subs", "in.ass", "-o", "big.ass")


def test_columns_in_another_order_and_old_ssa():
    Path("in.ass").write_text(
        "[Script Info]\nScriptType: v4.00\nPlayResX: 640\nPlayResY: 360\n[v4 styles]\n"
        "Format: Fontsize, Name, Fontname, PrimaryColour, BorderStyle, Alignment, MarginV\n"
        "Style: 40,Old,DejaVu Sans,16777215,1,2,20\n[events]\nFormat: Marked, Style, End, Start, Text\n"
        "Dialogue: Marked=0,Old,0:00:00.70,0:00:00.00,Still, burning\n")
    player = burn()
    assert_sits_on(player.mask(600, FIRE), player.mask(600, WHITE), 40)


@pytest.mark.parametrize("video, options", [((768, 576), []), ((1280, 720), ["--size", "1280x720"])])
def test_a_script_with_no_resolution(video, options):
    text = write(dialogue(0, 0.7, "A longer line"), styles=[style("Default", 24)])
    Path("in.ass").write_text(re.sub("PlayRes.*\n", "", text))
    assert ("give --size" in run("subs", "in.ass", "-o", "out.ass", *LOW, *options).stderr) == (not options)
    player = Player("out.ass", *video)
    assert_sits_on(player.mask(600, FIRE), player.mask(600, WHITE), 24 * video[1] / 288)


def test_a_script_with_no_styles_gets_a_section_once():
    Path("in.ass").write_text(re.sub(r"(?s)\[V4.*\[Events", "[Events", write(dialogue(0, 0.5, "Hi"))))
    assert burn().mask(400, FIRE).any()
    run("subs", "out.ass", "-o", "again.ass", *LOW)
    assert Path("again.ass").read_bytes() == Path("out.ass").read_bytes()


@pytest.mark.parametrize("options, seconds", [
    ([], "0123"), (["--style", "top"], "12"), (["--style", "Top", "--style", "Default"], "0123"),
    (["--actor", "ÉMILE"], "23"), (["--effect", "fx"], "3"), (["--style", "Top", "--actor", "Émile"], "2"),
])
def test_lines_are_chosen_by_style_actor_and_effect(options, seconds):
    write(dialogue(0, 0.3, "a"), dialogue(1, 1.3, "b", "Top"), dialogue(2, 2.3, "c", "Top", actor="Émile"),
          dialogue(3, 3.3, "d", actor="Émile", effect="fx"))
    burn(*options)
    assert {event[1][6] for event in fire_events()} == set(seconds)


def test_the_rate_is_23_976_whatever_the_recipe_and_each_frame_has_one_drawing():
    write(dialogue(100, 101, "Hi"))
    one_band = sets('paint.colors=["#00c800"]', "paint.levels=[0.02]")
    assert "23.976 fps" in run("subs", "in.ass", "-o", "out.ass", "--recipe", "torch", *one_band).stderr
    player = Player("out.ass", WIDTH, HEIGHT)
    for frame in range(2396, 2424):
        fills = [piece.color for piece in player.pieces(frame * 1001 // 24) if piece.kind == FILL]
        assert fills == ([FIRE, WHITE] if 2398 <= frame < 2422 else [])
    assert len(fire_events()) == 24


@pytest.mark.parametrize("recipe", ["contour", "retro", "droplets", "burst", "jet"])
def test_any_recipe_burns_lines(recipe):
    write(dialogue(0, 0.6, "MMM"))
    run("subs", "in.ass", "-o", "out.ass", "--recipe", recipe, "--fps", "10")
    assert fire_events()


def test_a_missing_font_is_one_warning_but_a_missing_letter_is_none():
    write(dialogue(0, 0.2, "One", "Odd"), dialogue(0, 0.2, r"{\i1}Two", "Odd"), dialogue(0, 0.2, "a炎"),
          styles=[*STYLES, style("Odd", 30, font="No Such Face")])
    warnings = run("subs", "in.ass", "-o", "out.ass", "--quiet", *LOW).stderr.splitlines()
    assert len(warnings) == 1 and '"No Such Face" is not installed' in warnings[0]


def test_a_palette_that_moves_is_a_warning():
    write(dialogue(0, 0.2, "One"))
    Image.new("RGB", (4, 1), "red").save("tints.gif", save_all=True, append_images=[Image.new("RGB", (4, 1), "blue")])
    warnings = run("subs", "in.ass", "-o", "out.ass", "--quiet", "--palette", "tints.gif", *LOW).stderr.splitlines()
    assert len(warnings) == 1 and "tints.gif moves" in warnings[0]


def font_that_is_not_installed():
    font = Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf").read_bytes()
    for encoding in ("ascii", "utf-16-be"):
        font = font.replace("DejaVu Serif".encode(encoding), "Hearth Serif".encode(encoding))
    return font


def test_an_embedded_font_is_used():
    digits = (string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/").encode()
    encoded = base64.encodebytes(font_that_is_not_installed()).translate(bytes.maketrans(digits, bytes(range(33, 97))),
                                                                         b"=")
    text = write(dialogue(0, 0.7, r"{\fnHearth Serif}Written in"))
    Path("in.ass").write_text(f"{text}\n[Fonts]\nfontname: hearth_0.ttf\n{encoded.decode()}")
    assert run("subs", "in.ass", "-o", "out.ass", "--quiet", *LOW).stderr == ""
    assert without_fire("out.ass") == Path("in.ass").read_bytes()
    player = Player("out.ass", WIDTH, HEIGHT)
    assert_sits_on(player.mask(600, FIRE), player.mask(600, WHITE), 40)


def test_fonts_from_a_folder_and_names_in_any_locale():
    Path("mes polices").mkdir()
    Path("mes polices/é.ttf").write_bytes(font_that_is_not_installed())
    write(dialogue(0, 0.2, r"{\fnHearth Serif}Été"))
    os.rename("in.ass", "ma chanson 歌.ass")
    arguments = ["subs", "ma chanson 歌.ass", "-o", "-", "--quiet", *LOW]
    assert "Hearth Serif" in run(*arguments).stderr
    result = run(*arguments, "--fonts", "mes polices", env={**os.environ, "LC_ALL": "C"})
    assert result.stderr == "" and ",Brazier subs," in result.stdout


def test_a_line_with_too_few_columns_is_named():
    write("Dialogue: 0,0:00:00.00,oops", dialogue(0, 0.2, "Hi"))
    assert "in.ass:14: this Dialogue line has too few columns" in run("subs", "in.ass", "-o", "out.ass", *LOW).stderr


@pytest.mark.parametrize("change, options, message", [
    (lambda text: text.encode("utf-16"), [], "UTF-16; save it as UTF-8"),
    (lambda text: text.encode("utf-16-le"), [], "UTF-16; save it as UTF-8"),
    (lambda text: text.encode("latin-1"), [], "in.ass:14: the text is not UTF-8"),
    (lambda text: b"1\n00:00:01,000 --> 00:00:02,000\nHi\n", [], "SRT or WebVTT, which cannot hold drawings; convert"),
    (lambda text: text.replace("Été", "a\0").encode(), [], "in.ass:14: expected the text of an ASS script"),
    (lambda text: b"", [], "no [Events] section"),
    (lambda text: text.replace("Dialogue", "Comment").encode(), [], "no Dialogue lines"),
    (lambda text: text.replace("Start, End,", "").encode(), [], "in.ass:13: expected the columns"),
    (lambda text: text.replace("0:00:01.00", "9:00:00.00").encode(), [], "in.ass:14: the line lasts 776824 frames"),
    (str.encode, ["--style", "Romaji"], 'has the style "Romaji"; choose "Default" or "Top"'),
    (str.encode, ["--effect", "fx"], "none has any"),
    (str.encode, ["--style", "Top", "--actor", "Ann"], "all at once"),
    (str.encode, ["--fonts", "nowhere"], "no folder nowhere"),
    (str.encode, ["--fps", "120"], "at most 100"),
    (str.encode, ["--set", 'paint.colors=["red"]'], "paint.colors"),
])
def test_refusals_say_what_to_do_and_leave_the_script_alone(change, options, message):
    content = change(write(dialogue(0, 1, "Été", actor="Ann"), dialogue(2, 3, "b", "Top")))
    Path("in.ass").write_bytes(content)
    assert message in refusal("subs", "in.ass", "-o", "in.ass", *options)
    assert Path("in.ass").read_bytes() == content
