"""Arrays as fuel."""
from collections import defaultdict
from collections.abc import Mapping
from ctypes import Array

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structures
from ._errors import Error
from ._library import c_count, c_optional_text

Pixels = NDArray[np.uint8]
#: One picture, or one for each layer that is named. The name None stands for the layers with no fuel of their own.
FuelLike = ArrayLike | Mapping[str, ArrayLike] | Mapping[str | None, ArrayLike]
#: Each is (height, width, 1) or (height, width, 4), with the mask last.
Fuels = dict[str | None, Pixels]


class FuelReader:
    """Turns the arrays of one layer into bytes. Whole numbers burn fully at the least of 1, 255 and 65535 that holds
    all of them so far: a mask needs no scaling, and a picture that fades out does not turn into one."""

    def __init__(self) -> None:
        self._greatest = 0

    def _bytes_of(self, picture: ArrayLike) -> Pixels:
        # A picture of Pillow's may hold indices, or inks.
        mode = getattr(picture, "mode", None)
        if mode in ("P", "PA", "CMYK", "YCbCr", "HSV"):
            has_alpha = mode == "PA" or "transparency" in getattr(picture, "info")
            picture = getattr(picture, "convert")("RGBA" if has_alpha else "RGB")
        array = np.asarray(picture)
        if array.dtype.kind in "bf":
            array = np.rint(255 * np.clip(np.nan_to_num(array.astype(np.float64)), 0, 1))
        elif array.dtype.kind not in "iu":
            raise TypeError(f"a fuel must be an array of numbers or bools, but found one of {array.dtype}")
        elif array.size:
            is_wide = array.dtype.kind == "u" and array.dtype.itemsize == 2
            least, most = int(array.min()), int(array.max())
            if least < 0 or (most > 255 and not is_wide):
                raise Error(f"a fuel of whole numbers must run from 0 to 255, but found {least} to {most}")
            self._greatest = max(self._greatest, most)
            if self._greatest == 1:
                array = array.astype(np.uint8) * np.uint8(255)
            elif self._greatest > 255 and is_wide:
                array = array >> 8
        return array.astype(np.uint8, order="C")

    def pixels_of(self, picture: ArrayLike) -> Pixels:
        """Always a copy."""
        array = self._bytes_of(picture)
        pixels = array[..., np.newaxis] if array.ndim == 2 else array
        if pixels.ndim != 3 or not 1 <= pixels.shape[2] <= 4 or pixels.size == 0:
            raise Error(f"a fuel must be (height, width), or that with 1 to 4 channels, but found {array.shape}")
        if pixels.shape[2] == 2:
            pixels = pixels[..., [0, 0, 0, 1]]
        if pixels.shape[2] == 3:
            pixels = np.dstack([pixels, pixels.max(axis=2)])
        return np.ascontiguousarray(pixels)


Readers = defaultdict[str | None, FuelReader]


def fuels_of(fuel: FuelLike | None, readers: Readers | None = None) -> Fuels:
    readers = defaultdict(FuelReader) if readers is None else readers
    if isinstance(fuel, Mapping):
        return {layer: readers[layer].pixels_of(picture) for layer, picture in fuel.items()}
    return {} if fuel is None else {None: readers[None].pixels_of(fuel)}


def c_fuel(layer: str | None, pixels: Pixels) -> _structures.Fuel:
    """It points into `pixels`."""
    height, width, channels = pixels.shape
    fuel = _structures.Fuel(c_count("width", width), c_count("height", height), layer=c_optional_text(layer))
    if channels == 1:
        fuel.mask = _structures.View(pixels.ctypes.data, pixels.size)
    else:
        fuel.mask = _structures.View(pixels.ctypes.data + 3, pixels.size - 3, channels)
        fuel.colors = _structures.View(pixels.ctypes.data, pixels.size, channels)
    return fuel


def c_fuels(fuels: Fuels) -> "Array[_structures.Fuel]":
    return (_structures.Fuel * len(fuels))(*(c_fuel(layer, pixels) for layer, pixels in fuels.items()))
