#include "host/check/overwrite.h"

#include <filesystem>
#include <string_view>

#include "core/file/recognize.h"
#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {

namespace {

[[noreturn]] void RefuseOutput(std::string_view path, std::string_view why) {
  throw Error(Format("--output would overwrite `{}`, which {}", path, why));
}

// Gives whether it is a regular file that exists.
bool VetOutput(const std::string& output, std::span<const std::string> needed) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const bool exists = fs::exists(output, unknown);
  if (output.empty() || output == "-" || (exists && !fs::is_regular_file(output, unknown)))
    return false;

  const fs::path plain = fs::absolute(output).lexically_normal();
  for (const std::string& path : needed) {
    if (path.empty()) continue;
    if (exists ? fs::equivalent(output, path, unknown)
               : fs::absolute(path).lexically_normal() == plain) {
      RefuseOutput(path, "this run needs");
    }
  }
  if (exists && output.ends_with(".toml")) RefuseOutput(output, "may be a profile");
  return exists;
}

}  // namespace

void RefuseToOverwrite(const std::string& output, std::span<const std::string> needed) {
  if (VetOutput(output, needed) && MayHoldModule(output)) RefuseOutput(output, "holds a module");
}

void RefuseToOverwriteProfile(const std::string& output, const std::string& config) {
  VetOutput(output, {&config, 1});
}

}  // namespace hlocheck
