#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "brazier/export.h"
#include "io/path.h"
#include "io/system/disk.h"
#include "io/write/sink.h"

namespace brazier {

/// Where one output goes.
struct Target {
  /// "-" is standard output. Throws Error unless a file of that name could be written.
  explicit Target(std::string given);

  std::string name;
  FileId id;
  bool is_stream = false;  ///< a pipe or a device, which is written to and never replaced
};

/// The disk as a sink, for all the files of one run. They wait in one hidden folder beside their targets, and on
/// commit() either all take their names or none does. None may take the place of a file that the run reads. A pipe
/// whose reader has gone throws Cancelled if nothing else is being written.
class Transaction final : public Sink {
 public:
  /// Notes files that the run reads. This and add() throw Error where the two meet.
  void protect(std::span<const std::string> inputs);

  void check(const std::string& name) const override { static_cast<void>(Target{name}); }
  [[nodiscard]] bool holds(const std::string& name) const override { return file_id(path_of(name)).has_value(); }
  std::unique_ptr<SinkFile> add(const std::string& name, const CancelCheck& check_cancel) override;
  /// Once every file is closed. Throws IoError.
  void commit();

 private:
  class DiskFile;
  struct Move {
    std::string name;
    std::string staged;
  };

  /// Returns where to write the file until it is committed, or nothing for a stream.
  std::string stage(const Target& target);
  void drop_stream();

  std::map<FileId, std::string> inputs_;
  std::map<FileId, std::string> outputs_;
  std::map<FileId, ScratchFolder> folders_;  ///< by the folder that each is in
  std::vector<Move> moves_;
  int streams_ = 0;
};

}  // namespace brazier
