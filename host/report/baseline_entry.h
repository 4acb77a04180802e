// What a baseline keeps of a finding, and which findings that stands for.
#pragma once

#include <optional>
#include <string>

#include "host/engine/file_report.h"

namespace hlocheck {

// All of its text is valid UTF-8, and no name in it has a compiler's numbers.
struct BaselineEntry {
  static BaselineEntry Of(const ReportedFinding& finding);

  // The same for each finding that it stands for.
  std::string Key() const;
  // The same, but for `subject`.
  std::string Place() const;
  // Whether it stands for `found`, which has its place.
  bool Accepts(const BaselineEntry& found) const;

  bool operator<(const BaselineEntry& other) const;

  std::string rule;
  std::string computation;
  std::string op;
  std::string opcode;
  // Its op's signature or, with no op, what its message names. Version 1 has none.
  std::optional<std::string> subject;
  std::string message;
  uint64_t magnitude = 0;
};

}  // namespace hlocheck
