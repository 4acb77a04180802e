#include "core/rewrite/revision.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/ir/limits.h"
#include "core/support/error.h"

namespace hlocheck {
namespace {

std::vector<SharedRun> RunsBetween(std::span<const Splice> splices, size_t text_size) {
  std::vector<SharedRun> runs;
  size_t before = 0;
  size_t after = 0;
  for (const Splice& splice : splices) {
    const size_t size = splice.span.begin - before;
    runs.push_back({before, after, size});
    before = splice.span.end;
    after += size + splice.text.size();
  }
  runs.push_back({before, after, text_size - before});
  return runs;
}

// What a text shares with a third, given what each shares with the one between them.
std::vector<SharedRun> ComposeRuns(std::span<const SharedRun> first,
                                   std::span<const SharedRun> second) {
  std::vector<SharedRun> runs;
  while (!first.empty() && !second.empty()) {
    const SharedRun& a = first.front();
    const SharedRun& b = second.front();
    const size_t begin = std::max(a.after, b.before);
    const size_t end = std::min(a.after + a.size, b.before + b.size);
    if (begin < end) {
      runs.push_back({a.before + (begin - a.after), b.after + (begin - b.before), end - begin});
    }
    std::span<const SharedRun>& finished = end == a.after + a.size ? first : second;
    finished = finished.subspan(1);
  }
  return runs;
}

// In this order, no run is written over before it has moved.
void MoveRuns(char* bytes, std::span<const SharedRun> runs) {
  for (const SharedRun& run : runs) {
    if (run.after < run.before) std::memmove(bytes + run.after, bytes + run.before, run.size);
  }
  for (size_t i = runs.size(); i-- > 0;) {
    const SharedRun& run = runs[i];
    if (run.after > run.before) std::memmove(bytes + run.after, bytes + run.before, run.size);
  }
}

}  // namespace

Revision::Revision(Input original) : text_(std::move(original)), shared_{{0, 0, text().size()}} {}

void Revision::Apply(std::span<const Splice> splices) {
  const std::vector<SharedRun> runs = RunsBetween(splices, text().size());
  const size_t size = runs.back().after + runs.back().size;
  if (size > kMaxInputBytes) throw Error("it would grow to 2 GiB or more");
  KeepReplaced(splices);
  shared_ = ComposeRuns(shared_, runs);
  char* bytes = text_.Resize(std::max(size, text().size()));
  MoveRuns(bytes, runs);
  for (size_t i = 0; i < splices.size(); ++i) {
    std::ranges::copy(splices[i].text, bytes + runs[i].after + runs[i].size);
  }
  text_.Resize(size);
}

void Revision::KeepReplaced(std::span<const Splice> splices) {
  std::vector<SharedRun> replaced;
  for (const Splice& splice : splices) {
    const Span span = splice.span;
    if (!replaced.empty() && replaced.back().before + replaced.back().size == span.begin) {
      replaced.back().size += span.size();
    } else {
      replaced.push_back({span.begin, span.begin, span.size()});
    }
  }
  for (const SharedRun& run : ComposeRuns(shared_, replaced)) {
    lost_.emplace(run.before, text().substr(run.after, run.size));
  }
}

std::vector<std::string_view> Revision::OriginalPieces() const {
  std::vector<std::string_view> pieces;
  auto lost = lost_.begin();
  const auto add_lost_before = [&](size_t end) {
    for (; lost != lost_.end() && lost->first < end; ++lost) pieces.emplace_back(lost->second);
  };
  for (const SharedRun& run : shared_) {
    add_lost_before(run.before);
    pieces.push_back(text().substr(run.after, run.size));
  }
  add_lost_before(SIZE_MAX);
  return pieces;
}

std::string Revision::Original(size_t most) const {
  std::string original;
  for (const std::string_view piece : OriginalPieces())
    original += piece.substr(0, most - original.size());
  return original;
}

bool Revision::IsOriginal(std::string_view other) const {
  for (const std::string_view piece : OriginalPieces()) {
    if (!other.starts_with(piece)) return false;
    other.remove_prefix(piece.size());
  }
  return other.empty();
}

}  // namespace hlocheck
