// The host's own rules, `syntax.*` and `limit.*`.
#pragma once

#include <span>

#include "core/ir/finding.h"

namespace hlocheck {

enum class ReaderRule {
#define RULE(enumerator, ...) enumerator,
#include "core/ir/reader_rules.def"
#undef RULE
};

// Indexed by ReaderRule.
std::span<const Rule> ReaderRules();

}  // namespace hlocheck
