#include "core/kernels/lookup.h"

#include <cstring>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/lookup.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// Most of a picture is empty, so runs of this many equal indices are looked up once.
constexpr int run = 32;

HWY_INLINE bool is_flat(const std::uint8_t* indices) {
  const hn::CappedTag<std::uint8_t, run> bytes;
  auto differences = hn::Zero(bytes);
  for (std::size_t x = 0; x < run; x += hn::Lanes(bytes)) {
    differences = differences | (hn::LoadU(bytes, indices + x) ^ hn::Set(bytes, indices[0]));
  }
  return hn::AllTrue(bytes, differences == hn::Zero(bytes));
}

HWY_INLINE void fill_run(const Color& color, std::uint8_t* rgba) {
  std::uint32_t word = 0;
  std::memcpy(&word, &color, sizeof word);
  for (int x = 0; x < run; x += lanes())
    hn::StoreU(hn::Set(u32, word), u32, reinterpret_cast<std::uint32_t*>(rgba) + x);
}

/// Scalar loads beat a gather.
template <class Index>
HWY_INLINE void look_up_run(const Index* indices, const Color* table, std::uint8_t* rgba) {
  HWY_UNROLL(32)
  for (int x = 0; x < run; ++x) std::memcpy(rgba + x * sizeof(Color), &table[indices[x]], sizeof(Color));
}

#if HWY_TARGET == HWY_AVX3_DL
// VBMI looks up 64 bytes in a table of 128 at once, several times faster than a gather. Highway has no name for it.

HWY_INLINE __m512i look_up_channel(__m512i indices, __mmask64 upper_half, const std::uint8_t* table) {
  const __m512i low = _mm512_permutex2var_epi8(_mm512_loadu_si512(table), indices, _mm512_loadu_si512(table + 64));
  const __m512i high =
      _mm512_permutex2var_epi8(_mm512_loadu_si512(table + 128), indices, _mm512_loadu_si512(table + 192));
  return _mm512_mask_blend_epi8(upper_half, low, high);
}

/// Returns the number of pixels done.
HWY_INLINE int look_up_blocks(const std::uint8_t* HWY_RESTRICT indices, const ColorTable& table,
                              std::uint8_t* HWY_RESTRICT rgba, int count) {
  // Interleaving works within 128-bit quarters, so deal the indices out to suit it.
  const __m512i dealt = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
  int x = 0;
  for (; x + 64 <= count; x += 64, rgba += 256) {
    const __m512i block = _mm512_maskz_permutexvar_epi32(0xFFFF, dealt, _mm512_loadu_si512(indices + x));
    const __mmask64 upper_half = _mm512_movepi8_mask(block);
    const __m512i r = look_up_channel(block, upper_half, table.channels[0].data());
    const __m512i g = look_up_channel(block, upper_half, table.channels[1].data());
    const __m512i b = look_up_channel(block, upper_half, table.channels[2].data());
    const __m512i a = look_up_channel(block, upper_half, table.channels[3].data());
    _mm512_storeu_si512(rgba, _mm512_unpacklo_epi16(_mm512_unpacklo_epi8(r, g), _mm512_unpacklo_epi8(b, a)));
    _mm512_storeu_si512(rgba + 64, _mm512_unpackhi_epi16(_mm512_unpacklo_epi8(r, g), _mm512_unpacklo_epi8(b, a)));
    _mm512_storeu_si512(rgba + 128, _mm512_unpacklo_epi16(_mm512_unpackhi_epi8(r, g), _mm512_unpackhi_epi8(b, a)));
    _mm512_storeu_si512(rgba + 192, _mm512_unpackhi_epi16(_mm512_unpackhi_epi8(r, g), _mm512_unpackhi_epi8(b, a)));
  }
  return x;
}

#else

HWY_INLINE int look_up_blocks(const std::uint8_t* indices, const ColorTable& table, std::uint8_t* rgba, int count) {
  int x = 0;
  for (; x + run <= count; x += run, rgba += run * sizeof(Color)) {
    is_flat(indices + x) ? fill_run(table.colors[indices[x]], rgba)
                         : look_up_run(indices + x, table.colors.data(), rgba);
  }
  return x;
}

#endif

}  // namespace

void look_up(const std::uint8_t* indices, const ColorTable& table, std::uint8_t* rgba, int count) {
  for (int x = look_up_blocks(indices, table, rgba, count); x < count; ++x) {
    std::memcpy(rgba + x * sizeof(Color), &table.colors[indices[x]], sizeof(Color));
  }
}

void look_up_pairs(const std::uint8_t* rows, const std::uint8_t* columns, const Color* table, std::uint8_t* rgba,
                   int count) {
  const hn::CappedTag<std::uint16_t, run> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  int x = 0;
  for (; x + run <= count; x += run) {
    std::uint8_t* out = rgba + x * sizeof(Color);
    if (is_flat(rows + x) && is_flat(columns + x)) {
      fill_run(table[256 * rows[x] + columns[x]], out);
      continue;
    }
    std::array<std::uint16_t, run> indices;
    for (std::size_t i = 0; i < run; i += hn::Lanes(words)) {
      const auto row = hn::PromoteTo(words, hn::LoadU(bytes, rows + x + i));
      hn::StoreU(hn::ShiftLeft<8>(row) | hn::PromoteTo(words, hn::LoadU(bytes, columns + x + i)), words, &indices[i]);
    }
    look_up_run(indices.data(), table, out);
  }
  for (; x < count; ++x) std::memcpy(rgba + x * sizeof(Color), &table[256 * rows[x] + columns[x]], sizeof(Color));
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(look_up);
void look_up(const std::uint8_t* indices, const ColorTable& table, std::uint8_t* rgba, int count) {
  HWY_DYNAMIC_DISPATCH(look_up)(indices, table, rgba, count);
}

HWY_EXPORT(look_up_pairs);
void look_up_pairs(const std::uint8_t* rows, const std::uint8_t* columns, const Color* table, std::uint8_t* rgba,
                   int count) {
  HWY_DYNAMIC_DISPATCH(look_up_pairs)(rows, columns, table, rgba, count);
}

}  // namespace brazier::kernels
#endif
