// Walks nested attributes by name. An absent one, or one of another kind, reads as empty.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ir/module.h"

namespace hlocheck {

class AttributeView {
 public:
  AttributeView(const Module& module, AttributeId id) : module_(&module), id_(id) {}
  static AttributeView Find(const Module& module, Range entries, std::string_view name) {
    for (const Entry& entry : module.Entries(entries)) {
      if (module.KeyName(entry.key) == name) return {module, entry.value};
    }
    return {module, kNone};
  }

  static AttributeView Find(const Module& module, Range entries, KeyId key) {
    const Entry* entry = module.FindEntry(entries, key);
    return {module, entry != nullptr ? entry->value : kNone};
  }

  AttributeId id() const { return id_; }
  explicit operator bool() const { return id_ != kNone; }
  bool is(AttributeKind kind) const { return id_ != kNone && record().kind == kind; }

  int64_t integer() const {
    return is(AttributeKind::kInt) || is(AttributeKind::kBool) ? record().integer : 0;
  }
  std::span<const int64_t> ints() const {
    return module_->Ints(is(AttributeKind::kInts) ? record().items : Range{});
  }
  std::string string() const {
    if (!is(AttributeKind::kString) && !is(AttributeKind::kSymbol)) return {};
    const std::string_view text = module_->Text(record().text);
    const bool is_escaped = is(AttributeKind::kString) && record().encoding != 0;
    return is_escaped ? module_->details->Unescape(text) : std::string(text);
  }

  std::string_view opaque_text() const {
    return is(AttributeKind::kOpaque) ? module_->Text(record().text) : "";
  }

  size_t size() const { return is(AttributeKind::kList) ? record().items.count : 0; }
  AttributeView item(size_t index) const {
    return {*module_, index < size() ? module_->Entries(record().items)[index].value : kNone};
  }
  AttributeView operator[](std::string_view name) const {
    return Find(*module_, is(AttributeKind::kDictionary) ? record().items : Range{}, name);
  }

 private:
  const Attribute& record() const { return module_->attributes[id_]; }

  const Module* module_;
  AttributeId id_;
};

}  // namespace hlocheck
