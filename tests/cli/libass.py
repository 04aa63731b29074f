"""Writes ASS subtitles, and plays them through libass, the renderer of mpv, VLC and ffmpeg."""
import ctypes
import ctypes.util
from collections.abc import Iterator
from ctypes import POINTER, c_char_p, c_int, c_longlong, c_size_t, c_uint8, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FILL, BORDER = 0, 1

STYLE_COLUMNS = ("Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, "
                 "Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, "
                 "MarginL, MarginR, MarginV, Encoding")


def style(name: str, size: float, font: str = "DejaVu Sans", alignment: int = 2) -> str:
    """White letters, grey until they are sung, with a dark border."""
    return (f"Style: {name},{font},{size},&H00FFFFFF,&H00B4B4B4,&H00100820,&H80000000,-1,0,0,0,100,100,0,0,1,"
            f"{size / 24:.1f},0,{alignment},20,20,{size // 2:.0f},1")


def dialogue(start: float, end: float, text: str, style: str = "Default", layer: int = 0, actor: str = "",
             effect: str = "") -> str:
    times = ",".join(f"0:{seconds // 60:02.0f}:{seconds % 60:05.2f}" for seconds in (start, end))
    return f"Dialogue: {layer},{times},{style},{actor},0,0,0,{effect},{text}"


def script(width: int, height: int, styles: list[str], events: list[str]) -> str:
    return "\n".join([
        "[Script Info]", "ScriptType: v4.00+", f"PlayResX: {width}", f"PlayResY: {height}",
        "ScaledBorderAndShadow: yes", "", "[V4+ Styles]", f"Format: {STYLE_COLUMNS}", *styles, "", "[Events]",
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text", *events, ""])


class AssImage(ctypes.Structure):
    _fields_ = [("w", c_int), ("h", c_int), ("stride", c_int), ("bitmap", POINTER(c_uint8)), ("color", c_uint32),
                ("x", c_int), ("y", c_int), ("next", c_void_p), ("kind", c_int)]


class Piece(NamedTuple):
    color: tuple[int, int, int]
    opacity: float
    kind: int
    area: tuple[slice, slice]
    cover: NDArray[np.uint8]


def function(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((f"ass_{name}", LIBASS))


LIBASS = ctypes.CDLL(ctypes.util.find_library("ass") or "libass.so.9")
IGNORE_MESSAGE = ctypes.CFUNCTYPE(None, c_int, c_void_p, c_void_p, c_void_p)(lambda *_: None)
render_frame = function("render_frame", c_void_p, c_void_p, c_void_p, c_longlong, c_void_p)


class Player:
    """A script on a video of the given size. Times are in milliseconds; as in a player, they should rise."""

    def __init__(self, path: str | Path, width: int, height: int):
        self.shape = (height, width)
        self.library = function("library_init", c_void_p)()
        function("set_message_cb", None, c_void_p, c_void_p, c_void_p)(self.library, IGNORE_MESSAGE, None)
        function("set_extract_fonts", None, c_void_p, c_int)(self.library, 1)
        text = Path(path).read_bytes()
        read_memory = function("read_memory", c_void_p, c_void_p, c_char_p, c_size_t, c_char_p)
        self.track = read_memory(self.library, text, len(text), None)
        assert self.track, "libass cannot read the script"
        self.renderer = function("renderer_init", c_void_p, c_void_p)(self.library)
        for setter in ("set_frame_size", "set_storage_size"):
            function(setter, None, c_void_p, c_int, c_int)(self.renderer, width, height)
        set_fonts = function("set_fonts", None, c_void_p, c_char_p, c_char_p, c_int, c_char_p, c_int)
        set_fonts(self.renderer, None, b"sans-serif", 1, None, 1)

    def render(self, time: int) -> int:
        """The address of the frame's first image, or 0."""
        return render_frame(self.renderer, self.track, time, None) or 0

    def pieces(self, time: int) -> Iterator[Piece]:
        """From the back to the front."""
        address = self.render(time)
        while address:
            image = AssImage.from_address(address)
            address = image.next
            if image.w > 0 and image.h > 0:
                flat = np.ctypeslib.as_array(image.bitmap, ((image.h - 1) * image.stride + image.w,))
                cover = np.lib.stride_tricks.as_strided(flat, (image.h, image.w), (image.stride, 1)).copy()
                red, green, blue, clear = image.color.to_bytes(4, "big")
                area = np.s_[image.y:image.y + image.h, image.x:image.x + image.w]
                yield Piece((red, green, blue), 1 - clear / 255, image.kind, area, cover)

    def mask(self, time: int, color: tuple[int, int, int]) -> NDArray[np.bool_]:
        """Where fills of one colour are, whatever lies over them."""
        mask = np.zeros(self.shape, bool)
        for piece in self.pieces(time):
            if piece.kind == FILL and piece.color == color:
                mask[piece.area] |= piece.cover >= 128
        return mask

    def picture(self, time: int, background: tuple[int, int, int] = (0, 0, 0)) -> NDArray[np.uint8]:
        picture = np.full((*self.shape, 3), background, np.float32)
        for piece in self.pieces(time):
            below = picture[piece.area]
            below += (np.array(piece.color, np.float32) - below) * piece.cover[..., None] * (piece.opacity / 255)
        return picture.round().astype(np.uint8)
