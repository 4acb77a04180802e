#include "host/cli/files/inputs.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <tuple>
#include <utility>

#include "core/formats/other_files.h"
#include "core/ir/input.h"
#include "core/ir/locate.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/log.h"
#include "host/engine/dump_name.h"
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

// Without the ending that a compressor gives it.
std::string_view UnpackedName(std::string_view path) {
  const bool is_packed =
      EndsWithAny(path, {".gz", ".zst", ".zstd", ".xz", ".bz2", ".lz4", ".zip", ".br"});
  return is_packed ? path.substr(0, path.rfind('.')) : path;
}

// Such as `a.hlo.7z`, which may hold one.
bool HasModuleInName(std::string_view path) {
  const std::string_view name = FileName(path);
  return (name.find(".hlo.") != std::string_view::npos ||
          name.find(".mlir.") != std::string_view::npos) &&
         EndsWithAny(name, {".7z", ".lzma", ".lz", ".Z", ".rar", ".tar", ".tar.gz", ".tgz", ".sz"});
}

bool MayBeNamedAsModule(std::string_view path) {
  return EndsWithAny(UnpackedName(path), {".txt", ".pb", ".bin"});
}

// In no order. Hidden folders such as `.git` are not entered. A dangling link that is named as a
// module is listed, so that reading it fails.
std::vector<std::string> FilesBelow(const std::string& folder,
                                    std::vector<PassedOver>& passed_over) {
  std::vector<std::string> files;
  for (std::vector<fs::path> pending{folder}; !pending.empty();) {
    const fs::path next = std::move(pending.back());
    pending.pop_back();
    try {
      for (const fs::directory_entry& entry : fs::directory_iterator(next)) {
        std::error_code broken_link;
        const fs::file_status target = entry.status(broken_link);
        const std::string& path = entry.path();
        const bool is_hidden = FileName(path).starts_with('.');
        if (fs::is_regular_file(target) || (broken_link && !is_hidden && IsNamedAsModule(path))) {
          files.push_back(path);
        } else if (is_hidden) {
          continue;
        } else if (broken_link) {
          passed_over.push_back({path, "it is a link to nothing"});
        } else if (fs::is_directory(target) && !entry.is_symlink()) {
          pending.push_back(entry.path());
        } else if (fs::is_directory(target)) {
          passed_over.push_back({path, "it is a link to a folder; name it to have it checked"});
        } else if (IsNamedAsModule(path)) {
          throw Error(Format("cannot read `{}`: it is a pipe, a socket or a device", path));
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
  const std::vector<std::string> files = FilesBelow(folder, inputs.passed_over);
  const ModuleNames names(files);
  std::vector<Candidate> candidates;
  for (const std::string_view path : files) {
    const bool is_certain = IsNamedAsModule(path);
    if (HasModuleInName(path)) {
      inputs.passed_over.push_back({std::string(path), "it is an archive; unpack it"});
    } else if (!is_certain && !MayBeNamedAsModule(path)) {
      ++inputs.skipped;
    } else if (!is_certain && UnpackedName(path) != path && !path.ends_with(".gz")) {
      inputs.passed_over.push_back({std::string(path), "it is compressed, and not with gzip"});
    } else if (const std::optional<DumpName> dump = ParseDumpName(path)) {
      candidates.push_back(
          {{names.ModuleOf(*dump), dump->extension, dump->Rank(), path}, !is_certain});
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

// A dump that a crash cut short is a finding. Passes dump other things too, within a pass.
bool IsNamedAsModule(std::string_view path) {
  const std::string_view unpacked = UnpackedName(path);
  if (EndsWithAny(unpacked, {".hlo", ".HLO", ".mlir", ".MLIR", ".mlirbc", ".stablehlo", ".hlo.pb"}))
    return true;
  const std::optional<DumpName> dump = ParseDumpName(unpacked);
  return dump && dump->kind != DumpName::Kind::kWithinPass;
}

Part ParsePart(const std::string& text) {
  const auto number = [](std::string_view digits) {
    uint32_t value = 0;
    return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : 0;
  };
  const std::vector<std::string_view> parts = Split(text, '/');
  const Part part{number(parts.front()), number(parts.back())};
  if (parts.size() != 2 || part.number == 0 || part.number > part.count) {
    throw Error(Format("--shard takes K/N, with K from 1 to N, but is given `{}`", text));
  }
  return part;
}

InputList ListInputs(std::span<const std::string> paths, Part part) {
  InputList all;
  for (const std::string& path : paths) {
    if (IsFolder(path)) {
      AddFolder(path, all);
    } else {
      all.files.push_back({path});
    }
  }
  std::ranges::sort(all.passed_over, {}, &PassedOver::path);
  for (const auto& [path, reason] : all.passed_over) {
    LogWarning(Format("`{}` is not checked: {}", path, reason));
  }
  // Asked of all the parts together, since any one of them may be left with nothing.
  const auto is_checked = [](const InputFile& file) {
    return !file.is_doubtful || MayHoldModule(file.path);
  };
  if (std::ranges::none_of(all.files, is_checked)) ThrowNoModule(paths);

  // Dealt in turn, so that the many dumps of one large module are spread evenly.
  InputList dealt{.skipped = (all.skipped + part.count - part.number) / part.count,
                  .passed_over = std::move(all.passed_over)};
  for (size_t i = part.number - 1; i < all.files.size(); i += part.count) {
    dealt.files.push_back(std::move(all.files[i]));
  }
  return dealt;
}

std::vector<std::string> ListTextInputs(std::span<const std::string> paths) {
  std::vector<std::string> files;
  size_t others = 0;
  for (InputFile& file : ListInputs(paths).files) {
    if (file.is_doubtful && !MayHoldModule(file.path)) continue;
    if (file.is_from_folder && !EndsWithAny(file.path, {".hlo", ".mlir", ".txt", ".stablehlo"})) {
      ++others;
    } else {
      files.push_back(std::move(file.path));
    }
  }
  if (others == 0) return files;
  const std::string unedited =
      Format("{} binary or compressed, and only text can be edited",
             others == 1 ? "1 module is" : Format("{} modules are", others));
  if (files.empty()) throw Error(unedited);
  LogWarning(unedited);
  return files;
}

std::vector<std::string> FindInputs(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::vector<std::string> found{path};
    if (IsFolder(path)) {
      std::vector<PassedOver> passed_over;
      found = FilesBelow(path, passed_over);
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
