// The values of new attributes, as far as both formats need the same of them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "core/rewrite/changes.h"

namespace hlocheck {

// An op's attributes, with those that an edit sets. The text holds some keys only together.
class EditedAttributes {
 public:
  // `old` are the op's entries.
  EditedAttributes(const Module& module, const NewAttributes& set, Range old)
      : module_(module), set_(set), old_(old) {}

  const Entry* OldEntry(std::string_view key) const;
  // What is set, or else the kind and any integers or unescaped word that the op has already.
  NewAttribute Present(std::string_view key) const;
  // For each dimension, its numbers under three keys. The third may be absent, for `last_default`.
  std::vector<std::array<int64_t, 3>> ByDimension(std::string_view what, std::array<KeyId, 3> keys,
                                                  int64_t last_default) const;

 private:
  const Module& module_;
  const NewAttributes& set_;
  Range old_;
};

// These are in MLIR's syntax, which HLO has too in the attributes of composites and FFI calls.
std::string MlirKey(std::string_view name);
std::string MlirArray(std::string_view element, const std::string& items);
// Of anything but a literal.
std::string MlirValueText(const NewAttribute& value);

// A dictionary of frontend attributes holds only strings, so any other item is given as its text.
NewAttribute WithStringItems(NewAttribute dictionary);

}  // namespace hlocheck
