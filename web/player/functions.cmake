# What the script calls of the C library. The rest is left out.
set(functions error_message error_key error_line string_free version catalog draw_host_text fit_picture
  matte_cut_out matte_free)
foreach(name new preset parse copy free set set_text apply reset get to_toml size frame_rate frame_count)
  list(APPEND functions recipe_${name})
endforeach()
foreach(name new free seek advance set_fuel set_strength set_wind paint field fuel trace size warnings)
  list(APPEND functions fire_${name})
endforeach()

# And what the library calls of the script.
target_sources(brazier_c PRIVATE host_text.cpp)
add_link_options(-sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
