import functools
import json
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from ctypes import byref, c_int, c_size_t, c_void_p
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from . import _structures
from ._catalog import keys
from ._library import StrPath, c_text, call, call_for_json, call_for_text, new_handle


class Size(NamedTuple):
    width: int
    height: int


@functools.cache
def text_keys() -> tuple[str, ...]:
    return tuple("." + name for name, key in keys().items() if key["type"] in ("text", "file", "formula"))


def plain(value: object) -> object:
    """For values that JSON does not know."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    raise TypeError(f"a key cannot hold a {type(value).__name__}; give a number, a string, a bool or a list")


def c_setting(key: str, value: object) -> _structures.Setting:
    if isinstance(value, Mapping) and set(value) == {"sound", "from", "to"}:
        value = [value["sound"], value["from"], value["to"]]
    if not isinstance(value, (str, os.PathLike)):
        return _structures.Setting(c_text(key), c_text(json.dumps(value, default=plain, ensure_ascii=False)), False)
    is_text = isinstance(value, os.PathLike) or f".{key.strip().lower()}".endswith(text_keys())
    return _structures.Setting(c_text(key), c_text(value), is_text)


class Recipe:
    """Everything that describes a fire, as keys. `Recipe()` has each at its default.

    A key is checked as it is set, and keys that must suit each other when a fire is made. "layer.NAME.KEY" is a key in
    one layer, and "animate.KEY" is its keyframes. A recipe can be copied, compared and pickled.
    """

    def __init__(self) -> None:
        self._make("new")

    def _make(self, how: str, *arguments: object) -> "Recipe":
        self._lock = threading.Lock()
        self._handle = new_handle(self, "recipe")
        call(f"recipe_{how}", *arguments, byref(self._handle))
        return self

    @classmethod
    def preset(cls, name: str) -> "Recipe":
        """A built-in recipe; `presets()` lists them."""
        return cls.__new__(cls)._make("preset", c_text(name))

    @classmethod
    def parse(cls, toml: str, source: str = "") -> "Recipe":
        """`source` names the text in error messages."""
        return cls.__new__(cls)._make("parse", c_text(toml), c_text(source))

    @classmethod
    def load(cls, preset_or_file: StrPath) -> "Recipe":
        """A preset by its name, or a .toml file. The files that it names are looked for beside it."""
        return cls.__new__(cls)._make("load", c_text(preset_or_file))

    @classmethod
    def stack(cls, recipes: Iterable["Recipe | StrPath"]) -> "Recipe":
        """The recipes as the layers of one, back to front, with the last one's clip."""
        if isinstance(recipes, str):
            raise TypeError(f"expected a list of recipes, but found {recipes!r}")
        layers = [own_recipe(recipe) for recipe in recipes]
        handles = (c_void_p * len(layers))(*(layer._handle for layer in layers))
        return cls.__new__(cls)._make("stack", handles, c_size_t(len(layers)))

    def copy(self) -> "Recipe":
        with self._lock:
            return self.__new__(type(self))._make("copy", self._handle)

    def _call(self, function: Callable[..., Any], name: str, *arguments: object) -> Any:
        with self._lock:
            return function(f"recipe_{name}", self._handle, *arguments)

    def set(self, key: str, value: object) -> None:
        """Takes a number, a bool, a string, or a list, tuple or array of them.

        A text, a file's name or a formula is taken to the letter, and any other string as `--set` takes it.
        """
        setting = c_setting(key, value)
        self._call(call, "set_text" if setting.is_text else "set", setting.key, setting.value)

    def apply(self, settings: Mapping[str, object]) -> None:
        """Sets keys as the command's options do, all at once. Each reaches every layer that it suits, `duration`
        retimes the action, and one that could do nothing is an Error. Values are as for `set`."""
        listed = [c_setting(key, value) for key, value in settings.items()]
        self._call(call, "apply", (_structures.Setting * len(listed))(*listed), c_size_t(len(listed)))

    def get(self, key: str) -> Any:
        """A key's value or its default. `set` takes it back."""
        return self._call(call_for_json, "get", c_text(key))

    def reset(self, key: str) -> None:
        """Puts a key back to its default, or in a layer, to what the top level has."""
        self._call(call, "reset", c_text(key))

    def to_toml(self) -> str:
        """The keys that were set."""
        return str(self._call(call_for_text, "to_toml"))

    @property
    def layers(self) -> list[str]:
        """Their names, back to front. Empty for a recipe that is one fire."""
        return list(self.get("layers"))

    @property
    def size(self) -> Size:
        """The canvas, in pixels."""
        self._call(call, "size", pair := (c_int * 2)())
        return Size(pair[0], pair[1])

    @property
    def frame_rate(self) -> Fraction:
        self._call(call, "frame_rate", pair := (c_int * 2)())
        return Fraction(pair[0], pair[1])

    @property
    def frame_count(self) -> int:
        self._call(call, "frame_count", byref(count := c_int()))
        return count.value

    def __copy__(self) -> "Recipe":
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[str], "Recipe"], tuple[str]]:
        return self.parse, (self.to_toml(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and self.to_toml() == other.to_toml()

    def __repr__(self) -> str:
        return f"brazier.Recipe.parse({self.to_toml()!r})"


def own_recipe(recipe: Recipe | StrPath) -> Recipe:
    """One that no other thread can change while the library works on it."""
    if not isinstance(recipe, (Recipe, str, os.PathLike)):
        raise TypeError(f"expected a Recipe, a preset's name or a file's, but found a {type(recipe).__name__}")
    return recipe.copy() if isinstance(recipe, Recipe) else Recipe.load(recipe)
