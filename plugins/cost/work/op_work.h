// What one run of one op costs, apart from the computations that it runs.
#pragma once

#include <optional>
#include <string_view>

#include "../common.h"

namespace hlocheck::cost {

struct Matmul {
  // "bf16", or "f8e4m3fn x f8e5m2" if the operands differ.
  std::string type_name() const;

  Element lhs;
  Element rhs;
  std::optional<double> flops;  // Absent if a size is not known.
};

// Of a dot, a convolution, or a library call that does their work.
std::optional<Matmul> MatmulOf(Op op);

struct Collective {
  std::string_view kind;  // HLO's opcode, without `-start`.
  std::optional<int64_t> bytes;
  std::optional<int64_t> group_size;
};

// Of an asynchronous pair, it is the start that counts.
std::optional<Collective> CollectiveOf(Op op);

// Floating-point work that is no matmul's. Absent if the op's work is not known.
std::optional<double> OtherFlopsOf(Op op);

// Absent if a dimension has no bound.
inline std::optional<double> ElementsOf(Type type) {
  if (!type.is_array() || type.element_count() == kUnbounded) return {};
  return static_cast<double>(type.element_count());
}

}  // namespace hlocheck::cost
