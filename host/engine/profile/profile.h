// Profile files, and the profiles that they extend.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "host/engine/log.h"
#include "host/engine/profile/toml_value.h"

namespace hlocheck {

// A table of settings: a profile's top level, one of its overrides, or a flag.
struct Layer {
  TomlValue settings;
  std::vector<std::string>
      files;  // An override's patterns. Other layers have none, and always apply.
  std::filesystem::path folder;  // What the patterns are relative to.

  // `path` is absolute.
  bool AppliesTo(const std::filesystem::path& path) const;
};

// Layers, from the weakest to the strongest. Each profile is added once, however often it is named.
class Profile {
 public:
  explicit Profile(DebugLog log) : log_(std::move(log)) {}

  // These throw Error. `origin` says who asked for it.
  void AddFile(const std::filesystem::path& path, std::string_view origin);
  void AddFileOrPipe(const std::filesystem::path& path, std::string_view origin);
  void AddBundled(std::string_view name, std::string_view origin);
  void AddLayer(TomlValue settings) { layers_.push_back({std::move(settings)}); }

  const std::vector<Layer>& layers() const { return layers_; }
  // Those that were read, as paths from the working folder if they are below it.
  const std::vector<std::string>& files() const { return files_; }

 private:
  void AddDocument(TomlValue document, const std::filesystem::path& folder, bool is_default);
  void Extend(const TomlValue& base, const std::filesystem::path& folder);
  void AddOverride(TomlValue table, const std::filesystem::path& folder);

  DebugLog log_;
  std::vector<Layer> layers_;
  std::vector<std::string> files_;
  std::set<std::string, std::less<>> added_;
  std::set<std::string> being_added_;
};

}  // namespace hlocheck
