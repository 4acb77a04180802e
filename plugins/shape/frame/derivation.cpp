#include "derivation.h"

#include "spelling.h"

namespace shape {
namespace {

constexpr std::string_view kWindowPlaces =
    "(padded size - window size) / stride + 1, with both sizes after dilation";

std::string DotDerivation(Op op) {
  const Key lhs = "lhs_contracting_dims"_key;
  if (op.ints(lhs).empty()) {
    return Format("it sums over no dimension; a matrix product names them in `{}` and `{}`",
                  AttributeName(op, lhs), AttributeName(op, "rhs_contracting_dims"_key));
  }
  return "it has the batch dimensions, then each operand's that are neither batch nor contracting";
}

}  // namespace

std::string DerivationOf(Op op) {
  const auto spelled = [&](const Key& key) { return AttributeText(op, key, op.ints(key)); };
  const Key dims = "dimensions"_key;
  if (op.is("dot"_op)) return DotDerivation(op);
  if (op.is("convolution"_op)) {
    const std::string_view kind = op.string("convolution_kind"_key);
    if (kind == "dgrad") return "it has the shape of the input of the convolution that it reverses";
    if (kind == "wgrad")
      return "it has the shape of the kernel: the window's sizes, and the features of both "
             "operands";
    return Format("it has the input's batch and the kernel's output features; a spatial size is {}",
                  kWindowPlaces);
  }
  if (op.is("reduce-window"_op)) return Format("each size is {}", kWindowPlaces);
  if (op.is("reduce"_op)) return Format("it has the input's dimensions but for {}", spelled(dims));
  if (op.is("transpose"_op)) {
    return Format("it has the operand's dimensions in the order of {}", spelled(dims));
  }
  if (op.is("concatenate"_op)) return Format("the operands' sizes add up in {}", spelled(dims));
  if (op.is("gather"_op)) {
    return Format(
        "at {} it has {} without the collapsed and batching ones, and elsewhere the indices' "
        "dimensions but for {}",
        spelled("offset_dims"_key), spelled("slice_sizes"_key),
        AttributeText(op, "index_vector_dim"_key,
                      std::to_string(op.integer("index_vector_dim"_key))));
  }
  if (op.is("pad"_op)) return "each size is low + size + (size - 1) * interior + high";
  if (op.is("slice"_op)) return "each size is (limit - start) / stride, rounded up";
  if (op.is("dynamic-slice"_op))
    return Format("its sizes are {}", spelled("dynamic_slice_sizes"_key));
  return {};
}

}  // namespace shape
