#include "host/engine/signature.h"

#include <algorithm>
#include <numeric>

#include "core/ir/attribute_view.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "host/support/hash.h"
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

// A compiler hands these out anew, or they say nothing of what the op does.
bool IsVolatile(const Module& module, KeyId key) {
  if (key >= key::kCount) return !module.KeyName(key).ends_with("sharding");
  return key == key::kControlPredecessors || key == key::kChannelId ||
         key == key::kParameterNumber || key == key::kBackendConfig ||
         key == key::kFrontendAttributes || key == key::kOrigin;
}

// Numbers and words, as far as `text` has room.
void AppendValue(const Module& module, AttributeId id, std::string& text) {
  constexpr size_t kLongest = 1 << 14;
  if (id == kNone || text.size() > kLongest) return;
  const AttributeView value(module, id);
  text += Format("{}({}", value.integer(), value.is(AttributeKind::kString) ? value.string() : "");
  for (const int64_t number : value.ints()) text += Format("{},", number);
  if (value.is(AttributeKind::kList) || value.is(AttributeKind::kDictionary)) {
    for (const Entry& entry : module.Entries(module.attributes[id].items))
      AppendValue(module, entry.value, text);
  }
  text += ')';
}

// Of all that the readable part leaves out. Empty if there is nothing.
std::string DigestOf(const Module& module, const Op& op) {
  constexpr size_t kMostMembers = 4096;
  uint64_t digest = 0;
  for (const Entry& entry : module.Entries(op.attributes)) {
    if (IsVolatile(module, entry.key)) continue;
    std::string text(module.KeyName(entry.key));
    AppendValue(module, entry.value, text);
    digest += StableHash(text);
  }
  std::vector<ValueId> values(op.results.count);
  std::iota(values.begin(), values.end(), op.results.first);
  values.insert(values.end(), module.Ids(op.operands).begin(), module.Ids(op.operands).end());
  for (size_t i = 0; i < std::min(values.size(), kMostMembers); ++i) {
    const TypeId type = module.values[values[i]].type;
    if (i < kMostListed && module.types[type].members.count <= kMostListed) continue;
    digest += StableHash(Format("{} {}", i, TypeText(module, type, kNone, kMostMembers)));
  }
  return digest != 0 ? Format(" #{:08x}", digest >> 32U) : "";
}

}  // namespace

std::string SignatureOf(const Module& module, OpId op) {
  const auto type_of = [&](ValueId value) {
    return TypeText(module, module.values[value].type, kNone, kMostListed);
  };
  const Op& record = module.ops[op];
  std::vector<ValueId> results(std::min<size_t>(record.results.count, kMostListed + 1));
  std::iota(results.begin(), results.end(), record.results.first);
  return Format("({}) -> {}{}", ShortList(module.Ids(record.operands), ", ", type_of),
                ShortList(results, ", ", type_of), DigestOf(module, record));
}

}  // namespace hlocheck
