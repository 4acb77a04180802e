// What every reader uses to fill a module: pools, interning and findings.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "core/ir/reader_rules.h"

namespace hlocheck {

// The parts of a type. Those that its kind lacks stay as they are.
struct TypeParts {
  uint32_t kind = HLOCHECK_TYPE_ARRAY;
  ElementId element = kNone;
  std::span<const int64_t> dims = {};  // At most kMaxRank.
  uint64_t dynamic_dims = 0;
  std::span<const TypeId> members = {};
  AttributeId details = kNone;
};

struct LayoutParts {
  std::span<const int64_t> minor_to_major = {};
  std::span<const LayoutId> members = {};
  int64_t memory_space = 0;
  int64_t element_bits = 0;
  AttributeId details = kNone;
};

// What a reader does with an op that repeats an earlier one. The result is the same, as
// tests show by comparing the two.
enum class Repetition : uint8_t { kCopy, kParse };

// No span that is passed in may point into the module's own pools, which can move.
class Builder {
 public:
  explicit Builder(Module& module, Repetition repetition = Repetition::kCopy);
  ~Builder();

  Module& module() { return module_; }
  bool copies_repeats() const { return repetition_ == Repetition::kCopy; }

  Range AddIds(std::span<const Id> ids) { return Append(module_.ids, ids); }
  Range AddInts(std::span<const int64_t> ints) { return Append(module_.ints, ints); }
  Range AddEntries(std::span<const Entry> entries) { return Append(module_.entries, entries); }
  // Stores text that the input does not hold as it is.
  Span AddText(std::string_view text);

  ValueId AddValue(const Value& value, Span name) {
    has_unknown_value_ |= value.type == kUnknownType;
    module_.values.push_back(value);
    module_.value_names.push_back(name);
    return static_cast<ValueId>(module_.values.size() - 1);
  }
  OpId AddOp(const Op& op, const OpSource& source, OpId precedent = kNone) {
    module_.ops.emplace_back(op).precedent = precedent;
    module_.op_sources.push_back(source);
    return static_cast<OpId>(module_.ops.size() - 1);
  }
  // Recovery can read a stretch again, which is then not noted twice.
  void NoteUncommented(Span stretch) {
    std::vector<Span>& noted = module_.uncommented;
    if (noted.empty() || noted.back().end <= stretch.begin) noted.push_back(stretch);
  }
  // An empty computation, for the reader to fill.
  ComputationId AddComputation(const ComputationSource& source);

  // These compare `details` by content. They are not the fast path: a reader remembers spellings.
  // InternType gives kUnknownType if a member is unknown, and kNone for an array whose size in
  // bytes overflows 64 bits, which the reader then reports.
  TypeId InternType(const TypeParts& parts);
  LayoutId InternLayout(const LayoutParts& parts);
  // A quantized or opaque element type. One with no details goes by its name.
  ElementId InternElement(const Element& element, Span name);
  KeyId InternKey(Span name);

  AttributeId Add(const Attribute& attribute) {
    module_.attributes.push_back(attribute);
    return static_cast<AttributeId>(module_.attributes.size() - 1);
  }
  AttributeId AddBool(bool value);
  AttributeId AddInt(int64_t value) { return Add({.kind = AttributeKind::kInt, .integer = value}); }
  AttributeId AddFloat(double value);
  // `kind` is kString, kSymbol or kOpaque.
  AttributeId AddString(Span text, AttributeKind kind = AttributeKind::kString);
  AttributeId AddIntList(std::span<const int64_t> ints);
  AttributeId AddList(std::span<const Entry> items);
  AttributeId AddDictionary(std::span<const Entry> entries);
  AttributeId AddType(TypeId type, LayoutId layout = kNone);

  // The reference lasts until the next report.
  Finding& Report(ReaderRule rule, Span span, std::string message);

  // For a name that another release of a compiler may know.
  Finding& ReportUnknown(ReaderRule rule, Span span, std::string_view name, std::string message);
  // Offers the candidate that `word` is most likely a slip for, and returns it. A module gets only
  // so many comparisons, so that many mistakes stay cheap.
  std::string_view Suggest(Finding& finding, std::string_view word,
                           std::span<const std::string_view> candidates,
                           std::string_view sigil = "");
  // Whether Suggest would still look at so many candidates.
  bool MaySuggest(size_t count) const { return count <= comparisons_left_; }

  // Call it last. It marks the ops that depend on something unreadable as malformed, and the
  // computations that hold a malformed op as incomplete.
  void Finish();

 private:
  struct Interned;

  template <class Item>
  static Range Append(std::vector<Item>& pool, std::span<const Item> items) {
    const Range range{static_cast<uint32_t>(pool.size()), static_cast<uint32_t>(items.size())};
    for (const Item& item : items) pool.push_back(item);
    return range;
  }

  Module& module_;
  Repetition repetition_;
  std::unique_ptr<Interned> interned_;
  bool has_unknown_value_ = false;
  size_t comparisons_left_ = 200'000;
};

}  // namespace hlocheck
