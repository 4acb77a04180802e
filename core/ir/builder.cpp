#include "core/ir/builder.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "core/ir/vocabulary.h"
#include "core/support/arithmetic.h"
#include "core/support/format.h"
#include "core/support/nearest.h"

namespace hlocheck {
namespace {

// Bytes that are equal exactly when the things added to them are.
class Identity {
 public:
  // `bytes` is only a buffer, which keeps its memory from one use to the next.
  Identity(const Module& module, std::string& bytes) : module_(module), bytes_(bytes) {
    bytes_.clear();
  }

  Identity& Number(uint64_t number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
    return *this;
  }

  template <class Items>
  Identity& Run(const Items& items) {
    Number(items.size());
    bytes_.append(reinterpret_cast<const char*>(items.data()),
                  items.size() * sizeof(*items.data()));
    return *this;
  }

  Identity& Content(AttributeId id) {
    if (id == kNone) return Number(0);
    const Attribute& attribute = module_.attributes[id];
    Number(static_cast<uint64_t>(attribute.kind)).Number(attribute.type);
    switch (attribute.kind) {
      case AttributeKind::kBool:
      case AttributeKind::kInt:
        return Number(static_cast<uint64_t>(attribute.integer));
      case AttributeKind::kFloat:
        return Run(std::span(&attribute.real, 1));
      case AttributeKind::kType:
        return Number(attribute.layout);
      case AttributeKind::kInts:
        return Run(module_.Ints(attribute.items));
      case AttributeKind::kList:
      case AttributeKind::kDictionary:
        for (const Entry& entry : module_.Entries(attribute.items)) {
          Number(entry.key).Content(entry.value);
        }
        return Number(attribute.items.count);
      default:
        return Run(module_.Text(attribute.text));
    }
  }

  const std::string& bytes() const { return bytes_; }

 private:
  const Module& module_;
  std::string& bytes_;
};

// Nothing if the array's size in bytes overflows.
std::optional<int64_t> CountElements(const Module& module, const TypeParts& parts) {
  if (parts.kind != HLOCHECK_TYPE_ARRAY && parts.kind != HLOCHECK_TYPE_BUFFER) {
    return HLOCHECK_UNBOUNDED;
  }
  if (std::ranges::count(parts.dims, 0) != 0) return 0;
  int64_t count = 1;
  for (const int64_t dim : parts.dims) {
    if (dim != HLOCHECK_UNBOUNDED && __builtin_mul_overflow(count, dim, &count)) return {};
  }
  int64_t bytes = StoredBytes(module.elements[parts.element].bits);
  if (__builtin_mul_overflow(count, bytes, &bytes)) return {};
  return std::ranges::count(parts.dims, HLOCHECK_UNBOUNDED) != 0 ? HLOCHECK_UNBOUNDED : count;
}

bool DependsOnUnreadable(const Module& module, const Op& op) {
  for (const ValueId operand : module.Ids(op.operands)) {
    if (module.values[operand].type == kUnknownType) return true;
  }
  for (uint32_t i = 0; i < op.results.count; ++i) {
    if (module.values[op.results.first + i].type == kUnknownType) return true;
  }
  return std::ranges::any_of(module.Ids(op.callees), [&](ComputationId callee) {
    return (module.computations[callee].flags & HLOCHECK_COMPUTATION_BAD_SIGNATURE) != 0;
  });
}

}  // namespace

struct Builder::Interned {
  tsl::robin_map<std::string, Id> types;
  tsl::robin_map<std::string, Id> layouts;
  tsl::robin_map<std::string, Id> elements;
  tsl::robin_map<std::string, Id> keys;
  std::string buffer;
};

Builder::Builder(Module& module, Repetition repetition)
    : module_(module), repetition_(repetition), interned_(std::make_unique<Interned>()) {
  module_.elements.reserve(element::kCount);
  for (const ElementInfo& info : Elements()) module_.elements.push_back(info.record);
  InternType({.kind = HLOCHECK_TYPE_UNKNOWN});
}

Builder::~Builder() = default;

Span Builder::AddText(std::string_view text) {
  const auto begin =
      static_cast<uint32_t>(module_.input.bytes().size() + module_.made_up_text.size());
  module_.made_up_text.append(text);
  return {begin, begin + static_cast<uint32_t>(text.size())};
}

ComputationId Builder::AddComputation(const ComputationSource& source) {
  module_.computations.push_back({0, kNone, kNone, kNone, {}, {}, {}, {}});
  module_.computation_sources.push_back(source);
  return static_cast<ComputationId>(module_.computations.size() - 1);
}

TypeId Builder::InternType(const TypeParts& parts) {
  if (std::ranges::count(parts.members, kUnknownType) != 0) return kUnknownType;
  const std::optional<int64_t> count = CountElements(module_, parts);
  if (!count) return kNone;
  Identity identity(module_, interned_->buffer);
  identity.Number(parts.kind).Number(parts.element).Run(parts.dims).Number(parts.dynamic_dims);
  identity.Run(parts.members).Content(parts.details);
  const auto [found, is_new] =
      interned_->types.try_emplace(identity.bytes(), static_cast<Id>(module_.types.size()));
  if (is_new) {
    module_.types.push_back({parts.kind, parts.element, AddInts(parts.dims), parts.dynamic_dims,
                             *count, AddIds(parts.members), parts.details});
  }
  return found->second;
}

LayoutId Builder::InternLayout(const LayoutParts& parts) {
  Identity identity(module_, interned_->buffer);
  identity.Run(parts.minor_to_major).Run(parts.members).Content(parts.details);
  identity.Number(static_cast<uint64_t>(parts.memory_space));
  identity.Number(static_cast<uint64_t>(parts.element_bits));
  const auto [found, is_new] =
      interned_->layouts.try_emplace(identity.bytes(), static_cast<Id>(module_.layouts.size()));
  if (is_new) {
    module_.layouts.push_back({AddInts(parts.minor_to_major), AddIds(parts.members),
                               parts.memory_space, parts.element_bits, parts.details});
  }
  return found->second;
}

ElementId Builder::InternElement(const Element& element, Span name) {
  Identity identity(module_, interned_->buffer);
  identity.Number(element.kind).Number(element.component).Number(element.expressed);
  identity.Content(element.details);
  if (element.details == kNone) identity.Run(module_.Text(name));
  const auto [found, is_new] =
      interned_->elements.try_emplace(identity.bytes(), static_cast<Id>(module_.elements.size()));
  if (is_new) {
    module_.elements.push_back(element);
    module_.own_element_names.push_back(name);
  }
  return found->second;
}

KeyId Builder::InternKey(Span name) {
  const std::string_view text = module_.Text(name);
  if (const KeyId known = FindKey(text); known != kNone) return known;
  const auto [found, is_new] = interned_->keys.try_emplace(
      interned_->buffer.assign(text), static_cast<Id>(key::kCount + module_.own_key_names.size()));
  if (is_new) module_.own_key_names.push_back(name);
  return found->second;
}

AttributeId Builder::AddBool(bool value) {
  return Add({.kind = AttributeKind::kBool, .integer = value ? 1 : 0});
}

AttributeId Builder::AddFloat(double value) {
  return Add({.kind = AttributeKind::kFloat, .real = value});
}

AttributeId Builder::AddString(Span text, AttributeKind kind) {
  return Add({.kind = kind, .text = text});
}

AttributeId Builder::AddIntList(std::span<const int64_t> ints) {
  return Add({.kind = AttributeKind::kInts, .items = AddInts(ints)});
}

AttributeId Builder::AddList(std::span<const Entry> items) {
  return Add({.kind = AttributeKind::kList, .items = AddEntries(items)});
}

AttributeId Builder::AddDictionary(std::span<const Entry> entries) {
  return Add({.kind = AttributeKind::kDictionary, .items = AddEntries(entries)});
}

AttributeId Builder::AddType(TypeId type, LayoutId layout) {
  return Add({.kind = AttributeKind::kType, .type = type, .layout = layout});
}

Finding& Builder::Report(ReaderRule rule, Span span, std::string message) {
  Finding& finding = module_.findings.emplace_back();
  finding.rule = RuleOf(rule);
  finding.span = span;
  finding.message = std::move(message);
  return finding;
}

Finding& Builder::ReportUnknown(ReaderRule rule, Span span, std::string_view name,
                                std::string message) {
  Finding& finding = Report(rule, span, std::move(message));
  // No release names anything with other letters.
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; }))
    finding.unknown_name = name;
  return finding;
}

