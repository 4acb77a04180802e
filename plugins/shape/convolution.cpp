// Convolution, with feature groups, batch groups and a sparse kernel.
#include "family.h"
#include "product.h"
#include "window.h"

namespace shape {
namespace {

// What each dimension of one of the three arrays is for.
struct Labels {
  size_t rank() const { return spatial.size() + 2; }

  int64_t outer;    // The batch, or the kernel's output features.
  int64_t feature;  // For the kernel, its input features.
  IntList spatial;
};

struct Convolution {
  Operand input;
  Operand kernel;
  Labels in;
  Labels filter;
  Labels out;
};

Convolution ReadConvolution(const Subject& op) {
  Operand kernel = op.input(1);
  // A sparse kernel comes with its indices.
  if (kernel.is_tuple() && kernel.member_count() == 2) {
    kernel = {kernel.member(0), kernel.value, kernel.index};
  }
  return {
      op.input(0),
      kernel,
      {op.integer("input_batch_dimension"_key), op.integer("input_feature_dimension"_key),
       op.list("input_spatial_dimensions"_key)},
      {op.integer("kernel_output_feature_dimension"_key),
       op.integer("kernel_input_feature_dimension"_key), op.list("kernel_spatial_dimensions"_key)},
      {op.integer("output_batch_dimension"_key), op.integer("output_feature_dimension"_key),
       op.list("output_spatial_dimensions"_key)}};
}

bool RequireEachDimLabelled(const Subject& op, const Labels& labels, std::string_view noun) {
  const Axes axes(labels.rank(), noun);
  if (!RequireDimsOf(op, labels.spatial, axes)) return false;
  DimSet labelled = SetOf(labels.spatial);
  for (const int64_t dim : {labels.outer, labels.feature}) {
    if (axes.Has(dim)) labelled.set(dim);
  }
  return labelled.count() == labels.rank() ||
         op.Fail(kDimensionList, op.place(labels.spatial.key),
                 "the labels must name each dimension of {} once", noun);
}

bool RequireLabelledRank(const Subject& op, const Labels& labels, const Operand& operand) {
  return RequireArray(op, operand) &&
         (operand.rank() == labels.rank() ||
          op.Fail(kDimensionList, op.place(labels.spatial.key), "the labels name {}, but {}",
                  Counted(labels.rank(), "dimension"), Axes(operand)));
}

bool RequireLabels(const Subject& op, const Convolution& conv) {
  return RequireLabelledRank(op, conv.in, conv.input) &&
         RequireLabelledRank(op, conv.filter, conv.kernel) &&
         RequireSameLength(op, conv.in.spatial, conv.filter.spatial) &&
         RequireSameLength(op, conv.in.spatial, conv.out.spatial) &&
         RequireEachDimLabelled(op, conv.in, "the input") &&
         RequireEachDimLabelled(op, conv.filter, "the kernel") &&
         RequireEachDimLabelled(op, conv.out, "the result");
}

struct Groups {
  Groups(const Subject& op, const Key& key) : key(key), count(op.integer(key, 1)) {}
  std::string text() const { return Format("`{}={}`", key, count); }

