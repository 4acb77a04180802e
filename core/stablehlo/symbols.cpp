#include "core/stablehlo/symbols.h"

#include <algorithm>
#include <cctype>

#include "core/support/format.h"
#include "core/support/nearest.h"

namespace hlocheck::stablehlo {
namespace {

// The name that `text`, which follows an `@`, starts with.
std::string_view LeadingName(std::string_view text) {
  if (text.starts_with('"')) return text.substr(1, text.find('"', 1) - 1);
  const auto ends_name = [](char c) {
    return std::isalnum(static_cast<uint8_t>(c)) == 0 && c != '_' && c != '$' && c != '.';
  };
  return text.substr(0, std::ranges::find_if(text, ends_name) - text.begin());
}

}  // namespace

Id Symbols::NameOf(AttributeId id) {
  const Attribute& attribute = module_.attributes[id];
  name_ = module_.Text(attribute.text);
  if (attribute.encoding != 0) name_ = module_.details->Unescape(name_);
  return names_.try_emplace(name_, static_cast<Id>(names_.size())).first->second;
}

void Symbols::Define(ComputationId scope, AttributeId name, Span where, ComputationId function) {
  const auto [found, is_new] =
      definitions_.try_emplace({scope, NameOf(name)}, Definition{scope, function, where});
  if (is_new) return;
  builder_.Report(ReaderRule::kRedefinition, where, Format("`@{}` is defined twice", name_))
      .notes.push_back({found->second.where, "first defined here"});
}

Id Symbols::AddCall(OpId op, ComputationId scope, const NamedCallee& callee) {
  calls_.push_back({op, scope, callee});
  return static_cast<Id>(calls_.size() - 1);
}

void Symbols::ReportUndefined(const Call& call, const Definition* other) {
  Finding& finding =
      builder_.Report(ReaderRule::kUndefinedComputation, call.callee.span,
                      other != nullptr ? Format("`@{}` is no function", name_)
                                       : Format("the module has no function `@{}`", name_));
  finding.op = call.op;
  finding.computation = module_.ops[call.op].computation;
  if (other != nullptr) return finding.notes.push_back({other->where, "defined here"});
  if (module_.computations.size() > comparisons_left_) return;
  comparisons_left_ -= module_.computations.size();
  std::vector<std::string_view> functions;
  for (ComputationId id = 0; id < module_.computations.size(); ++id) {
    if (module_.computations[id].parent == call.scope && module_.computations[id].owner == kNone) {
      functions.push_back(module_.Text(module_.computation_sources[id].name));
    }
  }
  if (const std::string_view nearest = Nearest(name_, functions); !nearest.empty()) {
    finding.help = Format("did you mean `@{}`?", nearest);
  }
}

ComputationId Symbols::Find(const Call& call) {
  const auto found = definitions_.find({call.scope, NameOf(call.callee.symbol)});
  const Definition* definition = found == definitions_.end() ? nullptr : &found->second;
  if (definition != nullptr && definition->function != kNone) return definition->function;
  if (call.callee.is_required) {
    module_.ops[call.op].flags |= HLOCHECK_OP_MALFORMED;
    if (!has_unread_name_) ReportUndefined(call, definition);
  }
  return kNone;
}

void Symbols::MarkReferenced() {
  std::vector<bool> is_named(names_.size());
  const auto mark = [&](std::string_view name) {
    const auto found = names_.find(name_.assign(name));
    if (found != names_.end()) is_named[found->second] = true;
  };
  std::vector<bool> is_seen(module_.attributes.size());
  for (const Entry& entry : module_.entries) {
    const Attribute& attribute = module_.attributes[entry.value];
    if (attribute.kind != AttributeKind::kSymbol && attribute.kind != AttributeKind::kOpaque)
      continue;
    if (is_seen[entry.value]) continue;
    is_seen[entry.value] = true;
    const std::string_view text = module_.Text(attribute.text);
    if (attribute.kind == AttributeKind::kSymbol) {
      mark(text);
      continue;
    }
    for (size_t at = text.find('@'); at != std::string_view::npos;) {
      const std::string_view name = LeadingName(text.substr(at + 1));
      mark(name);
      at = text.find('@', at + 1 + name.size());
    }
  }
  for (const auto& [scoped, definition] : definitions_) {
    if (is_named[scoped.second] && definition.function != kNone) {
      module_.computations[definition.function].flags |= HLOCHECK_COMPUTATION_REFERENCED;
    }
  }
}

void Symbols::Resolve() {
  for (size_t first = 0, next = 0; first < calls_.size(); first = next) {
    const OpId op = calls_[first].op;
    Range& callees = module_.ops[op].callees;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < callees.count; ++i) {
      const bool is_named = next < calls_.size() && calls_[next].op == op;
      const ComputationId callee = is_named ? Find(calls_[next++]) : module_.ids[callees.first + i];
      if (callee != kNone) module_.ids[callees.first + kept++] = callee;
    }
    callees.count = kept;
  }
  MarkReferenced();
}

}  // namespace hlocheck::stablehlo
