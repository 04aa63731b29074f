"""The structures of brazier.h, member for member."""
from ctypes import (CFUNCTYPE, POINTER, Structure, c_char_p, c_double, c_float, c_int, c_size_t, c_uint8, c_uint64,
                    c_void_p)

Progress = CFUNCTYPE(c_int, c_void_p, c_double)
Warn = CFUNCTYPE(None, c_void_p, c_char_p)


class Monitor(Structure):
    _fields_ = [("progress", Progress), ("warn", Warn), ("user", c_void_p)]


class View(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t), ("pixel_stride", c_size_t), ("row_stride", c_size_t)]


class Fuel(Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("mask", View), ("colors", View), ("layer", c_char_p)]


class Field(Structure):
    _fields_ = [("columns", c_int), ("rows", c_int), ("values", POINTER(c_float))]


class Band(Structure):
    _fields_ = [("color", c_uint8 * 4), ("segments", POINTER(c_float)), ("ring_ends", POINTER(c_size_t)),
                ("ring_count", c_size_t)]


class BandGroup(Structure):
    _fields_ = [("end", c_size_t), ("opacity", c_float), ("blend", c_int)]


class Shapes(Structure):
    _fields_ = [("bands", POINTER(Band)), ("band_count", c_size_t), ("layers", POINTER(BandGroup)),
                ("layer_count", c_size_t)]


class Output(Structure):
    _fields_ = [("path", c_char_p), ("format", c_char_p)]


class ExportOptions(Structure):
    _fields_ = [("struct_size", c_size_t), ("first_frame", c_int), ("end_frame", c_int), ("threads", c_int),
                ("max_bytes", c_uint64), ("fuels", POINTER(Fuel)), ("fuel_count", c_size_t), ("monitor", Monitor)]


class SubtitleOptions(Structure):
    _fields_ = [("struct_size", c_size_t), ("styles", POINTER(c_char_p)), ("actors", POINTER(c_char_p)),
                ("effects", POINTER(c_char_p)), ("font_folder", c_char_p), ("monitor", Monitor)]


class Setting(Structure):
    _fields_ = [("key", c_char_p), ("value", c_char_p), ("is_text", c_int)]
