#pragma once

// How the service in its worker asks the browser for something. The other side is src/answers.js.

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "io/read/bitmap.h"

namespace brazier::page {

/// Throws Error for an answer that is a problem. Where the browser needs time it throws Cancelled, and the worker
/// makes the whole request again once the answer is ready. `file` is only read the first time.
nlohmann::json ask(const nlohmann::json& question, std::string_view file = {});

/// For an answer that is a picture.
Bitmap ask_for_picture(const nlohmann::json& question, std::string_view file = {});

/// For an answer that is bytes.
std::string ask_for_bytes(const nlohmann::json& question);

/// One message for the page. Returns false when it wants no more.
bool tell(std::string_view head, std::string_view body = {});

}  // namespace brazier::page
