// Buffers: mutable memory, which custom calls make, update in place and turn back into arrays.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

inline const Rule kBuffer({
    .name = "buffer",
    .summary = "A buffer goes through custom calls that alias it, and is written once.",
    .explanation =
        "`Pin` or `CreateBuffer` makes one, and `Unpin` gives back an array. In between, "
        "each update takes the buffer and returns its next state. Tuples, loops and "
        "dynamic-update-slice may carry one, and no other op.",
    .example = "fresh = b(f32[4]) custom-call(), custom_call_target=\"CreateBuffer\"\n"
               "same = b(f32[4]) copy(fresh)",
});

// How many buffers each of a module's types holds. Get it from context.state().
class BufferCounts {
 public:
  explicit BufferCounts(const Context& context);

  bool is_empty() const { return is_empty_; }
  // It saturates.
  uint32_t In(Type type) const { return type ? by_type_[type.id()] : 0; }

 private:
  std::vector<uint32_t> by_type_;
  bool is_empty_ = true;
};

}  // namespace shape
