// Scatter: combines a window of updates into its operands at each index.
#include "../guards/family.h"
#include "indexing.h"

namespace shape {
namespace {

constexpr IndexingConstraints kScatterConstraints{
    .rank_sum = "C2",
    .vector_dim = "C22",
    .map_length = "C19",
    .map_range = "C21",
    .map_distinct = "C20",
    .window_order = "C7",
    .window_range = "C8",
    .dropped_distinct = "C9",
    .collapsed_order = "C10",
    .collapsed_range = "C11",
    .batching_order = "C12",
    .batching_range = "C13",
    .index_batching_distinct = "C14",
    .index_batching_range = "C15",
    .batching_length = "C17",
    .batching_not_vector = "C16",
    .batching_sizes = "C18",
};

bool RequireUpdates(const CheckedOp& op, const Indexing& indexing, const Operand& input,
                    const Operand& updates) {
  if (!RequireRank(op, updates, indexing.windowed_rank())) {
    return op.fault().Help("updates have the {} of {}, and {} from `{}`",
                           Counted(indexing.window_dims.size(), "dimension"),
                           indexing.window_dims.described(), indexing.batch_rank(),
                           indexing.indices.name());
  }
  return indexing.windowed().ForEachDim(
      [&](size_t dim, size_t input_dim) -> bool {
        return !Exceeds(updates.size(dim), input.size(input_dim)) ||
               op.Fail(
                   kOperand, updates,
                   "window dimension {} of `{}` (`{}`) does not fit in dimension {} of `{}` (`{}`)",
                   dim, updates.name(), updates, input_dim, input.name(), input);
      },
      [&](size_t dim, size_t indices_dim) -> bool {
        return RequireSameSize(op, indexing.indices, indices_dim, updates, dim) ||
               op.fault().Help("there is one window of updates for each index");
      });
}

bool CheckScatter(const CheckedOp& op) {
  const size_t count = op.input_count() / 2;
  const Indexing indexing{
      .indices = op.input(count),
      .vector_dim = op.integer("index_vector_dim"_key),
      .index_map = op.list("scatter_dims_to_operand_dims"_key),
      .window_dims = op.list("update_window_dims"_key),
      .collapsed_dims = op.list("inserted_window_dims"_key),
      .batching_dims = op.list("input_batching_dims"_key),
      .index_batching_dims = op.list("scatter_indices_batching_dims"_key),
      .windowed_noun = op.is_hlo() ? "an array of updates" : "a tensor of updates",
      .constraints = kScatterConstraints,
  };
  if (op.is_stablehlo() && (!RequireArraysOfSameDims(op.Citing("C1"), count) ||
                            !RequireArraysOfSameDims(op.Citing("C3"), count, count + 1))) {
    return false;
  }
  for (size_t i = 0; i < count; ++i) {
    const Operand input = op.input(i);
    if (!RequireIndexing(op, indexing, input) ||
        !RequireUpdates(op.Citing("C4"), indexing, input, op.input(count + 1 + i))) {
      return false;
    }
  }
  return RequireReducer(
             op.Citing("C23"),
             {.count = count, .first_initial = 0, .first_input = count + 1, .pairing = "C6"}) &&
         op.Citing("C24", "C25").ProducesEach(count, [&](size_t i) {
           return Combined(op, op.input(i), 0, i);
         });
}

const OpCheck kScatter(kResult, {"scatter"}, Run<CheckScatter>);

}  // namespace
}  // namespace shape
