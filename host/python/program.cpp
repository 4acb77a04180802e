// The whole program as a function, through which `python -m hlocheck` hands it plugins in Python.
// It is private to the package.
#include "host/cli/program.h"

#include "host/engine/abi/support.h"

extern "C" [[gnu::visibility("default")]] int hlocheck_program(hlocheck_string path,
                                                               hlocheck_array words,
                                                               hlocheck_array plugins) {
  using namespace hlocheck;
  Installation installation{std::string(FromAbi(path))};
  for (const auto& plugin : CopyArray<hlocheck_embedded_plugin>(plugins)) {
    installation.plugins.push_back(
        {std::string(FromAbi(plugin.name)), plugin.entry, plugin.user_data});
  }
  std::vector<std::string> arguments;
  for (const auto& word : CopyArray<hlocheck_string>(words)) arguments.emplace_back(FromAbi(word));
  return RunProgram(std::move(installation), arguments);
}
