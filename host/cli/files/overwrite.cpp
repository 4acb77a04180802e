#include "host/cli/files/overwrite.h"

#include <sys/xattr.h>

#include <filesystem>
#include <string_view>

#include "core/formats/other_files.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/files/file_attributes.h"
#include "host/cli/files/inputs.h"
#include "host/cli/files/replace_file.h"
#include "host/support/hash.h"

namespace hlocheck {

namespace {

[[noreturn]] void RefuseOutput(std::string_view path, std::string_view why) {
  throw Error(Format("--output would overwrite `{}`, which {}", path, why));
}

// A module that was pasted badly does not start as one does.
bool IsKeptModule(const std::string& path) {
  std::error_code unknown;
  return MayHoldModule(path) ||
         (IsNamedAsModule(path) && std::filesystem::file_size(path, unknown) != 0);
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
  if (VetOutput(output, needed) && IsKeptModule(output)) RefuseOutput(output, "holds a module");
}

void RefuseToOverwriteProfile(const std::string& output, const std::string& config) {
  VetOutput(output, {&config, 1});
}

void WriteFixedCopy(const std::string& output, const std::string& input, const Revision& revision) {
  constexpr const char* kMadeFrom = "user.hlocheck.made-from";
  constexpr size_t kLongestFirstLine = size_t{1} << 20U;
  const std::string_view fixed = revision.text();
  std::error_code unknown;
  // Standard input has no name, so the module's first line stands for it.
  const auto first_line = [&] {
    const std::string start = revision.Original(kLongestFirstLine);
    return start.substr(0, start.find('\n'));
  };
  const std::string source =
      input == "-" ? first_line() : std::filesystem::canonical(input, unknown).native();
  const auto stamp = [&](std::string_view text) {
    return Format("{:016x} {:016x}", StableHash(source), StableHash(text));
  };
  if (std::filesystem::is_regular_file(output, unknown) && IsKeptModule(output)) {
    const Input present = Input::FromPath(output);
    if (present.bytes() != fixed && !revision.IsOriginal(present.bytes()) &&
        ReadFileAttribute(output, kMadeFrom) != stamp(present.bytes())) {
      RefuseOutput(output, "holds another module; remove it first");
    }
  }
  ReplaceFile(output, fixed);
  const std::string mark = stamp(fixed);
  setxattr(output.c_str(), kMadeFrom, mark.data(), mark.size(), 0);
}

}  // namespace hlocheck
