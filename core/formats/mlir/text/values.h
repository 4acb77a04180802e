// The names of values: where each can be seen, and what to say of one that cannot.
#pragma once

#include <tsl/robin_set.h>

#include <charconv>
#include <vector>

#include "core/formats/mlir/text/name_table.h"
#include "core/formats/mlir/text/parser.h"

namespace hlocheck::stablehlo {

// `%name` or `%name#number`
struct Use {
  Span span;
  uint32_t name_end = 0;
  uint32_t number = 0;

  Span name() const { return {span.begin + 1, name_end}; }
};

// The use that starts with the `%` at `at`. Its name is empty if there is none.
inline Use ScanUse(const Scanner& in, const char* at) {
  const char* last = NameEnd(at);
  Use use{{in.Offset(at), in.Offset(last)}, in.Offset(last)};
  if (*last == '#' && Is(last[1], kDigit)) {
    use.number = INT32_MAX;  // Unless it fits.
    use.span.end = in.Offset(std::from_chars(last + 1, in.end(), use.number).ptr);
  }
  return use;
}

class Values {
 public:
  explicit Values(Parser& in) : in_(in), bindings_(in.module().input.bytes()) {}

  // With a count of 0, the name stands for its one value whatever number a use gives.
  // `is_guess` says that the values' types are to be taken from their first use.
  void Define(Span name, Range values, bool is_guess = false);

  // The same for values that are about to be added, unless the name is taken.
  [[gnu::always_inline]] bool DefineIfFree(Span name, Range values) {
    Binding& binding = bindings_[name];
    if (IsVisible(binding)) return false;
    binding = {values.first, values.count, 0};
    return true;
  }

  // The value if an op here may read it and its type is no guess, or else kNone.
  [[gnu::always_inline]] ValueId FindSound(const Use& use) {
    const Binding& binding = bindings_[use.name()];
    const ValueId value = binding.first + use.number;
    return use.number < binding.count && !binding.is_guess &&
                   in_.assembler().Sees(in_.module().values[value].computation)
               ? value
               : kNone;
  }

  bool IsDefined(const Use& use) { return IsVisible(bindings_[use.name()]); }

  // The values of the current op's operands. A type is kNone where none is written. In a region
  // that `lacks_names`, a definition may have been skipped. Says whether they are as written.
  bool Resolve(std::span<const Use> uses, std::span<const TypeId> types, bool lacks_names,
               std::vector<ValueId>& values);

  // Judges the uses that came before any definition. Call it after Assembler::Finish.
  void Finish();

 private:
  class UnresolvedUses;

  struct Binding {
    ValueId first = kNone;
    uint32_t count : 31 = 0;
    uint32_t is_guess : 1 = 0;
  };

  struct UnresolvedUse {
    Use use;
    OpId op;
    uint32_t index;
    bool is_excused;
  };

  // A region's names are never removed: they go out of sight when it ends.
  bool IsVisible(const Binding& binding) {
    return binding.first != kNone &&
           in_.assembler().IsOpen(in_.module().values[binding.first].computation);
  }
  void ReportOtherType(const Use& use, ValueId value, TypeId written);

  Parser& in_;
  NameTable<Binding, kValuePrefixes> bindings_;
  std::vector<UnresolvedUse> unresolved_uses_;
  tsl::robin_set<ValueId> misused_;  // Each is reported once, since its definition may be at fault.
};

}  // namespace hlocheck::stablehlo
