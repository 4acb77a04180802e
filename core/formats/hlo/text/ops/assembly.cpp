#include "core/formats/hlo/text/ops/assembly.h"

#include <algorithm>
#include <charconv>

#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

std::string OperandsText(int arity) {
  switch (arity) {
    case kOneOrMore:
      return "at least 1 operand";
    case kTwoOrMore:
      return "at least 2 operands";
    case kOddCount:
      return "inputs, indices and then as many updates as inputs";
    case kEvenCount:
      return "inputs and then as many initial values";
    default:
      return Format("{} operand{}", arity, arity == 1 ? "" : "s");
  }
}

AttributeId CompositeVersion(Builder& builder, AttributeId written) {
  const std::string_view text = builder.module().Text(builder.module().attributes[written].text);
  int64_t version = 0;
  const auto [last, error] = std::from_chars(text.data(), text.data() + text.size(), version);
  return error == std::errc() && last == text.data() + text.size() ? builder.AddInt(version)
                                                                   : written;
}

}  // namespace

void CheckOperandCount(Builder& builder, Draft& draft) {
  const Id opcode =
      draft.opcode == opcode::kAsyncStart && draft.wrapped != kNone ? draft.wrapped : draft.opcode;
  const int arity = Opcodes()[opcode].operand_count;
  const size_t count = draft.operands.size();
  if (ArityAllows(arity, count)) return;
  // Its updates may bind the rest.
  if (opcode != draft.opcode && IsFixedArity(arity) && count < static_cast<size_t>(arity)) return;
  builder.Report(
      ReaderRule::kOperandCount, draft.source.opcode,
      Format("{} takes {}, but has {}", Excerpt(builder.module().Text(draft.source.opcode)),
             OperandsText(arity),
             IsFixedArity(arity) ? std::to_string(count) : OperandsText(static_cast<int>(count))));
  draft.flags |= HLOCHECK_OP_MALFORMED;
  draft.attributes.doubts_opcode = true;
}

void CheckInPlacePermute(Builder& builder, Draft& draft) {
  if (draft.operands.size() == 4) return;
  builder.Report(
      ReaderRule::kOperandCount, draft.source.opcode,
      Format("with `slice_sizes`, {} takes 4 operands, but has {}",
             Excerpt(builder.module().Text(draft.source.opcode)), draft.operands.size()));
  draft.flags |= HLOCHECK_OP_MALFORMED;
}

void ExpandComposite(Builder& builder, Draft& draft) {
  const Module& module = builder.module();
  std::vector<Entry>& entries = draft.attributes.entries;
  const Entry* flag = draft.attributes.Find(key::kIsComposite);
  if (flag == nullptr || module.attributes[flag->value].integer == 0) return;
  draft.opcode = opcode::kComposite;
  const Entry* found = draft.attributes.Find(key::kFrontendAttributes);
  if (found == nullptr) return;
  const Entry frontend = *found;
  constexpr std::pair<std::string_view, KeyId> kFields[] = {
      {"composite.name", key::kCompositeName},
      {"composite.attributes", key::kCompositeAttributes},
      {"composite.version", key::kCompositeVersion}};
  for (const auto& [name, key] : kFields) {
    AttributeId value = kNone;
    for (const Entry& field : module.Entries(module.attributes[frontend.value].items)) {
      if (module.KeyName(field.key) == name) value = field.value;
    }
    if (value == kNone) continue;
    if (key == key::kCompositeVersion) value = CompositeVersion(builder, value);
    entries.push_back({key, value, frontend.span});
  }
}

void CloseComputation(Builder& builder, Scope& scope) {
  Module& module = builder.module();
  Computation& computation = module.computations[scope.id];
  computation.blocks = {static_cast<uint32_t>(module.blocks.size()), 1};
  module.blocks.push_back({builder.AddIds(scope.ops), {}});

  if (!std::ranges::is_sorted(scope.parameters)) std::ranges::sort(scope.parameters);
  computation.parameters = {static_cast<uint32_t>(module.ids.size()), 0};
  for (const auto& [number, value] : scope.parameters) {
    if (number != computation.parameters.count++) {
      computation.flags |= HLOCHECK_COMPUTATION_BAD_SIGNATURE;
    }
    module.ids.push_back(value);
  }

  if (scope.ops.empty()) {
    computation.flags |= HLOCHECK_COMPUTATION_BAD_SIGNATURE | HLOCHECK_COMPUTATION_INCOMPLETE;
    return;
  }
  computation.root = scope.root != kNone ? scope.root : scope.ops.back();
  computation.results = builder.AddIds({&module.ops[computation.root].results.first, 1});
}

void ReportForeign(Builder& builder, OpId op, Span use, ValueId value) {
  const Module& module = builder.module();
  const auto quote = [&](ComputationId id) {
    return Excerpt(module.Text(module.computation_sources[id].name));
  };
  const ComputationId reader = module.values[op].computation;
  Finding& finding = builder.Report(ReaderRule::kForeignValue, use,
                                    Format("{} belongs to {}, so {} cannot use it",
                                           Excerpt(module.Text(module.value_names[value])),
                                           quote(module.values[value].computation), quote(reader)));
  finding.op = op;
  finding.computation = reader;
  finding.notes.push_back({module.value_names[value], "defined here"});
  finding.help = "computations share values only through their parameters and results";
}

}  // namespace hlocheck::hlo
