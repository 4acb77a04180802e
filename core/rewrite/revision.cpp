#include "core/rewrite/revision.h"

#include <algorithm>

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

}  // namespace

void Revision::Apply(std::span<const Splice> splices) {
  shared_ = ComposeRuns(shared_, RunsBetween(splices, text_.size()));
  text_ = Spliced(text_, splices);
}

}  // namespace hlocheck
