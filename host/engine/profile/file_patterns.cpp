#include "host/engine/profile/file_patterns.h"

#include <fnmatch.h>

#include <algorithm>

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

// Where the first `{` with a comma of its own is, then those commas, then its `}`. Else empty.
std::vector<size_t> FindAlternatives(const std::string& pattern) {
  std::vector<std::vector<size_t>> open;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '\\') ++i;
    if (c == '{') open.emplace_back();
    if (open.empty() || (c != '{' && c != ',' && c != '}')) continue;
    open.back().push_back(i);
    if (c == '}' && open.back().size() > 2) return open.back();
    if (c == '}') open.pop_back();
  }
  return {};
}

// fnmatch on each part of the path, where a part `**` stands for any number of them. A pattern that
// names a folder takes all that is in it, but `folder/*` stays within that one, as in a shell.
bool MatchesParts(const fs::path& pattern, const fs::path& path) {
  const std::vector<fs::path> parts(path.begin(), path.end());
  std::vector<bool> reached(parts.size() + 1);  // How many parts the pattern so far can take up.
  reached[0] = true;
  for (const fs::path& piece : pattern) {
    std::vector<bool> next(reached.size());
    for (size_t i = 0; i < next.size(); ++i) {
      next[i] = piece == "**" ? reached[i] || (i > 0 && next[i - 1])
                              : i > 0 && reached[i - 1] &&
                                    fnmatch(piece.c_str(), parts[i - 1].c_str(), 0) == 0;
    }
    reached = std::move(next);
  }
  return reached.back() || (pattern.filename() != "*" &&
                            std::find(reached.begin(), reached.end(), true) != reached.end());
}

bool MatchesFile(std::string pattern, const fs::path& folder, const fs::path& path) {
  const fs::path relative = folder.empty() ? path : path.lexically_relative(folder);
  if (pattern == "." || pattern == "./") pattern = "./**";
  if (pattern.find('/') >= pattern.size() - 1) pattern.insert(0, "**/");
  if (pattern.ends_with('/')) pattern += "**/?*";
  const fs::path plain = fs::path(pattern).lexically_normal();
  return MatchesParts(plain.relative_path(), relative) ||
         (plain.is_absolute() && MatchesParts(plain, path));
}

}  // namespace

std::optional<std::vector<std::string>> ExpandBraces(const std::string& pattern) {
  constexpr size_t kMostPatterns = 1024;
  std::vector<std::string> expanded;
  for (std::vector<std::string> pending{pattern}; !pending.empty();) {
    if (expanded.size() + pending.size() > kMostPatterns) return {};
    const std::string next = std::move(pending.back());
    pending.pop_back();
    const std::vector<size_t> marks = FindAlternatives(next);
    if (marks.empty()) expanded.push_back(next);
    for (size_t i = 1; i < marks.size(); ++i) {
      pending.push_back(next.substr(0, marks.front()) +
                        next.substr(marks[i - 1] + 1, marks[i] - marks[i - 1] - 1) +
                        next.substr(marks.back() + 1));
    }
  }
  return expanded;
}

bool MatchesFiles(std::span<const std::string> patterns, const fs::path& folder,
                  const fs::path& path) {
  bool matches = false;
  for (const std::string& pattern : patterns) {
    const bool excludes = pattern.starts_with('!');
    if (MatchesFile(pattern.substr(excludes ? 1 : 0), folder, path)) matches = !excludes;
  }
  return matches;
}

}  // namespace hlocheck
