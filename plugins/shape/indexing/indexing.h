// What gather and scatter share: an array of index vectors that picks windows of an operand.
#pragma once

#include "../frame/checked_op.h"
#include "../guards/dimension_list.h"

namespace shape {

// The numbers that StableHLO's specification gives to the shared constraints, for one of the two.
struct IndexingConstraints {
  const char* rank_sum;
  const char* vector_dim;
  const char* map_length;
  const char* map_range;
  const char* map_distinct;
  const char* window_order;
  const char* window_range;
  const char* dropped_distinct;
  const char* collapsed_order;
  const char* collapsed_range;
  const char* batching_order = nullptr;
  const char* batching_range = nullptr;
  const char* index_batching_distinct = nullptr;
  const char* index_batching_range = nullptr;
  const char* batching_length = nullptr;
  const char* batching_not_vector = nullptr;
  const char* batching_sizes = nullptr;
};

// The windowed array is gather's result, or scatter's updates. It has the window's dimensions at
// `window_dims`, and the batch dimensions, which are the indices' but for the vector's, elsewhere.
struct Indexing {
  size_t batch_rank() const { return indices.rank() - (has_vector_dim() ? 1 : 0); }
  size_t windowed_rank() const { return batch_rank() + window_dims.size(); }
  // Otherwise each index is a vector of one.
  bool has_vector_dim() const { return vector_dim < static_cast<int64_t>(indices.rank()); }

  // Calls `on_window(windowed_dim, operand_dim)` or `on_batch(windowed_dim, indices_dim)` for each
  // dimension of the windowed array, while they return true. Needs RequireIndexing to have passed.
  template <class OnWindow, class OnBatch>
  bool ForEachWindowedDim(OnWindow on_window, OnBatch on_batch) const {
    const DimSet is_window = SetOf(window_dims);
    const DimSet is_dropped = SetOf(collapsed_dims, batching_dims);
    size_t operand_dim = 0;
    int64_t indices_dim = 0;
    for (size_t dim = 0; dim < windowed_rank(); ++dim) {
      while (is_dropped[operand_dim]) ++operand_dim;
      if (indices_dim == vector_dim) ++indices_dim;
      if (!(is_window[dim] ? on_window(dim, operand_dim++) : on_batch(dim, indices_dim++))) {
        return false;
      }
    }
    return true;
  }

  Operand indices;
  int64_t vector_dim;
  IntList index_map;  // The operand dimension that each part of an index vector is for.
  IntList window_dims;
  IntList collapsed_dims;       // Of the operand: the window has no dimension for them.
  IntList batching_dims;        // Of the operand: the same, and they pair with the next.
  IntList index_batching_dims;  // Of the indices.
  std::string_view windowed_noun;
  const IndexingConstraints& constraints;
};

bool RequireIndexing(const CheckedOp& op, const Indexing& indexing, const Operand& operand);

}  // namespace shape
