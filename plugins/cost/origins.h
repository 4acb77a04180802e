// Where an op comes from, in the user's terms.
#pragma once

#include <string>
#include <unordered_map>

#include "common.h"

namespace hlocheck::cost {

enum class Grouping { kLine, kScope, kOp };

// "model.py:12", or empty.
std::string_view LineOf(Site site);

// As the file names it.
std::string OpNameOf(Op op);

class Origins {
 public:
  explicit Origins(Grouping grouping) : grouping_(grouping) {}

  // The name of its group. Without a line it is the scope, and without a scope the op.
  std::string GroupOf(Site site);
  // The framework's name stack, as in "jit(step)/layer/attention", or empty.
  std::string ScopeOf(Site site);

 private:
  std::string PathOf(Site site);
  const std::string& PrefixOf(Instance instance);

  Grouping grouping_;
  std::unordered_map<Id, std::string> prefixes_;  // By instance.
};

}  // namespace hlocheck::cost
