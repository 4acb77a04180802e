// Ops, regions and blocks.
#pragma once

#include <tsl/robin_set.h>

#include <deque>
#include <vector>

#include "core/formats/mlir/text/repeats.h"
#include "core/formats/mlir/text/term_reader.h"
#include "core/formats/mlir/text/values.h"

namespace hlocheck::stablehlo {

// `%name` or `%name:count`, before an op's `=`.
struct ResultName {
  Span name;
  uint32_t count = 1;
};

// An op while it is read. There is one for each level of regions, so that its lists keep their
// memory.
struct Draft {
  void Reset(uint32_t offset);

  uint32_t begin = 0;
  Span spelling;
  const OpInfo* info = nullptr;
  bool has_begun = false;
  bool is_malformed = false;
  bool has_regions = false;
  bool has_guessed_types = false;
  std::vector<ResultName> names;
  std::vector<Use> uses;
  Signature signature;  // It has no inputs if they are not written.
  std::vector<Entry> attributes;
  std::vector<Argument> arguments;  // Of its regions, if they are written outside them.
};

class CodeReader {
 public:
  explicit CodeReader(Parser& in);

  // ops.cpp
  void ReadOp();
  // regions.cpp: after a mistake, moves on to the next op, alias or end of a region.
  void Recover(uint32_t from, Draft* draft);
  void Finish();

  TermReader& terms() { return terms_; }

 private:
  // What holds in the region that is being read.
  struct Scope {
    bool is_function = false;  // So `func.` may be left out.
    bool is_foreign = false;   // So any dialect's name may be left out.
    bool lacks_names = false;  // A mistake may have hidden definitions.
    std::vector<Span> labels;
    std::vector<Span> successors;
  };

  enum class RegionStyle : uint8_t {
    kGeneric,
    kCustom,
    kFunction,
    kImplicitReturn,  // A custom one that may leave out its terminator.
    kForeign,         // Of another dialect's op, in a syntax of its own.
    kSalvaged,        // Its op could not be read.
  };

  // ops.cpp
  void ReadResultNames(Draft& draft);
  void Begin(Draft& draft, const OpInfo* info, Span spelling);
  void ReadGeneric(Draft& draft);
  void ReadCustom(Draft& draft);
  const OpInfo* FindUnprefixed(Span spelling);
  bool ReportIfUnknown(Span spelling);
  bool MayBeOfOlderRelease();
  void UpgradeWritten(Draft& draft);
  void CheckCounts(Draft& draft);
  void Complete(Draft& draft, Span origin, LocationId location);
  void ListResultNames(const Draft& draft);
  void DefineResults(const Draft& draft, Range results, bool is_counted);
  Use ExpectUse();
  void ReadUses(Draft& draft);
  void AddAttribute(Draft& draft, std::string_view name, AttributeId value, uint32_t begin);

  // forms.cpp
  void ReadForm(Draft& draft, const OpInfo& info);
  AttributeId ReadBareAttribute(const AttributeInfo& info);
  AttributeId ReadDotDimensions();
  void ReadSlice(Draft& draft);
  void ReadWindow(Draft& draft);
  void ReadFloatFormat(Draft& draft);
  void ReadPart(Draft& draft, std::string_view part);

  // foreign_forms.cpp
  void ReadForeign(Draft& draft, bool is_reported);
  void ReadUsualLayout(Draft& draft);
  bool ContinuesOp(const Draft& draft) const;
  void SkimForeign(Draft& draft);
  void SkimName(Draft& draft);

  // signatures.cpp
  void ReadTypes(Draft& draft, std::string_view layout);
  void ReadShortTypes(Draft& draft, std::string_view layout);

  // structured_forms.cpp
  void ReadKeywordEntries(Draft& draft);
  Argument ReadArgument();
  void ReadModule(Draft& draft);
  void ReadFunction(Draft& draft);
  void ReadVhloBody(Draft& draft);
  void ReadConstant(Draft& draft);
  void ReadReduce(Draft& draft);
  void ReadWhile(Draft& draft);
  void ReadScan(Draft& draft);

  // regions.cpp
  void ReadRegion(Draft& owner, RegionStyle style);
  bool AtIndentedCode(const Draft& owner) const;
  void ReadRegionList(Draft& owner);
  void BeginBlock(std::span<const Argument> arguments, bool has_guessed_types = false);
  void ReadLabel();
  bool LacksClosingBrace();
  void CheckLabels();

  Parser& in_;
  Assembler& assembler_;
  TermReader terms_;
  Values values_;
  Repeats repeats_;
  Scope scope_;
  uint32_t depth_ = 0;
  uint32_t region_end_ = 0;                       // Of the region that ended last.
  std::deque<Draft> drafts_;                      // By depth.
  tsl::robin_set<std::string_view> skimmed_ops_;  // By name.
  std::optional<bool> is_compiler_text_;
  // For the op that is being completed.
  std::vector<ValueId> operands_;
  std::vector<Span> operand_spans_;
  std::vector<Span> result_names_;
};

}  // namespace hlocheck::stablehlo
