#include "core/rewrite/diff.h"

#include <algorithm>
#include <deque>
#include <vector>

#include "core/support/format.h"

namespace hlocheck {
namespace {

constexpr size_t kDiffContext = 3;

struct DiffLine {
  char mark;              // ' ', '-' or '+'.
  std::string_view text;  // With its line end, if it has one.
  size_t count = 1;       // It stands for more if they are common, and too far off to be shown.
};

std::string_view LineAt(std::string_view text, size_t at) {
  const size_t end = text.find('\n', at);
  return text.substr(at, end == std::string_view::npos ? end : end + 1 - at);
}

// Reads the original line by line, and copies only those that lie in several pieces.
class OriginalLines {
 public:
  explicit OriginalLines(const Revision& revision) : pieces_(revision.OriginalPieces()) {}

  // Empty at the end.
  std::string_view Next() {
    const std::string_view first = NextPart();
    if (first.empty() || first.ends_with('\n')) return first;
    std::string& line = joined_.emplace_back(first);
    for (std::string_view part; !line.ends_with('\n') && !(part = NextPart()).empty();)
      line += part;
    return line;
  }

 private:
  std::string_view NextPart() {
    while (next_ < pieces_.size() && pieces_[next_].empty()) ++next_;
    if (next_ == pieces_.size()) return {};
    const std::string_view part = LineAt(pieces_[next_], 0);
    pieces_[next_].remove_prefix(part.size());
    return part;
  }

  std::vector<std::string_view> pieces_;
  size_t next_ = 0;
  std::deque<std::string> joined_;
};

// Keeps a run of common lines short, so that a small diff of a large text takes little memory.
void FoldCommonLines(std::vector<DiffLine>& lines, size_t run_length) {
  if (run_length <= 2 * kDiffContext + 1) return;
  const auto folded = lines.end() - kDiffContext - 1;
  ++std::prev(folded)->count;
  lines.erase(folded);
}

// Every line of both texts. One is common if it lies in a shared run and is a whole line in both.
std::vector<DiffLine> MarkLines(const Revision& revision, OriginalLines& before) {
  const std::string_view after = revision.text();
  std::span<const SharedRun> runs = revision.shared();
  std::vector<DiffLine> lines;
  size_t written = 0;
  size_t run_length = 0;
  const auto add_up_to = [&](size_t end) {
    for (; written < end; written += lines.back().text.size()) {
      lines.push_back({'+', LineAt(after, written)});
      run_length = 0;
    }
  };
  std::string_view line;
  for (size_t at = 0; !(line = before.Next()).empty(); at += line.size()) {
    while (!runs.empty() && runs.front().before + runs.front().size < at + line.size()) {
      runs = runs.subspan(1);
    }
    const bool is_shared = !runs.empty() && runs.front().before <= at;
    const size_t now = is_shared ? runs.front().after + (at - runs.front().before) : 0;
    const bool is_common =
        is_shared && (now == 0 || after[now - 1] == '\n') && LineAt(after, now) == line;
    if (is_common) {
      add_up_to(now);
      written += line.size();
    }
    lines.push_back({is_common ? ' ' : '-', line});
    run_length = is_common ? run_length + 1 : 0;
    FoldCommonLines(lines, run_length);
  }
  add_up_to(after.size());
  return lines;
}

// Where the hunk that holds the changed line `first` ends.
size_t HunkEnd(std::span<const DiffLine> lines, size_t first) {
  size_t changes_end = first;
  for (size_t i = first; i < lines.size() && i <= changes_end + 2 * kDiffContext; ++i) {
    if (lines[i].mark != ' ') changes_end = i + 1;
  }
  return std::min(changes_end + kDiffContext, lines.size());
}

// Counts the lines of one of the two texts.
struct DiffSide {
  size_t Advance(std::span<const DiffLine> lines) {
    size_t count = 0;
    for (const DiffLine& line : lines) count += line.mark != other_mark ? line.count : 0;
    passed += count;
    return count;
  }
  std::string Range(std::span<const DiffLine> skipped, std::span<const DiffLine> hunk) {
    Advance(skipped);
    const size_t start = passed;
    const size_t count = Advance(hunk);
    return Format("{},{}", count == 0 ? start : start + 1, count);
  }

  char other_mark;
  size_t passed = 0;
};

}  // namespace

std::string UnifiedDiff(const Revision& revision, std::string_view path) {
  if (!revision.changed()) return "";
  // `patch` reads a name with a space in it only up to a tab.
  std::string diff = Format("--- {0}{1}\n+++ {0}{1}\n", path,
                            path.find(' ') == std::string_view::npos ? "" : "\t");
  OriginalLines original(revision);
  const std::vector<DiffLine> marked = MarkLines(revision, original);
  const std::span<const DiffLine> lines = marked;
  // A string that grows is in memory twice, and a removed line can be most of a file.
  constexpr size_t kMostAddedToLine = 64;
  size_t most = diff.size();
  for (const DiffLine& line : lines) most += line.text.size() + kMostAddedToLine;
  diff.reserve(most);
  DiffSide before{'+'};
  DiffSide after{'-'};
  size_t shown = 0;
  for (size_t i = 0; i < lines.size(); i = std::max(i + 1, shown)) {
    if (lines[i].mark == ' ') continue;
    const size_t begin = i - std::min(i - shown, kDiffContext);
    const auto skipped = lines.subspan(shown, begin - shown);
    shown = HunkEnd(lines, i);
    const auto hunk = lines.subspan(begin, shown - begin);
    diff += Format("@@ -{} +{} @@\n", before.Range(skipped, hunk), after.Range(skipped, hunk));
    for (const DiffLine& line : hunk) {
      diff.append(1, line.mark).append(line.text);
      if (!line.text.ends_with('\n')) diff += "\n\\ No newline at end of file\n";
    }
  }
  return diff;
}

}  // namespace hlocheck
