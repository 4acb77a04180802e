#include "host/check/inputs.h"

#include <algorithm>
#include <filesystem>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

void AddModulesBelow(const fs::path& folder, std::vector<std::string>& files) {
  const size_t first = files.size();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path extension = entry.path().extension();
    if ((extension == ".hlo" || extension == ".mlir") && entry.is_regular_file()) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(std::span(files).subspan(first));
}

}  // namespace

std::vector<std::string> FindInputs(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code unreadable; path != "-" && fs::is_directory(path, unreadable)) {
      AddModulesBelow(path, files);
    } else {
      files.push_back(path);
    }
  }
  if (files.empty()) throw Error(Format("no module found in `{}`", Join(paths, "`, `")));
  return files;
}

}  // namespace hlocheck
