#include "core/formats/split.h"

#include <tsl/robin_set.h>

#include "core/formats/mlir/text/scanner.h"
#include "core/ir/locate.h"

namespace hlocheck {
namespace {

bool IsMarkerLine(std::string_view line) {
  if (!line.starts_with(kSplitMarker)) return false;
  line.remove_prefix(kSplitMarker.size());
  // MLIR heads each module that it prints between passes with `// -----// IR Dump`.
  return line.starts_with("//") || line.find_first_not_of(" \t\r") == std::string_view::npos;
}

// Fed each line in turn, it says whether a new module starts there.
class ModuleStarts {
 public:
  ModuleStarts(std::string_view text, Dialect dialect) : text_(text), dialect_(dialect) {}

  bool IsAt(uint32_t offset, std::string_view line) {
    if (IsMarkerLine(line)) return has_code_ && Restart();
    // Only a module's own lines, and its aliases, start in the first column.
    const size_t indent = line.find_first_not_of(" \t\r");
    if (indent == std::string_view::npos || line.substr(indent).starts_with("//")) return false;
    const bool starts = dialect_ == Dialect::kHlo
                            ? has_code_ && line.substr(indent).starts_with("HloModule ")
                            : indent == 0 && StartsMlirModule(offset);
    if (starts) Restart();
    if (starts && dialect_ != Dialect::kHlo) StartsMlirModule(offset);
    has_code_ = true;
    return starts;
  }

 private:
  bool Restart() {
    has_code_ = has_module_ = is_open_ = false;
    aliases_ = {};
    return true;
  }

  // A module's aliases stand on both sides of it, so the next one's begin where a name comes again.
  bool StartsMlirModule(uint32_t offset) {
    stablehlo::Scanner in(text_, offset);
    const bool follows_module = has_module_ && !is_open_;
    if (in.Peek() == '}') is_open_ = false;
    if (stablehlo::AtModule(in)) {
      has_module_ = is_open_ = true;
      return follows_module;
    }
    const char sigil = in.Peek();
    if ((sigil != '#' && sigil != '!') || in.EatName(sigil).empty() || in.Peek() != '=')
      return false;
    return !aliases_.insert(in.Text(in.From(offset))).second && follows_module;
  }

  std::string_view text_;
  Dialect dialect_;
  bool has_code_ = false;
  bool has_module_ = false;
  bool is_open_ = false;
  tsl::robin_set<std::string_view> aliases_;
};

}  // namespace

std::vector<Span> SplitModules(std::string_view text, Dialect dialect) {
  const auto size = static_cast<uint32_t>(text.size());
  std::vector<Span> parts{{0, size}};
  ModuleStarts starts(text, dialect);
  for (uint32_t begin = ByteOrderMarkSize(text); begin < size;) {
    const auto end = static_cast<uint32_t>(std::min<size_t>(text.find('\n', begin), size));
    // Joining files leaves their byte-order marks in.
    const uint32_t first = begin + ByteOrderMarkSize(text.substr(begin));
    if (starts.IsAt(first, text.substr(first, end - first))) {
      parts.back().end = begin;
      parts.push_back({begin, size});
    }
    begin = end + 1;
  }
  if (parts.size() > 1 && stablehlo::Scanner(text, parts.back().begin).AtEnd()) {
    parts.pop_back();
    parts.back().end = size;
  }
  return parts;
}

}  // namespace hlocheck
