// The `, name=value` lists of ops, computations and the module.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/formats/hlo/text/attributes/attribute_table.h"
#include "core/formats/hlo/text/parser.h"
#include "core/formats/hlo/text/shapes.h"
#include "core/formats/scanning/spelling_table.h"

namespace hlocheck::hlo {

struct Callee {
  AttributeRow row;
  ComputationId id;  // kNone if it is not defined yet.
  Span name;         // Or an inline computation's text.
};

struct AttributeList {
  [[gnu::always_inline]] void Clear() {
    entries.clear();
    callees.clear();
    predecessors.clear();
    seen = {};
    excused = {};
    metadata = {};
    is_reliable = true;
    doubts_opcode = false;
  }

  const Entry* Find(KeyId key) const;

  std::vector<Entry> entries;
  std::vector<Callee> callees;
  std::vector<Span> predecessors;  // Their names. Their entry has no value yet.
  AttributeSet seen;
  AttributeSet excused;  // Absent, but a misspelling of them has been reported.
  Span metadata;
  bool is_reliable = true;  // Else a mistake has been reported that would mislead checks.
  // A finding suggests that another opcode was meant, whose attributes then need no more.
  bool doubts_opcode = false;
};

// What the attributes belong to.
struct AttributeOwner {
  Span name;  // An opcode, `HloModule` or a computation's name.
  AttributeRules rules;
  bool takes_anything = false;
};

class AttributeReader {
 public:
  // `read_callee` reads a computation's name, or its body.
  AttributeReader(Parser& in, ShapeReader& shapes, std::function<Callee()> read_callee)
      : in_(in),
        shapes_(shapes),
        read_callee_(std::move(read_callee)),
        cache_(in.module().input.bytes()) {}

  [[gnu::always_inline]] void Read(const AttributeOwner& owner, AttributeList& list) {
    while (in_.Eat(',') || (MayLackComma() && LacksComma(owner))) ReadOne(owner, list);
  }

  [[gnu::always_inline]] void CheckRequired(const AttributeOwner& owner, AttributeList& list) {
    const AttributeSet missing = owner.rules.required - list.seen - list.excused;
    if (!missing.empty()) ReportMissing(owner, missing, list);
  }

  // The values of the attributes that were not understood.
  const std::vector<Span>& opaque_values() const { return opaque_values_; }

 private:
  struct Known {
    AttributeRow row;
    Range entries;  // In `known_entries_`.
  };

  bool MayLackComma() const { return in_.Peek() >= 'a' && in_.Peek() <= 'z'; }
  bool LacksComma(const AttributeOwner& owner);
  void ReadOne(const AttributeOwner& owner, AttributeList& list);
  bool Reuse(Span spelling, const AttributeOwner& owner, AttributeList& list);
  void ReadMetadata(AttributeList& list);
  [[gnu::noinline]] void ReadNew(Span guess, const AttributeOwner& owner, AttributeList& list);
  void ReadKnown(AttributeRow row, AttributeList& list);
  void ReadUnknown(Span name, const AttributeOwner& owner, AttributeList& list);
  [[gnu::cold]] bool IsOfCompiler();
  [[gnu::cold]] void ReportUnknown(Span name, const AttributeOwner& owner, AttributeList& list);
  [[gnu::cold]] void ReportMissing(const AttributeOwner& owner, AttributeSet missing,
                                   AttributeList& list);

  Parser& in_;
  ShapeReader& shapes_;
  std::function<Callee()> read_callee_;
  SpellingCache<Known> cache_;
  std::vector<Entry> known_entries_;
  std::vector<Span> opaque_values_;
  std::optional<bool> is_compiler_text_;
};

}  // namespace hlocheck::hlo
