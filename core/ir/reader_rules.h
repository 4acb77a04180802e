// The host's own rules, `syntax.*` and `limit.*`.
#pragma once

#include <span>

#include "core/ir/finding.h"

namespace hlocheck {

enum class ReaderRule {
#define RULE(enumerator, ...) enumerator,
#define WARNING RULE
#include "core/ir/reader_rules.def"
#undef WARNING
#undef RULE
};

// Indexed by ReaderRule.
std::span<const Rule> ReaderRules();

inline const Rule* RuleOf(ReaderRule rule) { return &ReaderRules()[static_cast<size_t>(rule)]; }

}  // namespace hlocheck
