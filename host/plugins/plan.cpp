#include "host/plugins/plan.h"

#include <utility>

#include "host/plugins/abi_support.h"

namespace hlocheck {

hlocheck_string SettingStore::Keep(std::string_view text) {
  return ToAbi(strings_.emplace_back(text));
}

hlocheck_array SettingStore::Keep(std::vector<hlocheck_setting> items) {
  return ArrayOf(lists_.emplace_back(std::move(items)));
}

}  // namespace hlocheck
