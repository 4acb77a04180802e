#include "core/formats/mlir/symbols.h"

#include <cctype>

#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

// Calls `visit` with each `@name` and each string in `text`, with its escapes as written.
template <class Visitor>
void ForEachName(std::string_view text, Visitor visit) {
  const auto is_in_name = [](char c) {
    return std::isalnum(static_cast<uint8_t>(c)) != 0 || c == '_' || c == '$' || c == '.';
  };
  for (size_t at = text.find_first_of("@\""); at != std::string_view::npos;) {
    const bool is_quoted = text[at] == '"';
    size_t end = at + 1;
    while (end < text.size() && (is_quoted ? text[end] != '"' : is_in_name(text[end]))) {
      end += text[end] == '\\' ? 2 : 1;
    }
    visit(text.substr(at + 1, end - at - 1));
    at = text.find_first_of("@\"", is_quoted ? end + 1 : end);
  }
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
  if (!builder_.MaySuggest(module_.computations.size())) return;
  // What is no function of this module has an empty name, which is never suggested.
  std::vector<std::string_view> functions(module_.computations.size());
  for (ComputationId id = 0; id < functions.size(); ++id) {
    if (module_.computations[id].parent == call.scope && module_.computations[id].owner == kNone) {
      functions[id] = module_.Text(module_.computation_sources[id].name);
    }
  }
  builder_.Suggest(finding, name_, functions, "@");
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

// Only its dialect knows what an opaque thing means, and some name a function by a plain string, as
// `vhlo.composite_v1` does.
std::vector<bool> Symbols::NamesInAttributes() {
  std::vector<bool> is_named(names_.size());
  const auto mark = [&](std::string_view name, bool has_escapes) {
    name_ = has_escapes ? module_.details->Unescape(name) : name;
    if (const auto found = names_.find(name_); found != names_.end())
      is_named[found->second] = true;
  };
  std::vector<bool> is_seen(module_.attributes.size());
  // A callee that is written in its call belongs to nothing else, and goes when the call does.
  // Bytecode shares equal attributes and cannot tell, but is never rewritten.
  for (const Call& call : calls_) {
    const Span name = module_.attributes[call.callee.symbol].text;
    if (!module_.is_text ||
        (name.begin >= call.callee.span.begin && name.end <= call.callee.span.end)) {
      is_seen[call.callee.symbol] = true;
    }
  }
  const auto read = [&](const Attribute& attribute) {
    const std::string_view text = module_.Text(attribute.text);
    if (attribute.kind != AttributeKind::kOpaque) return mark(text, attribute.encoding != 0);
    ForEachName(text, [&](std::string_view name) { mark(name, module_.is_text); });
  };
  const auto search = [&](AttributeId id, AttributeKind name_kind) __attribute__((always_inline)) {
    const AttributeKind kind = module_.attributes[id].kind;
    if ((kind != AttributeKind::kOpaque && kind != name_kind) || is_seen[id]) return;
    is_seen[id] = true;
    read(module_.attributes[id]);
  };
  for (const Entry& entry : module_.entries) search(entry.value, AttributeKind::kSymbol);
  for (const Type& type : module_.types) {
    if (type.details != kNone) search(type.details, AttributeKind::kSymbol);
  }
  for (const Op& op : module_.ops) {
    if (op.opcode != opcode::kOpaque) continue;
    for (const Entry& entry : module_.Entries(op.attributes)) {
      search(entry.value, AttributeKind::kString);
    }
  }
  return is_named;
}

void Symbols::MarkReferenced() {
  const std::vector<bool> is_named = NamesInAttributes();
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
