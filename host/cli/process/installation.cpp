#include "host/cli/process/installation.h"

#include <filesystem>

namespace hlocheck {
namespace {

// meson.build gives the build folder, an installation and a wheel this one layout.
std::string UnderPrefix(const char* folder) {
  return std::filesystem::path(ProgramPath()).parent_path().parent_path() / folder;
}

}  // namespace

std::string ProgramPath() { return std::filesystem::read_symlink("/proc/self/exe"); }
std::string BundledPluginFolder() { return UnderPrefix("lib/hlocheck/plugins"); }
std::string IncludeFolder() { return UnderPrefix("include"); }

}  // namespace hlocheck
