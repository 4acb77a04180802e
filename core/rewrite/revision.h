// A text through rounds of splices. It is edited in place, and keeps only what it has lost of the
// original, so a large file is in memory once. A diff then needs no search and takes linear time.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/input.h"
#include "core/rewrite/splices.h"

namespace hlocheck {

// Bytes that two versions of a text share.
struct SharedRun {
  size_t before;
  size_t after;
  size_t size;
};

class Revision {
 public:
  explicit Revision(Input original);

  // `splices` are of the present text, in order, and apart. Throws Error if it grows too large.
  void Apply(std::span<const Splice> splices);

  std::string_view text() const { return text_.bytes(); }
  // The text for a reader, until the next Apply.
  Input View() const { return text_.View(); }
  // They make up the original, and last until the next Apply.
  std::vector<std::string_view> OriginalPieces() const;
  // The original's first `most` bytes.
  std::string Original(size_t most) const;
  bool IsOriginal(std::string_view other) const;
  bool changed() const { return !IsOriginal(text()); }
  // In order.
  std::span<const SharedRun> shared() const { return shared_; }

 private:
  void KeepReplaced(std::span<const Splice> splices);

  Input text_;
  std::vector<SharedRun> shared_;
  std::map<size_t, std::string> lost_;  // By offset in the original.
};

}  // namespace hlocheck
