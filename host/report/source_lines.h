#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/ir/input.h"
#include "core/ir/locate.h"
#include "core/ir/source_details.h"

namespace hlocheck {

// The text of the user's Python lines. A module can name any file, so unless it is trusted, only
// plain `.py` files are read that really are under the working directory, and in no hidden folder.
class SourceLines {
 public:
  explicit SourceLines(bool is_trusted) : is_trusted_(is_trusted) {}

  // Without its indent. Empty if it may not or cannot be read.
  std::string_view Find(const Frame& frame);

 private:
  struct File {
    Input input;
    LineIndex lines{input.bytes()};
  };

  bool is_trusted_;
  std::map<std::string, std::optional<File>> files_;
};

}  // namespace hlocheck
