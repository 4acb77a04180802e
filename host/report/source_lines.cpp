#include "host/report/source_lines.h"

#include <algorithm>
#include <filesystem>

#include "core/support/error.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::optional<Input> ReadSource(const std::string& name, bool is_trusted) {
  namespace fs = std::filesystem;
  constexpr uintmax_t kLargest = 4 << 20;
  try {
    const fs::path path = fs::canonical(name);
    const fs::path relative = path.lexically_relative(fs::current_path());
    const bool is_within = std::none_of(relative.begin(), relative.end(), [](const fs::path& part) {
      return part.native().starts_with('.');
    });
    if (path.extension() != ".py" || !(is_within || is_trusted) || fs::file_size(path) > kLargest)
      return {};
    return Input::FromPath(path);
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

std::string_view SourceLines::Find(const Frame& frame) {
  constexpr size_t kLongestLine = 200;
  const auto [found, is_new] = files_.try_emplace(frame.file);
  std::optional<File>& file = found->second;
  if (auto input = is_new ? ReadSource(frame.file, is_trusted_) : std::nullopt)
    file = File{std::move(*input)};
  if (!file || frame.line < 1 || frame.line > file->lines.Find(file->input.bytes().size()).line)
    return {};
  return Trimmed(file->lines.Line(frame.line)).substr(0, kLongestLine);
}

}  // namespace hlocheck