std::string_view Builder::Suggest(Finding& finding, std::string_view word,
                                  std::span<const std::string_view> candidates,
                                  std::string_view sigil) {
  if (!MaySuggest(candidates.size())) return {};
  comparisons_left_ -= candidates.size();
  const std::string_view nearest = Nearest(word, candidates);
  if (!nearest.empty()) finding.help = Format("did you mean `{}{}`?", sigil, nearest);
  // A dialect's prefix would make any op's name a long one.
  const auto last_part = [](std::string_view name) { return name.substr(name.rfind('.') + 1); };
  // `mul` is short for `multiply`, but `scan` would not be for `scan-done`.
  const auto is_cut_short = [&](std::string_view known) {
    return known.size() > word.size() && known.starts_with(word) &&
           std::isalpha(static_cast<unsigned char>(known[word.size()])) != 0;
  };
  if (IsSlipFor(last_part(word), last_part(nearest)) ||
      std::ranges::any_of(candidates, is_cut_short)) {
    finding.unknown_name.clear();
  }
  return nearest;
}

void Builder::Finish() {
  const auto has_fault = [](const Computation& computation) {
    return (computation.flags &
            (HLOCHECK_COMPUTATION_BAD_SIGNATURE | HLOCHECK_COMPUTATION_INCOMPLETE)) != 0;
  };
  if (module_.findings.empty() && !has_unknown_value_ &&
      std::ranges::none_of(module_.computations, has_fault)) {
    return;
  }
  const auto is_unknown = [&](ValueId id) { return module_.values[id].type == kUnknownType; };
  for (Computation& computation : module_.computations) {
    if (std::ranges::any_of(module_.Ids(computation.parameters), is_unknown) ||
        std::ranges::any_of(module_.Ids(computation.results), is_unknown)) {
      computation.flags |= HLOCHECK_COMPUTATION_BAD_SIGNATURE;
    }
  }
  for (Op& op : module_.ops) {
    if ((op.flags & (HLOCHECK_OP_MALFORMED | HLOCHECK_OP_READS_FOREIGN)) != 0 ||
        DependsOnUnreadable(module_, op)) {
      op.flags |= HLOCHECK_OP_MALFORMED;
      module_.computations[op.computation].flags |= HLOCHECK_COMPUTATION_INCOMPLETE;
    }
  }
  // A region can read its parent's values, and always has the later id.
  for (size_t id = module_.computations.size(); id-- > 0;) {
    const Computation& computation = module_.computations[id];
    if (computation.owner != kNone) {
      module_.computations[computation.parent].flags |=
          computation.flags & HLOCHECK_COMPUTATION_INCOMPLETE;
    }
  }
}

}  // namespace hlocheck
