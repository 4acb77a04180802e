#include "core/rewrite/names.h"

#include <algorithm>
#include <cctype>

#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck {

Span NameGroupOf(const Module& module, ValueId value) {
  const OpId op = module.values[value].op;
  if (op == kNone) return {value, value + 1};
  const Range results = module.ops[op].results;
  const auto names = std::span(module.value_names).subspan(results.first, results.count);
  const uint32_t begin = module.value_names[value].begin;
  const auto id = [&](auto at) { return results.first + static_cast<Id>(at - names.begin()); };
  return {id(std::ranges::lower_bound(names, begin, {}, &Span::begin)),
          id(std::ranges::upper_bound(names, begin, {}, &Span::begin))};
}

Span NameWithSigil(const Module& module, ValueId value) {
  const Span name = module.value_names[value];
  const bool has_sigil = module.input.bytes().substr(0, name.begin).ends_with('%');
  return {name.begin - (has_sigil ? 1 : 0), name.end};
}

std::string_view NameOrOpcode(const Module& module, OpId op) {
  return module.OpName(op).empty() ? module.OpSpelling(op) : module.OpName(op);
}

std::string NamePool::Make(std::string_view stem) {
  if (number_ == 0) {
    // No other name can be one of ours, and a large module has many.
    const auto take = [&](Span span) {
      const std::string_view name = module_.Text(span);
      const size_t end = name.find_last_not_of("0123456789");
      if (end != std::string_view::npos && name[end] == '_') taken_.insert(name);
    };
    for (const Span name : module_.value_names) take(name);
    for (const ComputationSource& source : module_.computation_sources) take(source.name);
  }
  std::string word(stem);
  std::ranges::replace_if(
      word, [](unsigned char letter) { return letter > '~' || std::isalnum(letter) == 0; }, '_');
  if (word.empty() || std::isalpha(word.front()) == 0) word.insert(0, "x");
  while (true) {
    std::string name = Format("{}_{}", word, ++number_);
    if (!taken_.contains(name)) return name;
  }
}

std::string NamePool::MakeFor(Id opcode) { return Make(Opcodes()[opcode].name); }

}  // namespace hlocheck
