#include "browser.h"

#include <cstddef>
#include <cstdint>
#include <string>

#include "brazier/error.h"

#define FROM_WORKER(name) __attribute__((import_module("worker"), import_name(#name))) worker_##name

extern "C" {
/// Returns the length of the answer, or 0 if there is none yet.
std::size_t FROM_WORKER(ask)(const char* question, std::size_t length, const char* file, std::size_t file_length);
void FROM_WORKER(copy_answer)(char* to);
void FROM_WORKER(copy_pixels)(std::uint8_t* to);
bool FROM_WORKER(tell)(const char* head, std::size_t length, const char* body, std::size_t body_length);
}

namespace brazier::page {

nlohmann::json ask(const nlohmann::json& question, std::string_view file) {
  const std::string text = question.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::string reply(worker_ask(text.data(), text.size(), file.data(), file.size()), '\0');
  if (reply.empty()) throw Cancelled{};
  worker_copy_answer(reply.data());
  nlohmann::json answer = nlohmann::json::parse(reply);
  if (answer.contains("problem")) throw Error{answer["problem"].get<std::string>()};
  return answer;
}

Bitmap ask_for_picture(const nlohmann::json& question, std::string_view file) {
  const nlohmann::json answer = ask(question, file);
  Bitmap picture{Size{answer.at("width").get<int>(), answer.at("height").get<int>()}};
  worker_copy_pixels(picture.bytes());
  return picture;
}

std::string ask_for_bytes(const nlohmann::json& question) {
  std::string bytes(ask(question).at("length").get<std::size_t>(), '\0');
  worker_copy_pixels(reinterpret_cast<std::uint8_t*>(bytes.data()));
  return bytes;
}

bool tell(std::string_view head, std::string_view body) {
  return worker_tell(head.data(), head.size(), body.data(), body.size());
}

}  // namespace brazier::page
