// Tells from the names of a module's dumps which pass made each differ from the one before.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/engine/dump_name.h"

namespace hlocheck {

struct Cause {
  std::string pass;  // Empty if the names cannot tell.
  std::string text;  // Goes after "appears" or "gone": "after pass `dce`", "between A and B".
};

class Timeline {
 public:
  // In the order of the compilation. Their paths must outlive this.
  explicit Timeline(std::vector<DumpName> dumps);

  Cause CauseOf(size_t dump) const;

 private:
  bool HasNoGap(size_t first, size_t last) const;
  bool IsOnlySuspect(size_t dump) const;
  std::string_view EnclosingPass(size_t dump) const;

  std::vector<DumpName> dumps_;
  bool shows_every_change_;
};

}  // namespace hlocheck
