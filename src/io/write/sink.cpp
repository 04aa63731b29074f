#include "io/write/sink.h"

namespace brazier {
namespace {

class MemoryFile final : public SinkFile {
 public:
  explicit MemoryFile(std::string& bytes) : bytes_{&bytes} {}

  void write(std::string_view bytes) override { bytes_->append(bytes); }

 private:
  std::string* bytes_;
};

}  // namespace

std::unique_ptr<SinkFile> MemorySink::add(const std::string& name, const CancelCheck& /*check_cancel*/) {
  return std::make_unique<MemoryFile>(files.emplace_back(Entry{name, {}}).bytes);
}

}  // namespace brazier
