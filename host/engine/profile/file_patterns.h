// The patterns of an override's `files`, which mean what they do in `.gitignore` or a shell.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hlocheck {

// `a.hlo` and `a.mlir` for `a.{hlo,mlir}`. Nothing if there are very many.
std::optional<std::vector<std::string>> ExpandBraces(const std::string& pattern);

// The last pattern that matches decides. They are relative to `folder`; `path` is absolute.
bool MatchesFiles(std::span<const std::string> patterns, const std::filesystem::path& folder,
                  const std::filesystem::path& path);

}  // namespace hlocheck
