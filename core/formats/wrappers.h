// Files that hold modules among other things.
#pragma once

#include <string_view>
#include <vector>

namespace hlocheck {

// What `jax.export.Exported.serialize` gives. The start of a file is enough.
bool IsJaxExport(std::string_view bytes);
// Its bytecode, and then that of each derivative that was saved with it. Throws Refusal.
std::vector<std::string_view> ModulesOfJaxExport(std::string_view bytes);

// XProf's `.xplane.pb`. The start of a file is enough.
bool IsXprofTrace(std::string_view bytes);
// The proto of each module that was compiled in the profiled run. Throws Refusal.
std::vector<std::string_view> ModulesOfXprofTrace(std::string_view bytes);

}  // namespace hlocheck
