// Rules and findings, as readers and plugins both produce them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/edit.h"
#include "core/ir/ids.h"
#include "core/ir/source_details.h"

namespace hlocheck {

enum class Severity : uint8_t {
  kOff = HLOCHECK_SEVERITY_OFF,
  kNote = HLOCHECK_SEVERITY_NOTE,
  kWarning = HLOCHECK_SEVERITY_WARNING,
  kError = HLOCHECK_SEVERITY_ERROR,
};

// Its text lasts until the process ends.
struct Rule {
  std::string_view id;
  Severity severity;
  std::string_view summary;
  std::string_view explanation;
  std::string_view example;
};

struct Note {
  Span span;
  std::string message;
  std::vector<Frame> origin;  // As a finding's.
};

struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::kError;  // The rule's, until a profile changes it.
  Span span;                             // Always within the input.
  OpId op = kNone;
  ComputationId computation = kNone;
  std::string message;
  std::string help;
  std::vector<Note> notes;
  std::vector<Edit> edits;
  std::vector<Frame> origin;  // Only if the calls that lead to its op are known.
  uint64_t occurrences = 0;   // Of a finding that sums up like cases.
  uint64_t magnitude = 0;     // Of a finding about a size that is over a limit.
  // Of a reader's finding that says no more than that it does not know a name, which is no slip
  // for one that it knows.
  std::string unknown_name;
};

}  // namespace hlocheck
