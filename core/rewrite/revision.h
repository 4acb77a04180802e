// A text through rounds of splices. It tracks what is left of the original, so that a diff needs
// no search and takes linear time.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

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
  explicit Revision(std::string_view original)
      : original_(original), text_(original), shared_{{0, 0, original.size()}} {}

  // `splices` are of the present text, in order, and apart.
  void Apply(std::span<const Splice> splices);

  const std::string& original() const { return original_; }
  const std::string& text() const { return text_; }
  bool changed() const { return text_ != original_; }
  // In order.
  std::span<const SharedRun> shared() const { return shared_; }

 private:
  std::string original_;
  std::string text_;
  std::vector<SharedRun> shared_;
};

}  // namespace hlocheck
