#include "access.h"

#include <algorithm>
#include <array>

namespace hlocheck::indexing {

using namespace sdk;

Access::Access(Op op) : op_(op) {
  for (const Value operand : op.operands()) {
    const Type type = operand.type();
    if (!type.is_static_array() || type.element_count() <= 0) return;
  }
  if (has_index_array()) {
    ListIndexedAxes();
    return;
  }
  const Ints sizes = op.operand(0).type().dims();
  const Ints window = writes() ? op.operand(1).type().dims() : op.type().dims();
  // Old HLO has all the starts in one vector.
  if (sizes.size() != window.size() || op.operands().size() != index_operand() + sizes.size() ||
      (!sizes.empty() && !op.operand(index_operand()).type().is_scalar())) {
    return;
  }
  for (size_t dim = 0; dim < sizes.size(); ++dim)
    axes_.push_back({dim, sizes[dim], window[dim], dim});
}

void Access::ListIndexedAxes() {
  const Ints sizes = op_.operand(0).type().dims();
  std::vector<int64_t> window(sizes.size(), 1);
  if (writes()) {
    const Type updates = op_.operand(index_operand() + 1).type();
    const Ints spanned = op_.ints("update_window_dims"_key);
    size_t next = 0;
    for (int64_t dim = 0; dim < std::ssize(sizes) && next < spanned.size(); ++dim) {
      if (std::ranges::count(op_.ints("inserted_window_dims"_key), dim) == 0 &&
          std::ranges::count(op_.ints("input_batching_dims"_key), dim) == 0) {
        window[dim] = updates.dim(spanned[next++]);
      }
    }
  } else {
    const Ints stated = op_.ints("slice_sizes"_key);
    window.assign(stated.begin(), stated.end());
  }
  const Ints map = op_.ints(writes() ? "scatter_dims_to_operand_dims"_key : "start_index_map"_key);
  for (size_t component = 0; component < map.size(); ++component) {
    const auto dim = static_cast<size_t>(map[component]);
    if (dim < sizes.size() && dim < window.size())
      axes_.push_back({dim, sizes[dim], window[dim], component});
  }
}

bool Access::writes() const { return op_.is("scatter"_op, "dynamic-update-slice"_op); }

bool Access::has_index_array() const { return op_.is("gather"_op, "scatter"_op); }

size_t Access::index_operand() const {
  return op_.is("scatter"_op) ? op_.operands().size() / 2 : writes() ? 2 : 1;
}

size_t Access::vector_dimension() const { return op_.integer("index_vector_dim"_key); }

size_t Access::components() const {
  const Ints dims = op_.operand(index_operand()).type().dims();
  return vector_dimension() < dims.size() ? dims[vector_dimension()] : 1;
}

size_t Access::component_stride() const {
  const Ints dims = op_.operand(index_operand()).type().dims();
  return SaturatingProduct(dims.subspan(std::min(vector_dimension() + 1, dims.size())));
}

Ints Access::batching_dimensions() const {
  return op_.ints(writes() ? "scatter_indices_batching_dims"_key
                           : "start_indices_batching_dims"_key);
}

// `vmap` makes a scatter of a `dynamic_update_slice`, and clamps its indices just before it.
bool Access::Drops(Node node) const {
  if (!op_.is("scatter"_op)) return false;
  const Node indices = node.input(index_operand());
  return !indices.is("clamp"_op) || indices.instance() != node.instance() ||
         !op_.ints("inserted_window_dims"_key).empty() || !op_.flag("unique_indices"_key);
}

Node Access::IndicesOf(Node node, const Axis& axis) const {
  if (!has_index_array()) return node.input(index_operand() + axis.component);
  Node indices = node.input(index_operand());
  if (writes() && !Drops(node)) indices = indices.input(1);
  if (indices.is("convert"_op) && indices.input(0).type() == indices.type())
    indices = indices.input(0);
  const bool is_stacked = indices.is("concatenate"_op) && indices.inputs().size() == components() &&
                          std::ranges::equal(indices.op().ints("dimensions"_key),
                                             std::array{static_cast<int64_t>(vector_dimension())});
  return is_stacked ? indices.input(axis.component) : indices;
}

Ints AffordElements(Node indices, Context& context) {
  struct Budget {
    int64_t elements_left = 1 << 21;
  };
  int64_t& left = context.state<Budget>().elements_left;
  const Ints elements = left > 0 ? indices.elements() : Ints();
  left -= std::ssize(elements);
  return elements;
}

Node BeforeCountingFromEnd(Node indices, const Axis& axis) {
  Node written;
  const auto is_counted_from_end = match::Op(
      "select"_op, match::Op("compare"_op, match::Any(written), match::Splat(0)),
      match::Op("add"_op, match::Same(written), match::Splat(static_cast<double>(axis.size))),
      match::Same(written));
  if (!is_counted_from_end(indices)) return {};
  const Node select = Underlying(indices);
  return Underlying(select.input(0)).op().string("direction"_key) == "LT" ? select.input(2)
                                                                          : Node();
}

}  // namespace hlocheck::indexing
