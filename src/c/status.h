#pragma once

// The boundary: arguments are checked on the way in, and exceptions become statuses on the way out.

#include <span>
#include <string_view>

#include "brazier/brazier.h"

namespace brazier::c {

/// Keeps the message for brazier_error_message(), and returns `status`.
brazier_status fail(brazier_status status, const char* message, const char* key = "", int line = 0) noexcept;
/// The same for the exception that is being handled.
brazier_status fail_with_exception() noexcept;

brazier_status guarded(const auto& work) noexcept {
  try {
    work();
    return BRAZIER_OK;
  } catch (...) {
    return fail_with_exception();
  }
}

/// Throws Error, with the argument's name, if it is null.
void require(const void* pointer, const char* name);

template <class T>
T& given(T* pointer, const char* name) {
  require(pointer, name);
  return *pointer;
}

template <class T>
std::span<T> given(T* items, std::size_t count, const char* name) {
  if (count > 0) require(items, name);
  return {items, count};
}

std::string_view given_text(const char* text, const char* name);
std::string_view optional_text(const char* text);

/// Puts what `make` returns in `*result`, which is zero or null if it throws.
template <class T>
brazier_status produce(T* result, const auto& make) noexcept {
  return guarded([&] {
    given(result, "the result") = {};
    *result = make();
  });
}

/// For brazier_string_free().
char* new_string(std::string_view text);

}  // namespace brazier::c
