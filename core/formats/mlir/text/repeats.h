// Reads the ops whose line has a precedent. The holes of a line are its values' names and its
// location.
#pragma once

#include <optional>
#include <vector>

#include "core/formats/mlir/text/term_reader.h"
#include "core/formats/mlir/text/values.h"
#include "core/formats/scanning/precedents.h"

namespace hlocheck::stablehlo {

class Repeats {
 public:
  Repeats(Parser& in, Values& values, TermReader& terms);

  // Reads ops for as long as each has a precedent, and says whether there was one. It reports
  // nothing, and stops after a terminator. `in_function` changes what the same text means.
  bool Read(bool in_function);
  // `op` has just been parsed, and its text ends at `end`. It had no finding, written region or
  // successor. It becomes a precedent if it is the line at which Read stopped, and has the same
  // operands.
  void Offer(OpId op, uint32_t end);

 private:
  const char* ReadLine(const char* at, uint64_t context);
  // Each of these gives where it ended, or null if the line is unusual.
  const char* ScanResults(const char* at);
  const char* ScanText(const char* at, Pattern& pattern);
  const char* ScanLocation(const char* at);
  bool Copy(OpId precedent);
  [[gnu::noinline]] void Withdraw();

  Parser& in_;
  Module& module_;
  Assembler& assembler_;
  Values& values_;
  TermReader& terms_;
  PrecedentTable<OpId> precedents_;

  RepeatedOp line_;
  Pattern::Storage storage_;
  // Of the line at which Read stopped, if that was only for lack of a precedent.
  std::optional<Pattern> unmatched_;
  std::vector<Span> unmatched_operands_;
};

}  // namespace hlocheck::stablehlo
