// Finds the slips in a plugin that do not keep it from loading.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "host/engine/plugins/loader.h"

namespace hlocheck {

// A line for each sure mistake, and for each doubtful one.
struct Slips {
  std::vector<std::string> faults;
  std::vector<std::string> doubts;
};

void VetDeclarations(const Plugin& plugin, PluginLoader& loader, Slips& slips);

// The opcodes, keys and element types in its code. Any name can be a key, so one that is not in the
// vocabulary is judged by `case_keys`, the other keys that the test cases have.
void VetWords(const Plugin& plugin, PluginLoader& loader, const std::set<std::string>& case_keys,
              Slips& slips);

}  // namespace hlocheck
