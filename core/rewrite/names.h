// The names of values and computations in a module's text, old and new.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

#include "core/ir/module.h"

namespace hlocheck {

// The results that share a name with `value`, as those of MLIR's `%x:2` do.
Span NameGroupOf(const Module& module, ValueId value);

// Where `value` is defined, with the `%` that HLO may leave out.
Span NameWithSigil(const Module& module, ValueId value);

// For a message: its name or, if it has none, its opcode.
std::string_view NameOrOpcode(const Module& module, OpId op);

// Makes names that both formats accept, and that nothing in the module has.
class NamePool {
 public:
  explicit NamePool(const Module& module) : module_(module) {}

  std::string Make(std::string_view stem);
  std::string MakeFor(Id opcode);

 private:
  const Module& module_;
  std::unordered_set<std::string_view> taken_;
  size_t number_ = 0;
};

}  // namespace hlocheck
