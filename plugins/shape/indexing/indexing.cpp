#include "indexing.h"

#include "../guards/operands.h"

namespace shape {
namespace {

std::string VectorDimText(const CheckedOp& op, const Indexing& indexing) {
  return op.Spelled("index_vector_dim"_key, indexing.vector_dim);
}

bool RequireIndexVectors(const CheckedOp& op, const Indexing& indexing, const Operand& operand) {
  const Operand& indices = indexing.indices;
  const IndexingConstraints& cited = indexing.constraints;
  const IntList& map = indexing.index_map;
  if (indexing.vector_dim < 0 || indexing.vector_dim > static_cast<int64_t>(indices.rank())) {
    return op.Citing(cited.vector_dim)
        .Fail(kDimensionList, op.place("index_vector_dim"_key), "{} must be from 0 to {}, since {}",
              VectorDimText(op, indexing), indices.rank(), Axes(indices));
  }
  const int64_t length = indexing.has_vector_dim() ? indices.size(indexing.vector_dim) : 1;
  if (!SizesAgree(length, static_cast<int64_t>(map.size()))) {
    return op.Citing(cited.map_length)
        .Fail(kDimensionList, op.place(map.key),
              "{} names {}, but with {} each index in `{}` (`{}`) has {}", map.described(),
              Counted(map.size(), "dimension"), VectorDimText(op, indexing), indices.name(),
              indices, Counted(length, "part"));
  }
  return RequireInRange(op.Citing(cited.map_range), map, operand) &&
         RequireDistinct(op.Citing(cited.map_distinct), map);
}

bool RequireDroppedDims(const CheckedOp& op, const Indexing& indexing, const Operand& operand) {
  const IndexingConstraints& cited = indexing.constraints;
  return RequireInRange(op.Citing(cited.collapsed_range), indexing.collapsed_dims, operand) &&
         RequireInRange(op.Citing(cited.batching_range), indexing.batching_dims, operand) &&
         RequireDistinct(op.Citing(cited.dropped_distinct), indexing.collapsed_dims) &&
         RequireDistinct(op.Citing(cited.dropped_distinct), indexing.batching_dims) &&
         RequireAscending(op.Citing(cited.collapsed_order), indexing.collapsed_dims) &&
         RequireAscending(op.Citing(cited.batching_order), indexing.batching_dims);
}

bool RequireIndexBatchingDims(const CheckedOp& op, const Indexing& indexing) {
  const IndexingConstraints& cited = indexing.constraints;
  const IntList& dims = indexing.index_batching_dims;
  const Axes axes = indexing.has_vector_dim()
                        ? Axes(indexing.indices)
                        : Axes(indexing.indices.rank() + 1, "the array of index vectors");
  return RequireSameLength(op.Citing(cited.batching_length), indexing.batching_dims, dims) &&
         RequireInRange(op.Citing(cited.index_batching_range), dims, axes) &&
         RequireDistinct(op.Citing(cited.index_batching_distinct), dims);
}

// Only StableHLO's verifier looks at how the batching dimensions go with the rest.
bool RequireBatchingApart(const CheckedOp& op, const Indexing& indexing, const Operand& operand) {
  const IndexingConstraints& cited = indexing.constraints;
  const IntList& ours = indexing.batching_dims;
  const IntList& theirs = indexing.index_batching_dims;
  if (op.is_hlo() || ours.empty()) return true;
  if (!RequireDisjoint(op.Citing(cited.dropped_distinct), ours, indexing.collapsed_dims) ||
      !RequireDisjoint(op.Citing(cited.map_distinct), ours, indexing.index_map)) {
    return false;
  }
  for (size_t i = 0; i < ours.size(); ++i) {
    if (theirs[i] == indexing.vector_dim) {
      return op.Citing(cited.batching_not_vector)
          .Fail(kDimensionList, op.place(theirs), "{} names the dimension that {} takes",
                theirs.described(), VectorDimText(op, indexing));
    }
    if (!RequireSameSize(op.Citing(cited.batching_sizes), operand, ours[i], indexing.indices,
                         theirs[i])) {
      return op.fault().Help("{} and {} pair them", ours.described(), theirs.described());
    }
  }
  return true;
}

bool RequireWindowDims(const CheckedOp& op, const Indexing& indexing, const Operand& operand) {
  const IndexingConstraints& cited = indexing.constraints;
  const IntList& window = indexing.window_dims;
  const IntList& batching = indexing.batching_dims;
  const size_t covered = window.size() + indexing.collapsed_dims.size() + batching.size();
  if (covered != operand.rank()) {
    return op.Citing(cited.rank_sum)
        .Fail(kDimensionList, op.place(window.key), "{}{} and {} cover {}, but {}",
              window.described(), batching.empty() ? "" : ", " + batching.described(),
              indexing.collapsed_dims.described(), Counted(covered, "dimension"), Axes(operand));
  }
  return RequireInRange(op.Citing(cited.window_range), window,
                        {indexing.windowed_rank(), indexing.windowed_noun}) &&
         RequireDistinct(op.Citing(cited.window_order), window) &&
         RequireAscending(op.Citing(cited.window_order), window);
}

}  // namespace

bool RequireIndexing(const CheckedOp& op, const Indexing& indexing, const Operand& operand) {
  return RequireArray(op, operand) && RequireXlaElement(op, indexing.indices, kInteger) &&
         RequireIndexVectors(op, indexing, operand) && RequireDroppedDims(op, indexing, operand) &&
         RequireIndexBatchingDims(op, indexing) && RequireBatchingApart(op, indexing, operand) &&
         RequireWindowDims(op, indexing, operand);
}

}  // namespace shape
