// One view of the four ops that take indices: gather, scatter, and dynamic slices and updates.
#pragma once

#include <hlocheck/sdk.h>

#include <vector>

namespace hlocheck::indexing {

// A dimension of the array in which an index says where a window starts.
struct Axis {
  int64_t last_start() const { return size - window; }

  size_t dimension;
  int64_t size;
  int64_t window;
  size_t component;  // Its place in a vector of indices.
};

class Access {
 public:
  explicit Access(sdk::Op op);

  bool writes() const;
  // Whether one array holds all the indices, as for a gather or a scatter.
  bool has_index_array() const;
  // None if an operand is empty, or its size is not known.
  const std::vector<Axis>& axes() const { return axes_; }

  // The node with the axis's indices. In an index array, those of other axes may be among them.
  sdk::Node IndicesOf(sdk::Node node, const Axis& axis) const;

  // Whether a write that does not fit is dropped. If not, it is moved inside, as a read is.
  bool Drops(sdk::Node node) const;

  // These are of an index array.
  size_t index_operand() const;
  size_t components() const;
  size_t vector_dimension() const;
  // How far apart a vector's components are, in row-major order.
  size_t component_stride() const;
  sdk::Ints batching_dimensions() const;

 private:
  void ListIndexedAxes();

  sdk::Op op_;
  std::vector<Axis> axes_;
};

// As Node::elements, but empty once the module has had its share: many ops can read one large
// array.
sdk::Ints AffordElements(sdk::Node indices, sdk::Context& context);

// The `i` of `select(i < 0, i + size, i)`, which JAX puts before each index. Else nothing.
sdk::Node BeforeCountingFromEnd(sdk::Node indices, const Axis& axis);

}  // namespace hlocheck::indexing
