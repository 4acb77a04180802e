#include "host/engine/signature.h"

#include <algorithm>
#include <numeric>

#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr size_t kMostListed = 8;

template <class Items, class Spell>
std::string ShortList(const Items& items, std::string_view separator, Spell spell) {
  std::vector<std::string> texts;
  for (const auto& item : items) {
    texts.push_back(texts.size() < kMostListed ? spell(item) : "...");
    if (texts.size() > kMostListed) break;
  }
  return Join(texts, separator);
}

}  // namespace

std::string SignatureOf(const Module& module, OpId op) {
  const auto type_of = [&](ValueId value) {
    return TypeText(module, module.values[value].type, kNone, kMostListed);
  };
  const Op& record = module.ops[op];
  std::vector<ValueId> results(std::min<size_t>(record.results.count, kMostListed + 1));
  std::iota(results.begin(), results.end(), record.results.first);
  std::vector<std::string> parts;
  for (const Entry& entry : module.Entries(record.attributes)) {
    const Attribute& value = module.attributes[entry.value];
    if (value.kind != AttributeKind::kInts || value.items.count == 0 || entry.key >= key::kCount ||
        entry.key == key::kControlPredecessors) {
      continue;
    }
    const auto number = [](int64_t item) { return std::to_string(item); };
    parts.push_back(Format(" {}={{{}}}", module.KeyName(entry.key),
                           ShortList(module.Ints(value.items), ",", number)));
  }
  std::ranges::sort(parts);
  return Format("({}) -> {}{}", ShortList(module.Ids(record.operands), ", ", type_of),
                ShortList(results, ", ", type_of), Join(parts, ""));
}

}  // namespace hlocheck
