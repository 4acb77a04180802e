// Makes edits by name, and applies them to a module's text.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "core/formats/format_table.h"
#include "core/formats/read.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/rewrite.h"

namespace hlocheck {

inline NewAttribute IntsNamed(std::string key, std::vector<int64_t> ints) {
  return {std::move(key), HLOCHECK_ATTRIBUTE_INTS, std::move(ints)};
}
inline NewAttribute IntNamed(std::string key, int64_t number) {
  return {std::move(key), HLOCHECK_ATTRIBUTE_INT, {number}};
}
inline NewAttribute StringNamed(std::string key, std::string text) {
  return {std::move(key), HLOCHECK_ATTRIBUTE_STRING, {}, {}, std::move(text)};
}
inline NewAttribute RealLiteral(std::vector<double> elements) {
  return {"literal", HLOCHECK_ATTRIBUTE_LITERAL, {}, std::move(elements)};
}
inline NewAttribute DictionaryNamed(std::string key, std::vector<NewAttribute> items) {
  return {.key = std::move(key), .kind = HLOCHECK_ATTRIBUTE_DICTIONARY, .items = std::move(items)};
}
inline NewType F32Array(std::vector<int64_t> dims) {
  return {.element = FindElement(Dialect::kHlo, "f32"), .dims = std::move(dims)};
}

class Editing {
 public:
  explicit Editing(std::string_view text) : module_(ReadModule(Input::FromBytes(text))) {
    REQUIRE(module_->findings.empty());
  }

  ValueId value(std::string_view name) const {
    ValueId id = 0;
    while (module_->Text(module_->value_names.at(id)) != name) ++id;
    return id;
  }
  ValueId inserted(uint32_t n = 0) const {
    return static_cast<ValueId>(module_->values.size() + n);
  }

  Edit On(EditKind kind, std::string_view name, uint32_t index = 0, ValueId operand = kNone) const {
    return {kind, module_->values[value(name)].op, index, operand};
  }
  Edit With(EditKind kind, std::string_view name, NewParts parts) const {
    Edit edit = On(kind, name);
    edit.parts = std::make_shared<NewParts>(std::move(parts));
    return edit;
  }
  Edit Erase(std::string_view name) const { return On(EditKind::kEraseOp, name); }
  Edit ReplaceUses(std::string_view name, ValueId by) const {
    return {EditKind::kReplaceUses, value(name), 0, by};
  }
  Edit Set(std::string_view name, std::vector<NewAttribute> attributes) const {
    return With(EditKind::kSetAttributes, name, {.attributes = std::move(attributes)});
  }

  // A composite is named `acme.op`.
  Edit Outline(const std::vector<std::string>& names, NewParts caller = {opcode::kCall}) const {
    for (const std::string& name : names)
      caller.outlined.push_back(module_->values[value(name)].op);
    if (caller.opcode == opcode::kComposite) {
      caller.attributes.push_back(StringNamed("composite_name", "acme.op"));
    }
    return {EditKind::kOutline, kNone, 0, kNone, std::make_shared<NewParts>(std::move(caller))};
  }

  // Each group of edits is one finding's. The result must be readable.
  std::string Apply(const std::vector<std::vector<Edit>>& groups) const {
    static constexpr Rule kRule{"test.rule", Severity::kNote};
    std::vector<Finding> findings(groups.size(), {&kRule});
    std::vector<const Finding*> pointers;
    for (size_t i = 0; i < groups.size(); ++i) {
      findings[i].edits = groups[i];
      pointers.push_back(&findings[i]);
    }
    std::string text =
        Spliced(module_->input.bytes(), Rewrite(*module_, SpellerOf(*module_), pointers).splices);
    CAPTURE(text);
    CHECK(ReadModule(Input::FromBytes(text))->findings.empty());
    return text;
  }

 private:
  std::unique_ptr<Module> module_;
};

}  // namespace hlocheck
