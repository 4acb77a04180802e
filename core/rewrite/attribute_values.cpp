#include "core/rewrite/attribute_values.h"

#include <algorithm>

#include "core/ir/vocabulary.h"
#include "core/rewrite/literal_text.h"
#include "core/rewrite/speller.h"
#include "core/support/format.h"

namespace hlocheck {

const Entry* EditedAttributes::OldEntry(std::string_view key) const {
  for (const Entry& entry : module_.Entries(old_)) {
    if (module_.KeyName(entry.key) == key) return &entry;
  }
  return nullptr;
}

NewAttribute EditedAttributes::Present(std::string_view key) const {
  if (const auto set = set_.find(key); set != set_.end()) return *set->second;
  NewAttribute kept{std::string(key)};
  if (const Entry* entry = OldEntry(key)) {
    const Attribute& value = module_.attributes[entry->value];
    kept.kind = static_cast<uint32_t>(value.kind);
    if (value.kind == AttributeKind::kInt) kept.ints = {value.integer};
    if (value.kind == AttributeKind::kString) kept.string = module_.Text(value.text);
    if (value.kind != AttributeKind::kInts) return kept;
    kept.ints.assign(module_.Ints(value.items).begin(), module_.Ints(value.items).end());
  }
  return kept;
}

std::vector<std::array<int64_t, 3>> EditedAttributes::ByDimension(std::string_view what,
                                                                  std::array<KeyId, 3> keys,
                                                                  int64_t last_default) const {
  const std::vector<int64_t> first = Present(Keys()[keys[0]].name).ints;
  const std::vector<int64_t> second = Present(Keys()[keys[1]].name).ints;
  std::vector<int64_t> third = Present(Keys()[keys[2]].name).ints;
  if (third.empty()) third.assign(first.size(), last_default);
  if (second.size() != first.size() || third.size() != first.size()) {
    throw Unspellable{Format("`{}` from lists of different lengths", what)};
  }
  std::vector<std::array<int64_t, 3>> rows(first.size());
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = {first[i], second[i], third[i]};
  return rows;
}

std::string MlirKey(std::string_view name) {
  const bool is_bare = std::ranges::all_of(name, [](char letter) {
    return letter == '.' || letter == '_' || (letter >= 'a' && letter <= 'z');
  });
  return is_bare && !name.empty() && name.front() != '.' ? std::string(name)
                                                         : QuotedText(name, Dialect::kStablehlo);
}

std::string MlirArray(std::string_view element, const std::string& items) {
  return Format("array<{}{}{}>", element, items.empty() ? "" : ": ", items);
}

std::string MlirValueText(const NewAttribute& value) {
  switch (value.kind) {
    case HLOCHECK_ATTRIBUTE_BOOL:
      return value.ints.front() != 0 ? "true" : "false";
    case HLOCHECK_ATTRIBUTE_INT:
      return Format("{} : i64", value.ints.front());
    case HLOCHECK_ATTRIBUTE_FLOAT:
      return Format("{} : f64", FloatText(Dialect::kStablehlo, value.reals.front(),
                                          Elements()[element::kF64].record));
    case HLOCHECK_ATTRIBUTE_STRING:
      return QuotedText(value.string, Dialect::kStablehlo);
    case HLOCHECK_ATTRIBUTE_INTS:
      return MlirArray("i64", JoinInts(value.ints, ", "));
    default:
      break;
  }
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const NewAttribute& item : value.items) {
    items.push_back(Format("{} = {}", MlirKey(item.key), MlirValueText(item)));
  }
  return Format("{{{}}}", CommaList(items));
}

NewAttribute WithStringItems(NewAttribute dictionary) {
  for (NewAttribute& item : dictionary.items) {
    if (item.kind == HLOCHECK_ATTRIBUTE_STRING) continue;
    std::string text = item.kind == HLOCHECK_ATTRIBUTE_INT     ? std::to_string(item.ints.front())
                       : item.kind == HLOCHECK_ATTRIBUTE_FLOAT ? RealText(item.reals.front())
                                                               : MlirValueText(item);
    item = {item.key, HLOCHECK_ATTRIBUTE_STRING, {}, {}, std::move(text)};
  }
  return dictionary;
}

}  // namespace hlocheck
