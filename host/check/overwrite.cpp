#include "host/check/overwrite.h"

#include <filesystem>
#include <string_view>

#include "core/file/recognize.h"
#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {

void RefuseToOverwrite(const std::string& output, std::span<const std::string> needed) {
  namespace fs = std::filesystem;
  const auto refuse = [](std::string_view path, std::string_view why) {
    throw Error(Format("--output would overwrite `{}`, which {}", path, why));
  };
  std::error_code unknown;
  const bool exists = fs::exists(output, unknown);
  if (output.empty() || output == "-" || (exists && !fs::is_regular_file(output, unknown))) return;

  const fs::path plain = fs::absolute(output).lexically_normal();
  for (const std::string& path : needed) {
    if (path.empty()) continue;
    if (exists ? fs::equivalent(output, path, unknown)
               : fs::absolute(path).lexically_normal() == plain) {
      refuse(path, "this run needs");
    }
  }
  if (exists && output.ends_with(".toml")) refuse(output, "may be a profile");
  if (exists && MayHoldModule(output)) refuse(output, "holds a module");
}

}  // namespace hlocheck
