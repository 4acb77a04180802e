// The FLOPs of dots, convolutions and the library calls that stand for them.
#include "op_work.h"

namespace hlocheck::cost {
namespace {

using Flops = std::optional<double>;

// A library call returns its scratch space too.
Type OutputOf(Op op) {
  const Type type = op.type();
  return type.is_tuple() && !type.members().empty() ? type.members().front() : type;
}

std::optional<double> ExtentOf(Type type, Ints dims) {
  double extent = 1;
  for (const int64_t dim : dims) {
    const auto index = static_cast<size_t>(dim);
    if (index >= type.rank() || type.dim(index) == kUnbounded) return {};
    extent *= static_cast<double>(type.dim(index));
  }
  return extent;
}

// Each element of `array` meets all of `other` that lies at one position of `fixed_dims`.
Flops MultiplyAdds(Type array, Type other, Ints fixed_dims) {
  const std::optional<double> elements = ElementsOf(array);
  const std::optional<double> others = ElementsOf(other);
  const std::optional<double> fixed = ExtentOf(other, fixed_dims);
  if (!elements || !others || !fixed) return {};
  return *fixed == 0 ? 0 : 2 * *elements * (*others / *fixed);
}

Flops ContractionFlops(Op op, Ints contracted_dims) {
  const std::optional<double> elements = ElementsOf(OutputOf(op));
  const std::optional<double> terms = ExtentOf(op.operand(0).type(), contracted_dims);
  return elements && terms ? Flops(2 * *elements * *terms) : std::nullopt;
}

Flops DotFlops(Op op) {
  const bool is_plain = op.module().is_stablehlo() && op.is("dot"_op) &&
                        op.spelling().find("general") == std::string_view::npos;
  const int64_t last = static_cast<int64_t>(op.operand(0).type().rank()) - 1;
  return ContractionFlops(op, is_plain ? Ints(&last, 1) : op.ints("lhs_contracting_dims"_key));
}

// Each element of the left operand belongs to one group only.
Flops RaggedDotFlops(Op op) {
  std::vector<int64_t> fixed;
  for (const Key& key : {"rhs_batch_dims"_key, "rhs_contracting_dims"_key, "rhs_group_dims"_key}) {
    const Ints dims = op.ints(key);
    fixed.insert(fixed.end(), dims.begin(), dims.end());
  }
  return MultiplyAdds(op.operand(0).type(), op.operand(1).type(), fixed);
}

Flops ConvolutionFlops(Op op, Type output, Type kernel) {
  const int64_t feature = op.integer("kernel_output_feature_dimension"_key, -1);
  return MultiplyAdds(output, kernel, {&feature, 1});
}

// cuBLAS, cuBLASLt and hipBLASLt.
Flops GemmFlops(Op op) {
  const BackendConfig whole = BackendConfigOf(op);
  const BackendConfig gemm = whole["gemm_backend_config"] ? whole["gemm_backend_config"] : whole;
  const BackendConfig numbers = gemm["dot_dimension_numbers"];
  if (!numbers) return {};
  std::vector<int64_t> dims;
  for (const BackendConfig dim : numbers["lhs_contracting_dimensions"].items())
    dims.push_back(dim.integer());
  return ContractionFlops(op, dims);
}

// cuDNN and MIOpen. The labels are those of the forward convolution, whose work each gradient has.
Flops LibraryConvolutionFlops(Op op, std::string_view target) {
  const Type first = op.operand(0).type();
  const Type second = op.operand(1).type();
  if (target.ends_with("BackwardInput")) return ConvolutionFlops(op, first, second);
  if (target.ends_with("BackwardFilter")) return ConvolutionFlops(op, second, OutputOf(op));
  return ConvolutionFlops(op, OutputOf(op), second);
}

// The backward pass makes the scores again, and has four matmuls of its own. A mask saves nothing.
double AttentionFlops(double scores, int64_t key_size, int64_t value_size, bool is_backward) {
  const auto keys = static_cast<double>(key_size);
  const auto values = static_cast<double>(value_size);
  return 2 * scores * (is_backward ? 3 * keys + 2 * values : keys + values);
}

Flops CudnnAttentionFlops(Op op, std::string_view target) {
  const BackendConfig shape =
      BackendConfigOf(op)["cudnn_fmha_backend_config"]["intermediate_tensor_shape"]["dimensions"];
  if (!shape || op.operands().size() < 3) return {};
  const Ints key = op.operand(1).type().dims();
  const Ints value = op.operand(2).type().dims();
  if (key.empty() || value.empty()) return {};
  double scores = 1;
  for (const BackendConfig size : shape.items()) scores *= static_cast<double>(size.integer());
  return AttentionFlops(scores, key.back(), value.back(),
                        target.find("Backward") != std::string_view::npos);
}

Flops TransformerEngineAttentionFlops(Op op, std::string_view target) {
  const BackendConfig config = BackendConfigOf(op);
  double scores = 1;
  for (const char* name : {"input_batch", "attn_heads", "q_max_seqlen", "kv_max_seqlen"}) {
    if (!config[name]) return {};
    scores *= static_cast<double>(config[name].integer());
  }
  const BackendConfig key = config["qk_head_dim"] ? config["qk_head_dim"] : config["head_dim"];
  const BackendConfig value = config["v_head_dim"] ? config["v_head_dim"] : key;
  if (!key) return {};
  return AttentionFlops(scores, key.integer(), value.integer(),
                        target.find("backward") != std::string_view::npos);
}

}  // namespace

std::string Matmul::type_name() const {
  const std::string left = HloNameOf(lhs);
  const std::string right = HloNameOf(rhs);
  return left == right ? left : Format("{} x {}", std::min(left, right), std::max(left, right));
}

std::optional<Matmul> MatmulOf(Op op) {
  if (op.operands().size() < 2 || op.results().empty()) return {};
  const auto with = [op](Flops flops) -> std::optional<Matmul> {
    const Element lhs = op.operand(0).type().element();
    const Element rhs = op.operand(1).type().element();
    return lhs && rhs ? std::optional(Matmul{lhs, rhs, flops}) : std::nullopt;
  };
  if (op.is("dot"_op, "scaled-dot"_op)) return with(DotFlops(op));
  if (op.is("ragged-dot"_op, "chlo.ragged_dot"_op)) return with(RaggedDotFlops(op));
  if (op.is("convolution"_op, "stablehlo.dynamic_conv"_op))
    return with(ConvolutionFlops(op, op.type(), op.operand(1).type()));
  if (op.is("stablehlo.einsum"_op)) return with({});
  if (!op.is("custom-call"_op)) return {};

  const std::string_view target = CallTargetOf(op);
  if (target == "__cublas$gemm" || target.starts_with("__cublas$lt$")) return with(GemmFlops(op));
  if (target.starts_with("__cudnn$conv") && target.find("Reorder") == std::string_view::npos)
    return with(LibraryConvolutionFlops(op, target));
  if (target.starts_with("__cudnn$fmha")) return with(CudnnAttentionFlops(op, target));
  if (target.starts_with("te_fused_attn_"))
    return with(TransformerEngineAttentionFlops(op, target));
  return {};
}

}  // namespace hlocheck::cost
