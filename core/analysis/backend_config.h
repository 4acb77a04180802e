// An op's back-end configuration, in one form whichever way it was written.
#pragma once

#include <hlocheck/abi/flow.h>

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

using Config = hlocheck_backend_config;

// The entry of a dictionary, which is ABSENT if there is none.
const Config& EntryOf(const Config& dictionary, std::string_view key);

// What it returns lasts as long as it does.
class BackendConfigs {
 public:
  explicit BackendConfigs(const Module& module) : module_(module) {}

  const Config& Of(OpId op);

 private:
  Config FromText(const std::string& text);
  template <class JsonValue>
  Config FromJson(const JsonValue& value, uint32_t depth);
  Config FromAttribute(const Module& module, AttributeId id, uint32_t depth);
  Config String(std::string_view text);
  Config Collection(uint32_t kind, std::vector<Config> items);

  const Module& module_;
  std::unordered_map<AttributeId, Config> read_;
  std::deque<std::string> strings_;
  std::deque<std::vector<Config>> lists_;
  size_t parts_left_ = module_.input.bytes().size() + 1024;  // Aliases could multiply them.
};

}  // namespace hlocheck
