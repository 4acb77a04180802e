#include "host/engine/replaced.h"

#include <algorithm>
#include <map>
#include <utility>

namespace hlocheck {
namespace {

// A finding whose first note points at an op's declaration is about that op too: a use that
// disagrees with a wrong declaration is no second mistake.
void DropReplacedAtDeclarations(Session& session) {
  const Module& module = session.module;
  if (!module.is_text) return;
  std::map<std::pair<uint32_t, std::string_view>, Severity> by_offset;
  for (const Replacement& replaced : session.replaced) {
    const auto add = [&](Span span) {
      if (!span.empty()) by_offset.emplace(std::pair(span.begin, replaced.rule), replaced.severity);
    };
    add(module.op_sources[replaced.op].types);
    const Range results = module.ops[replaced.op].results;
    for (uint32_t i = 0; i < results.count; ++i) add(module.value_names[results.first + i]);
  }
  std::erase_if(session.findings, [&](const Finding& finding) {
    if (finding.notes.empty()) return false;
    const auto found = by_offset.find({finding.notes.front().span.begin, finding.rule->id});
    return found != by_offset.end() && found->second >= finding.severity;
  });
}

}  // namespace

void DropReplaced(Session& session) {
  const auto key_of = [](const Replacement& replaced) {
    return std::pair(replaced.op, replaced.rule);
  };
  // With the most severe first among equals, the first match decides.
  std::ranges::sort(session.replaced, [&](const Replacement& a, const Replacement& b) {
    return key_of(a) != key_of(b) ? key_of(a) < key_of(b) : a.severity > b.severity;
  });
  std::erase_if(session.findings, [&](const Finding& finding) {
    const std::pair wanted(finding.op, finding.rule->id);
    const auto found = std::ranges::lower_bound(session.replaced, wanted, {}, key_of);
    return found != session.replaced.end() && key_of(*found) == wanted &&
           found->severity >= finding.severity;
  });
  DropReplacedAtDeclarations(session);
}

}  // namespace hlocheck
