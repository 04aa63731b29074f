#include "io/write/exr_file.h"

#include <openexr.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <vector>

#include "brazier/export.h"
#include "io/write/compressor.h"

namespace brazier::exr {
namespace {

constexpr int only_part = 0;
constexpr int pixel_bytes = 4 * sizeof(float);

void check(exr_result_t result) {
  if (result == EXR_ERR_OUT_OF_MEMORY) throw std::bad_alloc{};
  if (result != EXR_ERR_SUCCESS) throw IoError{std::string{"OpenEXR failed: "} + exr_get_default_error_message(result)};
}

/// One file, on its way into memory.
class Encoder {
 public:
  Encoder() {
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.user_data = &bytes_;
    options.write_fn = store;
    // By default it prints them too.
    options.error_handler_fn = [](exr_const_context_t /*file*/, exr_result_t /*code*/, const char* /*message*/) {};
    check(exr_start_write(&context_, "frame", EXR_WRITE_FILE_DIRECTLY, &options));
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { close(); }

  void write_header(Size size, FrameRate rate, std::span<const Channel> channels) {
    int part = 0;
    check(exr_add_part(context_, nullptr, EXR_STORAGE_SCANLINE, &part));
    check(exr_initialize_required_attr_simple(context_, part, size.width, size.height, EXR_COMPRESSION_ZIP));
    for (const Channel& channel : channels)
      check(exr_add_channel(context_, part, channel.name.c_str(), EXR_PIXEL_HALF, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    const exr_attr_rational_t fps{rate.numerator, static_cast<std::uint32_t>(rate.denominator)};
    check(exr_attr_set_rational(context_, part, "framesPerSecond", &fps));
    check(exr_write_header(context_));
  }

  /// Returns the first row of the next chunk.
  int write_chunk(int y, int width, std::span<const Channel> channels) {
    exr_chunk_info_t chunk{};
    check(exr_write_scanline_chunk_info(context_, only_part, y, &chunk));
    check(y == 0 ? exr_encoding_initialize(context_, only_part, &chunk, &pipeline_)
                 : exr_encoding_update(context_, only_part, &chunk, &pipeline_));
    // The file has them in the order of their names.
    for (exr_coding_channel_info_t& coded : std::span{pipeline_.channels, channels.size()}) {
      const auto is_coded = [&](const Channel& channel) { return channel.name == coded.channel_name; };
      const float* first = std::find_if(channels.begin(), channels.end(), is_coded)->first;
      coded.user_data_type = EXR_PIXEL_FLOAT;
      coded.user_bytes_per_element = sizeof(float);
      coded.user_pixel_stride = pixel_bytes;
      coded.user_line_stride = pixel_bytes * width;
      coded.encode_from_ptr = reinterpret_cast<const std::uint8_t*>(first) + std::int64_t{y} * coded.user_line_stride;
    }
    check(exr_encoding_choose_default_routines(context_, only_part, &pipeline_));
    split_.resize(chunk.unpacked_size);
    deflated_.resize(chunk.unpacked_size);
    pipeline_.encoding_user_data = this;
    pipeline_.compress_fn = compress;
    const exr_result_t result = exr_encoding_run(context_, only_part, &pipeline_);
    pipeline_.compressed_buffer = nullptr;  // it is not the library's to free
    check(result);
    return y + chunk.height;
  }

  std::string finish() {
    check(close());
    return std::move(bytes_);
  }

 private:
  static std::int64_t store(exr_const_context_t /*file*/, void* target, const void* data, std::uint64_t size,
                            std::uint64_t offset, exr_stream_error_func_ptr_t /*report*/) try {
    std::string& bytes = *static_cast<std::string*>(target);
    bytes.resize(std::max<std::size_t>(bytes.size(), offset + size));
    std::memcpy(&bytes[offset], data, size);
    return static_cast<std::int64_t>(size);
  } catch (const std::exception&) {
    return -1;
  }

  /// ZIP, as the format defines it: low bytes before high ones, each less the one before, deflated. The library's own
  /// has other bytes from one version to the next, and in 3.1 it is slow, and corrupts a chunk that deflates to exactly
  /// its own size.
  static exr_result_t compress(exr_encode_pipeline_t* pipeline) {
    Encoder& self = *static_cast<Encoder*>(pipeline->encoding_user_data);
    const auto* packed = static_cast<const std::uint8_t*>(pipeline->packed_buffer);
    const std::size_t size = self.split_.size();
    const std::size_t half = size / 2;
    std::uint8_t* split = self.split_.data();
    split[0] = packed[0];
    split[half] = packed[1] - packed[size - 2] + 128;
    for (std::size_t i = 1; i < half; ++i) {
      split[i] = packed[2 * i] - packed[2 * i - 2] + 128;
      split[half + i] = packed[2 * i + 1] - packed[2 * i - 1] + 128;
    }
    // Readers know a chunk that is not compressed by its size.
    const std::size_t deflated =
        libdeflate_zlib_compress(self.compressor_.get(), split, size, self.deflated_.data(), size - 1);
    pipeline->compressed_buffer = deflated > 0 ? self.deflated_.data() : pipeline->packed_buffer;
    pipeline->compressed_bytes = deflated > 0 ? deflated : size;
    return EXR_ERR_SUCCESS;
  }

  exr_result_t close() {
    if (context_ == nullptr) return EXR_ERR_SUCCESS;
    if (pipeline_.context != nullptr) exr_encoding_destroy(context_, &pipeline_);
    return exr_finish(&context_);
  }

  std::string bytes_;
  Compressor compressor_ = compressor_of(1);
  std::vector<std::uint8_t> split_;
  std::vector<std::uint8_t> deflated_;
  exr_context_t context_ = nullptr;
  exr_encode_pipeline_t pipeline_{};
};

}  // namespace

std::string file(Size size, FrameRate rate, std::span<const Channel> channels) {
  Encoder encoder;
  encoder.write_header(size, rate, channels);
  for (int y = 0; y < size.height;) y = encoder.write_chunk(y, size.width, channels);
  return encoder.finish();
}

}  // namespace brazier::exr
