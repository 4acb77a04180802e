// A module that states its own findings in comments, for `hlocheck plugin test`:
//
//   // RUN: --profile strict
//   // EXPECT error [shape.result]: the whole message
//   the line that the finding is on
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/engine/file_report.h"

namespace hlocheck {

class TestCase {
 public:
  explicit TestCase(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }
  // The words of its RUN lines.
  std::vector<std::string> Flags() const;
  // A line for each finding that is not expected, and each expectation that is not met.
  std::vector<std::string> Mismatches(const FileReport& report) const;
  // A line for each finding that only one of these runs has. `full` spared no op.
  std::vector<std::string> VouchingMismatches(const FileReport& report,
                                              const FileReport& full) const;
  // False for a binary or compressed file, which has no lines to put comments between.
  bool CanState(const FileReport& report) const;
  // Its text, expecting exactly what was found.
  std::string Updated(const FileReport& report) const;

 private:
  std::string text_;
};

}  // namespace hlocheck
