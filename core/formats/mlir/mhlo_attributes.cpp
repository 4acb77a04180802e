#include "core/formats/mlir/mhlo_attributes.h"

#include "core/formats/mlir/literals.h"
#include "core/formats/mlir/vhlo_attributes.h"

namespace hlocheck::stablehlo {
namespace {

// `{handle = 1 : i64, type = 1 : i64}`
AttributeId ChannelFromDictionary(const Module& module, AttributeMaker& maker, AttributeId id) {
  const Entry* handle = module.FindEntry(module.attributes[id].items, maker.Key("handle"));
  const Entry* type = module.FindEntry(module.attributes[id].items, maker.Key("type"));
  const auto is_number = [&](const Entry* field) {
    return field != nullptr && maker.SubkindOf(field->value) == Subkind::kI64;
  };
  if (!is_number(handle) || !is_number(type)) return id;
  return maker.Record(Subkind::kChannelHandle, {handle->value, type->value});
}

AttributeId UpgradedMhlo(const Module& module, AttributeMaker& maker, Subkind wanted,
                         AttributeId id) {
  const Subkind subkind = maker.SubkindOf(id);
  if ((wanted == Subkind::kI64Array || wanted == Subkind::kBoolArray) && MayBeTable(module, id)) {
    return module.types[module.attributes[id].type].dims.count <= 1 ? AsArray(module, maker, id)
                                                                    : id;
  }
  if (wanted == Subkind::kChannelHandle && subkind == Subkind::kDictionary) {
    return ChannelFromDictionary(module, maker, id);
  }
  if (subkind != Subkind::kString || !IsEnumeration(wanted)) return id;
  const std::string word(module.Text(module.attributes[id].text));
  const AttributeId named = maker.Enumerator(wanted, word);
  return named != kNone ? named : id;
}

}  // namespace

void UpgradeMhloAttributes(const Module& module, AttributeMaker& maker, const OpInfo& op,
                           std::vector<Entry>& entries) {
  for (Entry& entry : entries) {
    const AttributeInfo* info = FindAttributeOf(op, module.KeyName(entry.key));
    if (info == nullptr || entry.value == kNone) continue;
    if (info->translation != Translation::kEach || maker.SubkindOf(entry.value) != Subkind::kList) {
      entry.value = UpgradedMhlo(module, maker, info->subkind, entry.value);
      continue;
    }
    const std::span<const Entry> written = module.Entries(module.attributes[entry.value].items);
    std::vector<Entry> items(written.begin(), written.end());
    for (Entry& item : items) item.value = UpgradedMhlo(module, maker, info->subkind, item.value);
    entry.value = maker.List(items, entry.span);
  }
}

}  // namespace hlocheck::stablehlo
