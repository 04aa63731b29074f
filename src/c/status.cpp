#include "c/status.h"

#include <algorithm>
#include <array>
#include <new>
#include <string>

#include "brazier/error.h"
#include "brazier/export.h"

namespace brazier::c {
namespace {

/// Of a fixed size, so that it can tell of running out of memory, and needs no destructor when a thread ends.
struct Failure {
  std::array<char, 8192> message;
  std::array<char, 256> key;
  int line;
};

thread_local Failure last_failure;

/// What does not fit is cut off between two letters.
void copy_text(std::string_view text, std::span<char> room) {
  std::size_t size = std::min(text.size(), room.size() - 1);
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  room[text.copy(room.data(), size)] = '\0';
}

}  // namespace

brazier_status fail(brazier_status status, const char* message, const char* key, int line) noexcept {
  copy_text(message, last_failure.message);
  copy_text(key, last_failure.key);
  last_failure.line = line;
  return status;
}

brazier_status fail_with_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return fail(BRAZIER_BAD_INPUT, error.what(), error.key().c_str(), error.line());
  } catch (const IoError& error) {
    return fail(BRAZIER_IO_ERROR, error.what());
  } catch (const Cancelled& error) {
    return fail(BRAZIER_CANCELLED, error.what());
  } catch (const std::bad_alloc&) {
    return fail(BRAZIER_OUT_OF_MEMORY, "out of memory; a smaller size or a larger cell needs less");
  } catch (const std::exception& error) {
    return fail(BRAZIER_INTERNAL_ERROR, error.what());
  } catch (...) {
    return fail(BRAZIER_INTERNAL_ERROR, "an unknown exception was thrown");
  }
}

void require(const void* pointer, const char* name) {
  if (pointer == nullptr) throw Error{std::string{name} + " is a null pointer"};
}

std::string_view given_text(const char* text, const char* name) { return &given(text, name); }

std::string_view optional_text(const char* text) { return text != nullptr ? text : ""; }

char* new_string(std::string_view text) {
  char* const string = new char[text.size() + 1];
  copy_text(text, {string, text.size() + 1});
  return string;
}

}  // namespace brazier::c

const char* brazier_error_message() { return brazier::c::last_failure.message.data(); }
const char* brazier_error_key() { return brazier::c::last_failure.key.data(); }
int brazier_error_line() { return brazier::c::last_failure.line; }

void brazier_string_free(char* string) { delete[] string; }