  Key key;
  int64_t count;
};

bool RequireDivides(const Subject& op, const Groups& groups, const Operand& operand, int64_t dim,
                    std::string_view noun) {
  if (groups.count < 1) {
    return op.Fail(kAttribute, op.place(groups.key), "{} must be at least 1", groups);
  }
  return operand.dim(dim) == kUnbounded || operand.dim(dim) % groups.count == 0 ||
         op.Fail(kAttribute, op.place(groups.key), "{} does not divide the {} {} of `{}` (`{}`)",
                 groups, operand.dim(dim), noun, operand.name(), operand);
}

bool RequireGroups(const Subject& op, const Convolution& conv, const Groups& features,
                   const Groups& batches) {
  if (features.count > 1 && batches.count > 1) {
    return op.Fail(kAttribute, op.place(batches.key), "{} and {} cannot both be above 1", features,
                   batches);
  }
  return RequireDivides(op, features, conv.input, conv.in.feature, "features") &&
         RequireDivides(op, features, conv.kernel, conv.filter.outer, "output features") &&
         RequireDivides(op, batches, conv.input, conv.in.outer, "batch entries") &&
         RequireDivides(op, batches, conv.kernel, conv.filter.outer, "output features");
}

bool RequireKernelFeatures(const Subject& op, const Convolution& conv, const Groups& features) {
  const Attribute sparsity = op.attribute("sparsity_config"_key)["rhs"_key];
  const int64_t block = sparsity["block_size"_key].integer(1);
  if (const int64_t kept = sparsity["num_non_zero"_key].integer(1); kept != 1) {
    return op.Fail(kAttribute, op.place("sparsity_config"_key),
                   "a sparse kernel keeps 1 element of each block, not {} of {}", kept, block);
  }
  if (conv.kernel.is_dynamic(conv.filter.outer)) {
    return op.Fail(kOperand, conv.kernel, "{} needs a fixed number of output features, but {}", op,
                   conv.kernel.described());
  }
  const int64_t given = conv.input.dim(conv.in.feature);
  const int64_t taken = conv.kernel.dim(conv.filter.feature);
  if (given == kUnbounded || taken == kUnbounded || Wide{taken} * block == given / features.count) {
    return true;
  }
  return op.Fail(kOperand, conv.kernel, "kernel `{}` (`{}`) takes {}{}, but `{}` (`{}`) has {}{}",
                 conv.kernel.name(), conv.kernel, Counted(taken, "input feature"),
                 block == 1 ? "" : Format(" times a sparse block of {}", block), conv.input.name(),
                 conv.input, given / features.count,
                 features.count == 1 ? "" : Format(" in each of {} groups", features.count));
}

bool RequireKernelSizes(const Subject& op, const Convolution& conv, const IntList& window) {
  for (size_t i = 0; i < window.size(); ++i) {
    const int64_t size = conv.kernel.dim(conv.filter.spatial[i]);
    if (SizesAgree(size, window[i])) continue;
    return op.Fail(kAttribute, op.place(window.key),
                   "the window has size {} in spatial dimension {}, but kernel `{}` (`{}`) has {}",
                   window[i], i, conv.kernel.name(), conv.kernel, size);
  }
  return true;
}

bool CheckConvolution(const Subject& op) {
  const Convolution conv = ReadConvolution(op);
  const Groups features(op, "feature_group_count"_key);
  const Groups batches(op, "batch_group_count"_key);
  if (!RequireLabels(op, conv) || !RequireGroups(op, conv, features, batches) ||
      !RequireKernelFeatures(op, conv, features)) {
    return false;
  }
  const Window window(op);
  Dims space;
  for (const int64_t dim : conv.in.spatial) space.AddFrom(conv.input, dim);
  Dims positions;
  if (!window.Slide(op, space.Of(conv.input.element()),
                    {space.rank(), "the spatial part of the input"}, positions) ||
      !RequireKernelSizes(op, conv, window.sizes())) {
    return false;
  }

  Dims dims(conv.input);
  const int64_t batch = conv.input.dim(conv.in.outer);
  dims.Set(conv.out.outer, batch == kUnbounded ? kUnbounded : batch / batches.count,
           conv.input.is_dynamic(conv.in.outer));
  dims.Set(conv.out.feature, conv.kernel.dim(conv.filter.outer));
  for (size_t i = 0; i < positions.rank(); ++i) {
    dims.Set(conv.out.spatial[i], positions[i], conv.input.is_dynamic(conv.in.spatial[i]));
  }
  return ProducesProducts(op, conv.input, conv.kernel, dims);
}

const OpCheck kConvolution(kResult, {"convolution"}, Infer<CheckConvolution>);

}  // namespace
}  // namespace shape
