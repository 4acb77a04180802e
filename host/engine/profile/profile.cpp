#include "host/engine/profile/profile.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/ir/input.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/profile/bundled.h"
#include "host/engine/profile/file_patterns.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestExtendsChain = 64;

std::string ShortestPath(const fs::path& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  const fs::path relative = whole.lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? whole : relative;
}

std::optional<TomlValue> TakeKey(TomlValue& table, std::string_view key) {
  const auto found = std::ranges::find(table.items, key, &TomlValue::key);
  if (found == table.items.end()) return std::nullopt;
  TomlValue taken = std::move(*found);
  table.items.erase(found);
  return taken;
}

}  // namespace

bool Layer::AppliesTo(const fs::path& path) const {
  return files.empty() || MatchesFiles(files, folder, path);
}

void Profile::AddFile(const fs::path& path, std::string_view origin) {
  // Reading a pipe or a device might never end.
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) {
    const std::string cause = unreadable ? unreadable.message() : "it is not a regular file";
    throw Error(Format("{}: there is no profile file `{}`: {}", origin, path.string(), cause));
  }
  AddFileOrPipe(path, origin);
}

void Profile::AddFileOrPipe(const fs::path& path, std::string_view origin) {
  // Empty for a pipe, which only the user's own choice can name.
  std::error_code is_nameless;
  const std::string identity = fs::canonical(path, is_nameless);
  if (being_added_.contains(identity)) {
    throw Error(Format("{}: `{}` ends up extending itself", origin, path.string()));
  }
  if (being_added_.size() > kLongestExtendsChain) {
    throw Error(Format("{}: `extends` goes more than {} files deep", origin, kLongestExtendsChain));
  }
  if (!added_.insert(identity).second) return;

  if (log_) log_(Format("reading profile {}", path.string()));
  being_added_.insert(identity);
  files_.push_back(ShortestPath(path));
  const Input input = Input::FromPath(path);
  if (input.too_large()) throw Error(Format("{}: too large for a profile", path.string()));
  AddDocument(ParseToml(input.bytes(), path), fs::absolute(path).lexically_normal().parent_path(),
              false);
  being_added_.erase(identity);
}

void Profile::AddBundled(std::string_view name, std::string_view origin) {
  if (!added_.emplace(name).second) return;
  std::vector<std::string_view> names;
  for (const BundledProfile& bundled : BundledProfiles()) {
    if (bundled.name == name) {
      return AddDocument(ParseToml(bundled.text, Format("<{}>", name)), {}, name == "default");
    }
    names.push_back(bundled.name);
  }
  throw Error(
      Format("{}: there is no bundled profile `{}`{}", origin, name, Suggestion(name, names)));
}

void Profile::AddDocument(TomlValue document, const fs::path& folder, bool is_default) {
  if (!is_default) AddBundled("default", document.origin);
  if (const std::optional<TomlValue> bases = TakeKey(document, "extends")) {
    if (bases->kind == TomlValue::Kind::kList) {
      for (const TomlValue& base : bases->items) Extend(base, folder);
    } else {
      Extend(*bases, folder);
    }
  }
  std::optional<TomlValue> overrides = TakeKey(document, "override");
  AddLayer(std::move(document));
  if (!overrides) return;
  if (overrides->kind != TomlValue::Kind::kList) {
    overrides->Reject("write each override as `[[override]]`, with double brackets");
  }
  for (TomlValue& table : overrides->items) AddOverride(std::move(table), folder);
}

void Profile::Extend(const TomlValue& base, const fs::path& folder) {
  const std::string& name = base.Expect(TomlValue::Kind::kString, "extends").string;
  if (name.find_first_of("./") == std::string::npos) return AddBundled(name, base.origin);
  AddFile((folder / name).lexically_normal(), base.origin);
}

void Profile::AddOverride(TomlValue table, const fs::path& folder) {
  table.Expect(TomlValue::Kind::kTable, "override");
  const std::optional<TomlValue> files = TakeKey(table, "files");
  if (!files || files->ExpectStrings("files").empty()) {
    table.Reject("an override needs `files`, a list of patterns such as [\"**/*.mlir\"]");
  }
  Layer layer{std::move(table), {}, folder};
  for (const TomlValue& pattern : files->items) {
    const std::optional<std::vector<std::string>> expanded = ExpandBraces(pattern.string);
    if (!expanded) pattern.Reject("this pattern's braces stand for too many patterns");
    if (const size_t open = pattern.string.find('{');
        pattern.string.find("..", open) < pattern.string.find('}', open)) {
      pattern.Reject("braces take no range; write `[1-3]` or `{1,2,3}`");
    }
    layer.files.insert(layer.files.end(), expanded->begin(), expanded->end());
  }
  layers_.push_back(std::move(layer));
}

}  // namespace hlocheck
