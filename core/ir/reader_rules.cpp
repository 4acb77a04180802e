#include "core/ir/reader_rules.h"

namespace hlocheck {

std::span<const Rule> ReaderRules() {
  static constexpr Rule kRules[] = {
#define RULE(enumerator, id, ...) {id, Severity::kError, __VA_ARGS__},
#define WARNING(enumerator, id, ...) {id, Severity::kWarning, __VA_ARGS__},
#include "core/ir/reader_rules.def"
#undef WARNING
#undef RULE
  };
  return kRules;
}

}  // namespace hlocheck
