#pragma once

#include <string>

#include "core/ir/module.h"

namespace hlocheck {

// The op's string under `key`, unescaped; empty if it has none.
inline std::string StringAttribute(const Module& module, OpId op, KeyId key) {
  const Attribute* found = module.FindAttribute(module.ops[op].attributes, key);
  if (found == nullptr || found->kind != AttributeKind::kString) return {};
  const std::string_view text = module.Text(found->text);
  return found->encoding != 0 ? module.details->Unescape(text) : std::string(text);
}

}  // namespace hlocheck
