// Where ops came from: their metadata, and the stack-frame tables that it can point into.
#pragma once

#include <vector>

#include "core/formats/hlo/text/parser.h"
#include "core/ir/source_details.h"

namespace hlocheck::hlo {

// Ids count from 1.
struct FrameTables {
  struct Location {
    int64_t file;
    int64_t function;
    int64_t line;
  };
  struct StackFrame {
    int64_t location;
    int64_t parent;  // 0 for none.
  };

  // Frame `id` and its callers. `details` unescapes the names.
  std::vector<Frame> Trace(const Module& module, const SourceDetails& details, int64_t id) const;

  std::vector<Span> files;
  std::vector<Span> functions;
  std::vector<Location> locations;
  std::vector<StackFrame> frames;
};

class HloDetails final : public SourceDetails {
 public:
  // `FileNames`, `FunctionNames`, `FileLocations` and `StackFrames`, if they come next.
  void ReadTables(Parser& in);

  std::vector<Frame> Origin(const Module& module, OpId op) const override;
  std::string Label(const Module& module, ValueId value) const override;
  std::string Unescape(std::string_view text) const override;
  bool ReadLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals) const override;

 private:
  FrameTables tables_;
};

}  // namespace hlocheck::hlo
