#include "host/check/inputs.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <tuple>
#include <utility>

#include "core/file/recognize.h"
#include "core/ir/input.h"
#include "core/ir/locate.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/dumps/dump_name.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

bool EndsWithAny(std::string_view path, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view end) { return path.ends_with(end); });
}

bool IsFolder(const std::string& path) {
  std::error_code unreadable;
  return path != "-" && fs::is_directory(path, unreadable);
}

// In no order. Hidden folders such as `.git`, and links to folders, are not entered.
std::vector<std::string> FilesBelow(const std::string& folder) {
  std::vector<std::string> files;
  for (std::vector<fs::path> pending{folder}; !pending.empty();) {
    const fs::path next = std::move(pending.back());
    pending.pop_back();
    try {
      for (const fs::directory_entry& entry : fs::directory_iterator(next)) {
        if (std::error_code broken_link; entry.is_regular_file(broken_link)) {
          files.push_back(entry.path());
        } else if (!entry.is_symlink() && entry.is_directory() &&
                   !entry.path().filename().native().starts_with('.')) {
          pending.push_back(entry.path());
        }
      }
    } catch (const fs::filesystem_error& error) {
      throw Error(Format("cannot read `{}`: {}", next.native(), error.code().message()));
    }
  }
  return files;
}

void AddFolder(const std::string& folder, InputList& inputs) {
  struct Candidate {
    std::tuple<std::string_view, std::string_view, uint64_t, std::string_view> order;
    bool is_doubtful;
  };
  const std::vector<std::string> files = FilesBelow(folder);
  const ModuleNames names(files);
  std::vector<Candidate> candidates;
  for (const std::string_view path : files) {
    const std::string_view unpacked = path.substr(0, path.size() - (path.ends_with(".gz") ? 3 : 0));
    const bool is_certain = EndsWithAny(unpacked, {".hlo", ".mlir", ".mlirbc", ".hlo.pb"});
    if (!is_certain && !EndsWithAny(unpacked, {".txt", ".pb", ".stablehlo", ".bin"})) {
      ++inputs.skipped;
    } else if (const std::optional<DumpName> dump = ParseDumpName(path)) {
      // A dump that a crash cut short is a finding. Passes dump other things too, within a pass.
      candidates.push_back({{names.ModuleOf(*dump), dump->extension, dump->Rank(), path},
                            !is_certain && dump->kind == DumpName::Kind::kWithinPass});
    } else {
      candidates.push_back({{path, "", 0, path}, !is_certain});
    }
  }
  std::ranges::sort(candidates, {}, &Candidate::order);
  for (const Candidate& candidate : candidates) {
    inputs.files.push_back(
        {std::string(std::get<3>(candidate.order)), candidate.is_doubtful, true});
  }
}

}  // namespace

Shard ParseShard(const std::string& text) {
  const auto number = [](std::string_view digits) {
    uint32_t value = 0;
    return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : 0;
  };
  const std::vector<std::string_view> parts = Split(text, '/');
  const Shard shard{number(parts.front()), number(parts.back())};
  if (parts.size() != 2 || shard.number == 0 || shard.number > shard.count) {
    throw Error(Format("--shard takes K/N, with K from 1 to N, but is given `{}`", text));
  }
  return shard;
}

InputList ListInputs(std::span<const std::string> paths, Shard shard) {
  InputList all;
  for (const std::string& path : paths) {
    if (IsFolder(path)) {
      AddFolder(path, all);
    } else {
      all.files.push_back({path});
    }
  }
  // Asked of all the shards together, since any one of them may be left with nothing.
  const auto is_checked = [](const InputFile& file) {
    return !file.is_doubtful || MayHoldModule(file.path);
  };
  if (std::ranges::none_of(all.files, is_checked)) ThrowNoModule(paths);

  // Dealt in turn, so that the many dumps of one large module are spread evenly.
  InputList dealt{.skipped = (all.skipped + shard.count - shard.number) / shard.count};
  for (size_t i = shard.number - 1; i < all.files.size(); i += shard.count) {
    dealt.files.push_back(std::move(all.files[i]));
  }
  return dealt;
}

std::vector<std::string> FindInputs(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::vector<std::string> found{path};
    if (IsFolder(path)) {
      found = FilesBelow(path);
      std::erase_if(found, [](std::string_view file) {
        return !EndsWithAny(file, {".hlo", ".mlir"});
      });
      std::ranges::sort(found);
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  if (files.empty()) ThrowNoModule(paths);
  return files;
}

std::vector<std::string> ReadPathList(const std::string& list) {
  const Input input = Input::FromPath(list);
  const std::string_view text = input.bytes().substr(ByteOrderMarkSize(input.bytes()));
  const char separator = text.find('\0') != std::string_view::npos ? '\0' : '\n';
  std::vector<std::string> paths;
  for (std::string_view path : Split(text, separator)) {
    if (separator == '\n' && path.ends_with('\r')) path.remove_suffix(1);
    if (!path.empty()) paths.emplace_back(path == "-" ? "./-" : path);
  }
  return paths;
}

void ThrowNoModule(std::span<const std::string> paths) {
  throw Error(Format("no module found in `{}`", Join(paths, "`, `")));
}

}  // namespace hlocheck
