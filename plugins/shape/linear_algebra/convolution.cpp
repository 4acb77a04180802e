// Convolution, with feature groups, batch groups, a sparse kernel and padding at run time.
#include "../guards/constant_list.h"
#include "../guards/family.h"
#include "../guards/quantized_ops.h"
#include "../guards/window.h"
#include "product.h"

namespace shape {
namespace {

constexpr WindowConstraints kConvolutionConstraints{
    .strides = {"C2", "C3"},
    .base_dilations = {"C5", "C6"},
    .window_dilations = {"C7", "C8"},
    .padding = "C4",
    .reversal = "C9",
};

// What each dimension of one of the three arrays is for.
struct Labels {
  operator detail::ConvolutionLabels() const { return {outer, feature, spatial}; }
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

Convolution ReadConvolution(const CheckedOp& op) {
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

bool RequireEachDimLabelled(const CheckedOp& op, const Labels& labels, std::string_view noun) {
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

bool RequireLabelledRank(const CheckedOp& op, const Labels& labels, const Operand& operand) {
  return RequireArray(op, operand) &&
         (operand.rank() == labels.rank() ||
          op.Fail(kDimensionList, op.place(labels.spatial.key), "{} {}, but {}",
                  op.is_hlo() ? "the labels name" : "the dimension numbers name",
                  Counted(labels.rank(), "dimension"), Axes(operand)));
}

bool RequireLabels(const CheckedOp& op, const Convolution& conv) {
  return RequireLabelledRank(op.Citing("C12"), conv.in, conv.input) &&
         RequireLabelledRank(op.Citing(conv.input.rank() == conv.kernel.rank() ? "C17" : "C1"),
                             conv.filter, conv.kernel) &&
         RequireSameLength(op.Citing("C1"), conv.in.spatial, conv.filter.spatial) &&
         RequireSameLength(op.Citing("C19"), conv.in.spatial, conv.out.spatial) &&
         RequireEachDimLabelled(op.Citing("C13"), conv.in, "the input") &&
         RequireEachDimLabelled(op.Citing("C18"), conv.filter, "the kernel") &&
         RequireEachDimLabelled(op.Citing("C20"), conv.out, "the result");
}

struct GroupCount {
  GroupCount(const CheckedOp& op, const Key& key) : op(op), key(key), count(op.integer(key, 1)) {}
  std::string text() const { return op.Spelled(key, count); }

  const CheckedOp& op;
  Key key;
  int64_t count;
};

bool RequireSomeGroups(const CheckedOp& op, const GroupCount& groups) {
  return groups.count >= 1 ||
         op.Fail(kAttribute, op.place(groups.key), "{} must be at least 1", groups);
}

bool RequireDivides(const CheckedOp& op, const GroupCount& groups, const Operand& operand,
                    int64_t dim, std::string_view noun) {
  return operand.size(dim) == kUnbounded || operand.dim(dim) % groups.count == 0 ||
         op.Fail(kAttribute, op.place(groups.key), "{} does not divide the {} {} of `{}` (`{}`)",
                 groups, operand.dim(dim), noun, operand.name(), operand);
}

bool RequireGroups(const CheckedOp& op, const Convolution& conv, const GroupCount& features,
                   const GroupCount& batches) {
  if (features.count > 1 && batches.count > 1) {
    return op.Citing("C23").Fail(kAttribute, op.place(batches.key),
                                 "{} and {} cannot both be above 1", features, batches);
  }
  return RequireSomeGroups(op.Citing("C21"), features) &&
         RequireSomeGroups(op.Citing("C22"), batches) &&
         RequireDivides(op.Citing("C11"), features, conv.input, conv.in.feature, "features") &&
         RequireDivides(op.Citing("C16"), features, conv.kernel, conv.filter.outer,
                        "output features") &&
         RequireDivides(op.Citing("C10"), batches, conv.input, conv.in.outer, "batch entries") &&
         RequireDivides(op.Citing("C15"), batches, conv.kernel, conv.filter.outer,
                        "output features");
}

bool RequireKernelFeatures(const CheckedOp& op, const Convolution& conv,
                           const GroupCount& features) {
  const Attribute sparsity = op.attribute("sparsity_config"_key)["rhs"_key];
  const int64_t block = sparsity["block_size"_key].integer(1);
  if (const int64_t kept = sparsity["num_non_zero"_key].integer(1); kept != 1) {
    return op.Fail(kAttribute, op.place("sparsity_config"_key),
                   "a sparse kernel keeps 1 element of each block, not {} of {}", kept, block);
  }
  if (op.is_hlo() && conv.kernel.is_dynamic(conv.filter.outer)) {
    return op.Fail(kOperand, conv.kernel, "{} needs a fixed number of output features, but {}", op,
                   conv.kernel.described());
  }
  const int64_t given = conv.input.size(conv.in.feature);
  const int64_t taken = conv.kernel.size(conv.filter.feature);
  if (given == kUnbounded || taken == kUnbounded || Wide{taken} * block == given / features.count) {
    return true;
  }
  return op.Fail(kOperand, conv.kernel, "kernel `{}` (`{}`) takes {}{}, but `{}` (`{}`) has {}{}",
                 conv.kernel.name(), conv.kernel, Counted(taken, "input feature"),
                 block == 1 ? "" : Format(" times a sparse block of {}", block), conv.input.name(),
                 conv.input, given / features.count,
                 features.count == 1 ? "" : Format(" in each of {} groups", features.count));
}

bool RequireKernelSizes(const CheckedOp& op, const Convolution& conv, const IntList& window) {
  for (size_t i = 0; i < window.size(); ++i) {
    const int64_t size = conv.kernel.dim(conv.filter.spatial[i]);
    if (SizesAgree(size, window[i])) continue;
    return op.Fail(kAttribute, op.place(window.key),
                   "the window has size {} in spatial dimension {}, but kernel `{}` (`{}`) has {}",
                   window[i], i, conv.kernel.name(), conv.kernel, size);
  }
  return true;
}

// XLA and MHLO let the two differ.
bool RequireFactorElements(const CheckedOp& op, const Convolution& conv) {
  if (op.is_hlo()) return true;
  if (HasQuantizedValue(op))
    return RequireQuantizedConvolution(op, conv.filter.outer, conv.out.feature);
  return IsMhlo(op) || RequireSameElement(op.Citing("C27"), conv.input, conv.kernel);
}

// All but the window.
bool RequireConvolution(const CheckedOp& op, const Convolution& conv) {
  const GroupCount features(op, "feature_group_count"_key);
  const GroupCount batches(op, "batch_group_count"_key);
  return RequireLabels(op, conv) && RequireGroups(op, conv, features, batches) &&
         RequireKernelFeatures(op.Citing("C14"), conv, features) &&
         RequireFactorElements(op, conv) && RequirePrecisions(op.Citing("C24"));
}

// HLO states the window's sizes, and StableHLO takes the kernel's.
bool SlideKernel(const CheckedOp& op, const Convolution& conv, Window window, Dims& positions) {
  Dims space;
  space.AddPicked(conv.input, conv.in.spatial);
  Dims extent;
  for (const int64_t dim : conv.filter.spatial) {
    if (op.is_stablehlo() && conv.kernel.size(dim) == 0) {
      return op.Fail(kOperand, conv.kernel,
                     "{} needs a kernel with no empty spatial dimension, but {}", op,
                     conv.kernel.described());
    }
    extent.Add(conv.kernel.size(dim));
  }
  if (op.is_stablehlo()) window.TakeSizes(extent.sizes());
  return window.Slide(op, space.Of(conv.input.element()),
                      {space.rank(), "the spatial part of the input"}, positions) &&
         RequireKernelSizes(op, conv, window.sizes);
}

bool ProducesConvolved(const CheckedOp& op, const Convolution& conv, const Dims& positions) {
  Dims dims;
  detail::SetConvolvedDims(dims, {conv.input, conv.kernel, conv.in, conv.filter, conv.out},
                           positions.sizes(), op.integer("batch_group_count"_key, 1));
  const bool has_rank = op.declared().rank() == dims.rank();
  return ProducesProducts(op.Citing(has_rank ? "C25" : "C26"), conv.input, conv.kernel, dims);
}

bool CheckForwardConvolution(const CheckedOp& op) {
  const Convolution conv = ReadConvolution(op);
  Dims positions;
  return RequireConvolution(op, conv) &&
         SlideKernel(op, conv, Window(op, kConvolutionConstraints), positions) &&
         ProducesConvolved(op, conv, positions);
}

bool RequireBackwardConvolution(const CheckedOp& op, const Convolution& conv,
                                const Window& window) {
  const GroupCount features(op, "feature_group_count"_key);
  if (!RequireLabels(op, conv) || !RequireSomeGroups(op, features) ||
      !RequireSomeGroups(op, GroupCount(op, "batch_group_count"_key)) ||
      !RequireDivides(op, features, conv.input, conv.in.feature, "features") ||
      !window.RequireLengths(op, {conv.in.spatial.size(), "the spatial part of the input"})) {
    return false;
  }
  for (size_t i = 0; i < conv.in.spatial.size(); ++i) {
    if (!window.RequirePositiveAlong(op, i)) return false;
  }
  return true;
}

int64_t PerGroup(const CheckedOp& op, int64_t size, const Key& groups) {
  return size == kUnbounded ? size : size / op.integer(groups, 1);
}

// It takes the gradient of a convolution's result and the kernel, and gives that of the input.
bool CheckInputGradient(const CheckedOp& op) {
  const Convolution conv = ReadConvolution(op);
  const Window window(op, kConvolutionConstraints);
  if (!RequireBackwardConvolution(op, conv, window) || !RequireKernelSizes(op, conv, window.sizes))
    return false;
  const int64_t given = PerGroup(op, conv.input.dim(conv.in.feature), "feature_group_count"_key);
  if (!SizesAgree(given, conv.kernel.dim(conv.filter.outer))) {
    return op.Fail(kOperand, conv.kernel,
                   "kernel `{}` (`{}`) has {}, but the gradient `{}` (`{}`) has {} for each group",
                   conv.kernel.name(), conv.kernel,
                   Counted(conv.kernel.dim(conv.filter.outer), "output feature"), conv.input.name(),
                   conv.input, given);
  }
  Dims dims = Dims::Unbounded(conv.out.rank());
  dims.Set(conv.out.outer, PerGroup(op, conv.input.dim(conv.in.outer), "batch_group_count"_key));
  dims.Set(conv.out.feature, conv.kernel.dim(conv.filter.feature));
  for (size_t i = 0; i < conv.in.spatial.size(); ++i) {
    const int64_t positions = conv.input.dim(conv.in.spatial[i]);
    if (positions == kUnbounded) continue;
    const detail::WindowDim along = window.Along(i);
    const Wide dilated = detail::PaddedSize(positions, 0, 0, along.base_dilation - 1);
    const Wide size = FitsSize(dilated) && FitsSize(along.extent())
                          ? (dilated - 1) * along.stride + along.extent() - along.low - along.high
                          : -1;
    if (!FitsSize(size)) {
      return op.Fail(kAttribute, op.place(window.sizes),
                     "no input has {} of this window in spatial dimension {}",
                     Counted(positions, "place"), i);
    }
    dims.Set(conv.out.spatial[i], static_cast<int64_t>(size));
  }
  return ProducesProducts(op, conv.input, conv.kernel, dims);
}

// It takes a convolution's input and the gradient of its result, and gives that of the kernel. So
// its second operand has the result's labels, and its result the kernel's.
bool CheckKernelGradient(const CheckedOp& op) {
  const Convolution conv = ReadConvolution(op);
  const Window window(op, kConvolutionConstraints);
  if (!RequireBackwardConvolution(op, conv, window)) return false;
  if (!RequireSameSize(op, conv.input, conv.in.outer, conv.kernel, conv.out.outer)) {
    return op.fault().Help("with `convolution_kind=wgrad`, both are the batch");
  }
  Dims dims = Dims::Unbounded(conv.filter.rank());
  dims.Set(conv.filter.outer, conv.kernel.dim(conv.out.feature));
  dims.Set(conv.filter.feature,
           PerGroup(op, conv.input.dim(conv.in.feature), "feature_group_count"_key));
  for (size_t i = 0; i < window.sizes.size(); ++i)
    dims.Set(conv.filter.spatial[i], window.sizes[i]);
  return ProducesProducts(op, conv.input, conv.kernel, dims);
}

// MHLO lets that be, though HLO has no such convolution.
bool HasUnlabelledDims(const Convolution& conv) {
  return conv.input.rank() > conv.in.rank() && conv.input.rank() == conv.kernel.rank() &&
         conv.in.rank() == conv.filter.rank() && conv.in.rank() == conv.out.rank();
}

// XLA infers a gradient's shape by its kind, but its verifier takes each kind for a forward one.
bool CheckConvolution(const CheckedOp& op) {
  if (op.is_stablehlo()) {
    return IsMhlo(op) && HasUnlabelledDims(ReadConvolution(op))
               ? op.CheckUnlessMhlo(CheckForwardConvolution)
               : CheckForwardConvolution(op);
  }
  const std::string_view kind = op.string("convolution_kind"_key);
  if ((kind != "dgrad" && kind != "wgrad") || op.WouldPass(CheckForwardConvolution)) {
    return CheckForwardConvolution(op);
  }
  return kind == "dgrad" ? CheckInputGradient(op) : CheckKernelGradient(op);
}

// The verifier looks at the window only if the padding is a constant, and never at the result.
bool RequireDynamicConv(const CheckedOp& op) {
  const Convolution conv = ReadConvolution(op);
  if (!RequireConvolution(op, conv)) return false;
  const Operand padding = op.input(2);
  const size_t rank = conv.in.spatial.size();
  const int64_t pairs[] = {static_cast<int64_t>(rank), 2};
  if (const Shape expected = Shape::Array(padding.element(), pairs); !op.Match(padding, expected)) {
    return op.Citing("C4").Fail(
        kOperand, padding, "{} needs a padding of `{}`, a pair for each spatial dimension, but {}",
        op, expected, padding.described());
  }
  const ConstantList amounts(op, 2);
  Dims low;
  Dims high;
  for (size_t i = 0; i < amounts->size(); ++i) (i % 2 == 0 ? low : high).Add((*amounts)[i]);
  Window window(op, kConvolutionConstraints);
  window.low = low.sizes();
  window.high = high.sizes();
  Dims positions;
  if (!SlideKernel(op.Advising(!amounts), conv, window, positions)) return !amounts;
  for (size_t i = 0; i < rank && !amounts; ++i) positions.Set(i, kUnbounded);
  ProducesConvolved(op.Advising(), conv, positions);
  return true;
}

bool CheckDynamicConv(const CheckedOp& op) { return op.CheckUnlessMhlo(RequireDynamicConv); }

const OpCheck kConvolution(kResult, {"convolution"}, Run<CheckConvolution>);
const OpCheck kDynamicConv(kResult, {"stablehlo.dynamic_conv"}, Run<CheckDynamicConv>);

}  // namespace
}  // namespace shape
