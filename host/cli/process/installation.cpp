#include "host/cli/process/installation.h"

#include <filesystem>

namespace hlocheck {
namespace {

// meson.build gives the build folder, an installation and a wheel this one layout.
std::string UnderPrefix(const char* folder) {
  return std::filesystem::path(TheInstallation().program).parent_path().parent_path() / folder;
}

}  // namespace

Installation& TheInstallation() {
  static Installation installation;
  return installation;
}
std::string BundledPluginFolder() { return UnderPrefix("lib/hlocheck/plugins"); }
std::string IncludeFolder() { return UnderPrefix("include"); }

}  // namespace hlocheck
