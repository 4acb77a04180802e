#include "core/formats/mlir/text/values.h"

#include "core/ir/locate.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

void Values::Define(Span name, Range values, bool is_guess) {
  Binding& binding = bindings_[name];
  if (!IsVisible(binding) || binding.count == 0) {
    binding = {values.first, values.count, is_guess};
    return;
  }
  if (values.count == 0) return;  // Its op could not be read, so the name may be an operand's.
  Module& module = in_.module();
  const Value& value = module.values[values.first];
  Finding& finding =
      in_.Report(ReaderRule::kRedefinition, name,
                 Format("{} is defined twice", in_.Quote({name.begin - 1, name.end})));
  finding.op = value.op;
  finding.computation = value.computation;
  finding.notes.push_back({module.value_names[binding.first], "first defined here"});
  module.computations[value.computation].flags |= HLOCHECK_COMPUTATION_INCOMPLETE;
  // Either could be the one that later uses mean.
  if (module.values[binding.first].computation == value.computation) {
    binding = {in_.assembler().AddPlaceholder(kUnknownType, name), 0, 0};
  } else {
    misused_.insert(binding.first);
  }
}

void Values::ReportOtherType(const Use& use, ValueId value, TypeId written) {
  const Module& module = in_.module();
  in_.Report(ReaderRule::kOperandShape, use.span,
             Format("{} is a {}, but this op gives its type as {}", in_.Quote(use.span),
                    in_.QuoteType(module.values[value].type), in_.QuoteType(written)))
      .notes.push_back({Locate(module, {HLOCHECK_PLACE_VALUE, value, 0}).span, "defined here"});
}

bool Values::Resolve(std::span<const Use> uses, std::span<const TypeId> types, bool lacks_names,
                     std::vector<ValueId>& values) {
  Module& module = in_.module();
  Assembler& assembler = in_.assembler();
  bool is_sound = true;
  for (uint32_t i = 0; i < uses.size(); ++i) {
    const Use& use = uses[i];
    const TypeId written = i < types.size() ? types[i] : kNone;
    Binding& binding = bindings_[use.name()];
    if (!IsVisible(binding)) {
      unresolved_uses_.push_back({use, assembler.current_op(), i, lacks_names});
      values.push_back(
          assembler.AddPlaceholder(written == kNone ? kUnknownType : written, use.name()));
      continue;
    }
    if (binding.count != 0 && use.number >= binding.count) {
      const uint32_t count = binding.count;
      if (misused_.insert(binding.first).second) {
        in_.Report(ReaderRule::kUndefinedValue, use.span,
                   Format("{} is not defined: {} names {} value{}", in_.Quote(use.span),
                          in_.Quote({use.span.begin, use.name_end}), count, count == 1 ? "" : "s"));
      }
      values.push_back(assembler.AddPlaceholder(kUnknownType, use.name()));
      continue;
    }
    const ValueId value = binding.first + (binding.count == 0 ? 0 : use.number);
    values.push_back(value);
    TypeId& type = module.values[value].type;
    if (written == kNone || type == kUnknownType) continue;
    if (binding.is_guess && written != kUnknownType) {
      type = written;
      binding.is_guess = binding.count > 1;
    }
    if (type == written) continue;
    if (written != kUnknownType && is_sound && misused_.insert(value).second) {
      ReportOtherType(use, value, written);
    }
    is_sound = false;
  }
  return is_sound;
}

}  // namespace hlocheck::stablehlo
