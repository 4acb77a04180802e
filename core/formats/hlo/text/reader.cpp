#include "core/formats/hlo/text/reader.h"

#include <algorithm>
#include <memory>

#include "core/formats/hlo/text/details.h"
#include "core/formats/hlo/text/landmarks.h"
#include "core/formats/hlo/text/names.h"
#include "core/formats/hlo/text/ops/code_reader.h"
#include "core/formats/scanning/reserve.h"
#include "core/ir/locate.h"

namespace hlocheck::hlo {
namespace {

constexpr AttributeRules kOfModule = RulesOf(
    "alias_passthrough_params? allow_spmd_sharding_propagation_to_output? "
    "allow_spmd_sharding_propagation_to_parameters? buffer_donor? debug_attributes? "
    "entry_computation_layout? "
    "frontend_attributes? input_output_alias? is_scheduled? num_partitions? "
    "origin_recovery_table? replica_count?");

bool AtBareOp(Scanner in) {
  if (AtOp(in) || in.Peek() == '(') return AtOp(in) || AtShape(in.After(1));
  return AtShape(in) && FindElement(Dialect::kHlo, in.Text(in.PeekWord())) != kNone;
}

void ReadHeader(Parser& in, AttributeReader& attributes) {
  Module& module = in.module();
  AttributeList list;
  try {
    in.EatWord();
    if (in.AtLineStart() && AtComputation(in)) in.Unexpected("the module's name");
    module.name = ExpectTitle(in, "the module's name");
    attributes.Read({module.header, kOfModule}, list);
  } catch (const Abandoned&) {
    while (!in.AtEnd() && !in.AtWord("FileNames") && !(in.AtLineStart() && AtComputation(in)) &&
           !in.AtWord("ENTRY")) {
      in.SkipToken();
    }
  }
  module.module_attributes = in.builder().AddEntries(list.entries);
}

// XLA knows a module without a header only by `ENTRY` or `name {` at its start.
void CheckStartWithoutHeader(Parser& in) {
  Scanner ahead = in;
  if (ahead.AtWord("ENTRY") || (!ahead.EatName().empty() && ahead.Peek() == '{')) return;
  in.ReportUnexpected("`HloModule` and the module's name");
  if (!in.AtWord("FileNames") && !AtComputation(in)) SkipToCode(in);
}

// The layouts of the entry's parameters and root, and of all their members.
std::vector<bool> FindEntryLayouts(const Module& module) {
  std::vector<bool> is_found(module.layouts.size());
  const Computation& entry = module.computations[module.entry];
  std::vector<LayoutId> pending;
  for (const Range values : {entry.parameters, entry.results}) {
    for (const ValueId value : module.Ids(values)) pending.push_back(module.values[value].layout);
  }
  while (!pending.empty()) {
    const LayoutId layout = pending.back();
    pending.pop_back();
    if (layout == kNone || is_found[layout]) continue;
    is_found[layout] = true;
    std::ranges::copy(module.Ids(module.layouts[layout].members), std::back_inserter(pending));
  }
  return is_found;
}

// Without an `entry_computation_layout`, XLA makes one of the entry's own layouts, and checks it.
// A root that leaves out its shape has them from other ops.
void RaiseEntryLayoutFlaws(Module& module) {
  if (module.findings.empty() || module.entry == kNone ||
      module.FindEntry(module.module_attributes, key::kEntryComputationLayout) != nullptr) {
    return;
  }
  const std::vector<bool> is_of_entry = FindEntryLayouts(module);
  for (Finding& finding : module.findings) {
    if (finding.rule != RuleOf(ReaderRule::kImpossibleLayout) || finding.op == kNone) continue;
    const Op& op = module.ops[finding.op];
    if (module.FindEntry(op.attributes, key::kWrittenType) != nullptr) continue;
    const LayoutId layout = module.values[op.results.first].layout;
    if (layout != kNone && is_of_entry[layout]) finding.rule = RuleOf(ReaderRule::kLayout);
  }
}

void ReadWholeModule(Parser& in, CodeReader& code, HloDetails& details) {
  if (in.AtWord("HloModule")) {
    ReadHeader(in, code.attributes());
  } else {
    CheckStartWithoutHeader(in);
  }
  try {
    details.ReadTables(in);
  } catch (const Abandoned&) {
    SkipToCode(in);
  }
  code.ReadComputations();
}

}  // namespace

bool LooksLikeHlo(const Input& input) {
  constexpr size_t kBytesSearched = size_t{1} << 16U;
  const std::string_view text = input.bytes();
  const Scanner in(text, ByteOrderMarkSize(text));
  if (in.AtWord("HloModule") || AtComputation(in) || AtBareOp(in)) return true;
  // The first line may be the mistake.
  const std::string_view start = text.substr(0, kBytesSearched);
  return start.find('\0') == std::string_view::npos &&
         (start.find("\nENTRY ") != std::string_view::npos ||
          start.find("\nHloModule ") != std::string_view::npos);
}

bool IsCompilerText(std::string_view text) {
  const auto has = [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; };
  // People write metadata too, but do not number their ops.
  const auto has_numbered_op = [&] {
    for (size_t at = text.find(" = "); at != std::string_view::npos;
         at = text.find(" = ", at + 1)) {
      const size_t dot = text.find_last_not_of("0123456789", at - 1);
      if (dot + 1 < at && dot != std::string_view::npos && text[dot] == '.') return true;
    }
    return false;
  };
  return has(", entry_computation_layout={") || has("\nStackFrames") || has("HloModule jit_") ||
         (has(", metadata={op_") && has_numbered_op());
}

void ReadHlo(Builder& builder) {
  Module& module = builder.module();
  ReserveForText(module);
  Parser in(builder);
  CodeReader code(in);
  auto details = std::make_unique<HloDetails>();
  module.header = in.PeekWord();
  if (AtBareOp(in)) {
    code.ReadBareOps();
  } else {
    ReadWholeModule(in, code, *details);
  }
  module.details = std::move(details);
  RaiseEntryLayoutFlaws(module);
}

}  // namespace hlocheck::hlo
