// Loads a profile and plans a run with it.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/profile/toml_value.h"
#include "tests/fuzz/fuzzing.h"

namespace hlocheck {
namespace {

// Holds the fuzzed profile, and one for it to extend.
class ProfileFolder {
 public:
  ProfileFolder() {
    std::filesystem::create_directory(path_);
    Write("base.toml", "extends = 'strict'\n[[override]]\nfiles = ['*.txt']\nignore = ['shape']");
  }
  ~ProfileFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ProfileFolder(const ProfileFolder&) = delete;
  ProfileFolder& operator=(const ProfileFolder&) = delete;

  std::string Write(const char* name, std::string_view text) const {
    std::ofstream(path_ / name, std::ios::binary) << text;
    return path_ / name;
  }

 private:
  std::filesystem::path path_ = Format("{}/tests/fuzz/profiles.{}", HLOCHECK_BUILD_DIR, getpid());
};

bool NamesAnotherFolder(const TomlValue& base) {
  return base.string.find('/') != std::string::npos || base.string.starts_with("..") ||
         std::ranges::any_of(base.items, NamesAnotherFolder);
}

// Such a profile could have any file on the machine read.
bool ExtendsAnotherFolder(const TomlValue& profile) {
  return std::ranges::any_of(profile.items, [](const TomlValue& item) {
    return item.key == "extends" && NamesAnotherFolder(item);
  });
}

}  // namespace
}  // namespace hlocheck

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  static const ProfileFolder folder;
  const std::string_view text = FuzzedBytes(data, size);
  try {
    if (ExtendsAnotherFolder(ParseToml(text, "fuzzed"))) return 0;
    EngineOptions options = BundledOptions();
    options.profile.config = folder.Write("hlocheck.toml", text);
    Engine(options).PlanFor("dump/module.after_optimizations.txt");
  } catch (const Error&) {
    return 0;  // The one way in which a bad profile may end.
  }
  return 0;
}
