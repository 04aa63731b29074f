import threading
from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_double, c_int, c_size_t, c_void_p
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structures
from ._errors import Error
from ._fuel import FuelLike, FuelReader, Pixels, Readers, c_fuel, c_fuels, fuels_of
from ._library import Cancelled, StrPath, c_count, c_optional_text, call, call_for_json, new_handle
from ._monitor import Monitor
from ._notebook import LiveKeys, moving_picture
from ._recipe import Recipe, Size, own_recipe
from ._shapes import Shapes, shapes_of


class Fire:
    """A burning recipe, which starts on frame 0. Iterating it gives each frame of the clip, as `paint` does.

    Where a method takes a `layer`, that is one layer's name. Calls on one fire take turns; separate fires work at once
    on separate threads.
    """

    def __init__(self, recipe: Recipe | StrPath, fuel: FuelLike | None = None) -> None:
        """Reads the recipe's text and files. Later changes to the recipe do not reach the fire.

        `fuel` burns in place of the recipe's own, stretched over the canvas. It is an array of (height, width), or a
        picture with channels, of which alpha burns, or else the brightest. Floats run from 0 to 1, uint16 to 65535 and
        other whole numbers to 255, unless 1 or 255 holds them all. For a recipe with layers it may also be a dict of
        such arrays, by their names.
        """
        self._recipe = own_recipe(recipe)
        self._readers: Readers = defaultdict(FuelReader)
        self._fuels = fuels_of(fuel, self._readers)
        self._live_keys: LiveKeys = {}
        self._lock = threading.RLock()
        self._is_between_frames = False
        self._monitor = Monitor()
        self._handle = new_handle(self, "fire")
        self._monitor.run(lambda: call("fire_load", self._recipe._handle, c_fuels(self._fuels),
                                       c_size_t(len(self._fuels)), byref(self._monitor.structure), byref(self._handle)))
        call("fire_size", self._handle, size := (c_int * 2)())
        self._size = Size(*size)

    def _require_frame(self) -> None:
        if self._is_between_frames:
            raise Error("the fire was interrupted on its way to a frame; call seek() first")

    def _call(self, name: str, *arguments: object) -> None:
        with self._lock:
            self._require_frame()
            call(f"fire_{name}", self._handle, *arguments)

    def _move(self, name: str, amount: object) -> None:
        def work() -> None:
            try:
                call(f"fire_{name}", self._handle, amount)
            except Cancelled:
                self._is_between_frames = True

        self._monitor.run(work)

    def seek(self, frame: int) -> None:
        """Goes to a frame, as if the present fuel, strength and wind had always been. The next is the cheapest."""
        with self._lock:
            frame = c_count("frame", frame)
            self._is_between_frames = False
            self._move("seek", frame)

    def advance(self, seconds: float) -> None:
        """Lets time pass, at any pace. With `loop` off the fire never repeats."""
        with self._lock:
            self._require_frame()
            self._move("advance", c_double(seconds))

    def set_fuel(self, fuel: ArrayLike, layer: str | None = None) -> None:
        """From now on, with no restart. With no `layer`, it is for all that name no fuel of their own."""
        pixels = self._readers[layer].pixels_of(fuel)
        self._call("set_fuel", byref(c_fuel(layer, pixels)))
        self._fuels[layer] = pixels

    def set_strength(self, strength: float, layer: str | None = None) -> None:
        """From 0 (out) to 1 (as the recipe says), with no restart."""
        self._set_live("strength", strength, layer)

    def set_wind(self, wind: float, layer: str | None = None) -> None:
        """As the key `wind`, in place of any keyframes, with no restart."""
        self._set_live("wind", wind, layer)

    def _set_live(self, key: str, value: float, layer: str | None) -> None:
        self._call(f"set_{key}", c_optional_text(layer), c_double(value))
        for name in [layer] if layer else self._recipe.layers or [""]:
            self._live_keys[name.lower(), key] = float(value)

    def paint(self, out: Pixels | None = None) -> Pixels:
        """The frame as (height, width, 4) bytes of R, G, B and straight A: in `out`, or in a new array."""
        shape = (self._size.height, self._size.width, 4)
        if out is not None and not isinstance(out, np.ndarray):
            raise TypeError(f"out: expected a NumPy array, but found a {type(out).__name__}")
        if out is not None and (out.shape != shape or out.dtype != np.uint8):
            raise Error(f"out: expected an array of {shape} uint8, but found {out.shape} {out.dtype}")
        if out is not None and not out.flags.writeable:
            raise Error("out: the array is read-only; give a copy of it")
        rgba = out if out is not None and out.flags.c_contiguous else np.empty(shape, np.uint8)
        self._call("paint", c_void_p(rgba.ctypes.data), c_size_t(rgba.size), c_size_t(0))
        if out is None or out is rgba:
            return rgba
        out[...] = rgba
        return out

    def paint_premultiplied(self) -> Pixels:
        """The same with colours multiplied by alpha. With `paint.additive` they pass it, and so add light."""
        rgba = np.empty((self._size.height, self._size.width, 4), np.uint8)
        self._call("paint_premultiplied", c_void_p(rgba.ctypes.data), c_size_t(rgba.size))
        return rgba

    def paint_linear(self) -> NDArray[np.float32]:
        """The frame as (height, width, 4) of scene-linear light, premultiplied. A flame's core is many times white."""
        return self._floats("paint_linear")

    def paint_pass(self, name: str) -> NDArray[np.float32]:
        """(height, width, 4) of "emission", "light", "haze", "motion" or "normal", whatever the recipe lists."""
        return self._floats("paint_pass", c_optional_text(name))

    def _floats(self, name: str, *arguments: object) -> NDArray[np.float32]:
        rgba = np.empty((self._size.height, self._size.width, 4), np.float32)
        self._call(name, *arguments, c_void_p(rgba.ctypes.data), c_size_t(rgba.size))
        return rgba

    def trace(self) -> Shapes:
        """The frame's outlines, without glow and sparks."""
        with self._lock:
            self._call("trace", byref(shapes := _structures.Shapes()))
            return shapes_of(shapes)

    def field(self, layer: str | None = None) -> NDArray[np.float32]:
        """The frame's heat as (rows, columns): 0 is cold and 1 is the palette's hot end."""
        return self._grid("field", layer)

    def fuel(self, layer: str | None = None) -> NDArray[np.float32]:
        """What burns, from 0 to 1, as the engine sees it."""
        return self._grid("fuel", layer)

    def _grid(self, name: str, layer: str | None) -> NDArray[np.float32]:
        with self._lock:
            self._call(name, c_optional_text(layer), byref(grid := _structures.Field()))
            return np.array(np.ctypeslib.as_array(grid.values, (grid.rows, grid.columns)), np.float32)

    @property
    def size(self) -> Size:
        """The canvas, in pixels. Like the rate and the length, it may have followed a backdrop."""
        return self._size

    @property
    def frame_rate(self) -> Fraction:
        call("fire_frame_rate", self._handle, pair := (c_int * 2)())
        return Fraction(pair[0], pair[1])

    @property
    def warnings(self) -> list[str]:
        """What is legal but probably not meant. Each was also issued as a FireWarning."""
        with self._lock:
            return list(call_for_json("fire_warnings", self._handle))

    def __len__(self) -> int:
        call("fire_frame_count", self._handle, byref(count := c_int()))
        return count.value

    def __iter__(self) -> Iterator[Pixels]:
        for frame in range(len(self)):
            # Another thread may be iterating too.
            with self._lock:
                self.seek(frame)
                rgba = self.paint()
            yield rgba

    def __reduce__(self) -> str:
        raise TypeError("a Fire cannot be copied or pickled; its Recipe can")

    def __repr__(self) -> str:
        return f"<brazier.Fire of {self._size.width}x{self._size.height}>"

    def _repr_html_(self) -> str:
        return moving_picture(self._recipe, self._size, self.frame_rate, len(self), self._fuels, self._live_keys)
