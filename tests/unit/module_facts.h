// All that a plugin can learn of a module, as lines of text that two readers can be compared by.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::testing {

class ModuleFacts {
 public:
  explicit ModuleFacts(const Module& module) : module_(module) {
    AddEntries("module", module.module_attributes);
    for (ComputationId id = 0; id < module.computations.size(); ++id) {
      const Computation& computation = module.computations[id];
      const std::string name = Format("computation {} {}", id, module.EnclosingName(id));
      lines.push_back(Format("{} flags {} root {} parameters {}", name,
                             computation.flags & ~HLOCHECK_COMPUTATION_IMPLICIT, computation.root,
                             Values(module.Ids(computation.parameters))));
      AddEntries(name, computation.attributes);
    }
    for (OpId id = 0; id < module.ops.size(); ++id) AddOp(id);
  }

  std::vector<std::string> lines;

 private:
  template <class Items>
  static std::string Listed(const Items& items) {
    std::string text;
    for (const auto& item : items) text += Format("{},", item);
    return "[" + text + "]";
  }

  std::string Values(std::span<const ValueId> ids) const {
    std::vector<std::string> values;
    for (const ValueId id : ids) {
      values.push_back(Format(
          "{}: {}", id, TypeText(module_, module_.values[id].type, module_.values[id].layout)));
    }
    return Listed(values);
  }

  std::string Literal(const Attribute& literal) const {
    constexpr int64_t kMostElements = 16;
    std::vector<double> elements(
        std::clamp<int64_t>(module_.types[literal.type].element_count, 0, kMostElements));
    if (!module_.details->ReadLiteral(module_, literal, {}, elements)) elements.clear();
    return TypeText(module_, literal.type) + Listed(elements);
  }

  std::vector<std::string> Items(Range range, bool is_ordered) const {
    std::vector<std::string> items;
    for (const Entry& entry : module_.Entries(range)) {
      items.push_back(
          Format("{}={}", module_.KeyName(entry.key), Text(module_.attributes[entry.value])));
    }
    if (!is_ordered) std::ranges::sort(items);
    return items;
  }

  std::string Text(const Attribute& value) const {
    switch (value.kind) {
      case AttributeKind::kBool:
        return value.integer != 0 ? "true" : "false";
      case AttributeKind::kInt:
        return std::to_string(value.integer);
      case AttributeKind::kFloat:
        return Format("{}f", static_cast<float>(value.real));
      case AttributeKind::kInts:
        return Listed(module_.Ints(value.items));
      case AttributeKind::kList:
        return "list" + Listed(Items(value.items, true));
      case AttributeKind::kDictionary:
        return "dictionary" + Listed(Items(value.items, false));
      case AttributeKind::kType:
        return TypeText(module_, value.type, value.layout);
      case AttributeKind::kLiteral:
        return Literal(value);
      default: {
        const std::string_view text = module_.Text(value.text);
        return Format("{}'{}'", static_cast<int>(value.kind),
                      value.encoding != 0 ? module_.details->Unescape(text) : std::string(text));
      }
    }
  }

  void AddEntries(const std::string& owner, Range entries) {
    for (const std::string& item : Items(entries, false))
      lines.push_back(Format("{} {}", owner, item));
  }

  void AddOp(OpId id) {
    const Op& op = module_.ops[id];
    const std::string name = Format("op {} {}", id, Opcodes()[op.opcode].name);
    std::vector<ValueId> results(op.results.count);
    std::iota(results.begin(), results.end(), op.results.first);
    lines.push_back(Format("{} in {} reads {} calls {} makes {}", name, op.computation,
                           Listed(module_.Ids(op.operands)), Listed(module_.Ids(op.callees)),
                           Values(results)));
    AddEntries(name, op.attributes);
  }

  const Module& module_;
};

}  // namespace hlocheck::testing
