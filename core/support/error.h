#pragma once

#include <stdexcept>

namespace hlocheck {

// hlocheck cannot do its job: exit status 2. A fault in a module is a finding, never an Error.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hlocheck
