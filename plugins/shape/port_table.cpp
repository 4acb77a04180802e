#include "port_table.h"

#include <algorithm>
#include <vector>

namespace shape {
namespace {

constexpr Classes kAnySize = kOneBound | kDynamic;

constexpr Classes kPreds = kPred | kAnySize;
constexpr Classes kIntegers = kInteger | kAnySize;
constexpr Classes kFloats = kFloat | kAnySize;
constexpr Classes kComplexes = kComplex | kAnySize;
constexpr Classes kBits = kPreds | kIntegers;
constexpr Classes kReals = kFloats | kQuantized;
constexpr Classes kAnalytic = kReals | kComplex;
constexpr Classes kPlain = kPreds | kNumber;
constexpr Classes kTensor = kPlain | kQuantized;
constexpr Classes kAnyTensor = kTensor | kPerAxis;
constexpr Classes kStatic = kAnyTensor & ~kAnySize;
constexpr Classes kQuantizedOnly = kQuantized | kPerAxis | kAnySize;
constexpr Classes kSizes = kInteger | kIndexElement;
constexpr Classes kTensors = kTensor | kMany;
constexpr Classes kValues = kAnyTensor | kTokenType | kMany;
constexpr Classes kStorable = kAnyTensor | kTokenType | kTupleType | kBufferType;
constexpr Classes kCallValues = kStorable | kUnranked | kFutureType | kMany;

// CHLO also takes tensors of unknown rank.
constexpr Classes kLoose = kAnyTensor | kUnranked;
constexpr Classes kLooseFloats = kFloats | kUnranked;
constexpr Classes kLooseInexact = kLooseFloats | kComplex;
constexpr Classes kLoosePreds = kPreds | kUnranked;
constexpr Classes kLooseComplexes = kComplexes | kUnranked;

constexpr OpPorts kPortTable[] = {
    // Elementwise.
    {"abs", {kAnalytic | kSigned}, {kReals | kSigned}},
    {"sign", {kAnalytic | kSigned}, {kAnalytic | kSigned}},
    {"tan", {kLooseInexact}, {kLooseInexact}, 0, "chlo."},
    {"cbrt cosine exponential exponential-minus-one log log-plus-one logistic rsqrt sine sqrt tan "
     "tanh cholesky",
     {kAnalytic},
     {kAnalytic}},
    {"ceil floor round-nearest-afz round-nearest-even reduce-precision", {kReals}, {kReals}},
    {"count-leading-zeros popcnt", {kIntegers}, {kIntegers}},
    {"negate", {kAnalytic | kInteger}, {kAnalytic | kInteger}},
    {"not", {kBits}, {kBits}, 0},
    {"real imag", {kFloats | kComplex}, {kFloats}},
    {"is-finite", {kReals}, {kPreds}},
    {"convert", {kPlain}, {kPlain}},
    {"add", {kAnyTensor, kAnyTensor}, {kAnyTensor}},
    {"maximum minimum multiply", {kTensor, kTensor}, {kTensor}},
    {"divide power remainder subtract",
     {kAnalytic | kInteger, kAnalytic | kInteger},
     {kAnalytic | kInteger}},
    {"shift-left shift-right-arithmetic shift-right-logical mulhi",
     {kIntegers, kIntegers},
     {kIntegers}},
    {"and or xor", {kBits, kBits}, {kBits}},
    {"atan2", {kAnalytic, kAnalytic}, {kAnalytic}},
    {"complex", {kFloats, kFloats}, {kComplexes}},
    {"compare", {kTensor, kTensor}, {kPreds}},
    {"select", {kPreds, kTensor, kTensor}, {kTensor}},
    {"clamp", {kTensor, kTensor, kTensor}, {kTensor}},
    {"stablehlo.uniform_quantize", {kQuantizedOnly | kFloat}, {kQuantizedOnly}},
    {"stablehlo.uniform_dequantize", {kQuantizedOnly}, {kFloats}},

    // Making and moving data.
    {"constant", {}, {kStatic}, 0, "stablehlo."},
    {"constant", {}, {kStatic & ~kPerAxis}, 0, "chlo."},
    {"iota", {}, {kNumber | kQuantized}},
    {"rng", {kBits | kFloat, kBits | kFloat, kSizes}, {kBits | kFloat}},
    {"rng-bit-generator", {kIntegers | kFloat}, {kIntegers | kFloat, kInteger | kFloat}, 2},
    {"partition-id replica-id", {}, {kTensor}},
    {"bitcast-convert transpose", {kAnyTensor}, {kAnyTensor}},
    {"broadcast reshape", {kAnyTensor}, {kStatic | kOneBound}},
    {"reverse slice stablehlo.broadcast stablehlo.unary_einsum", {kTensor}, {kTensor}},
    {"pad stablehlo.einsum stablehlo.torch_index_select", {kTensor, kTensor}, {kTensor}},
    {"concatenate map", {kTensors}, {kTensor}},
    {"dynamic-slice", {kTensor, kIntegers | kMany}, {kTensor}},
    {"dynamic-update-slice", {kTensor, kTensor, kIntegers | kMany}, {kTensor}},
    {"gather set-dimension-size", {kTensor, kIntegers}, {kTensor}},
    {"scatter", {kTensors, kBits | kSizes | kOddInteger, kTensors}, {kTensors}},
    {"get-dimension-size", {kAnyTensor}, {kTensor}},
    {"tuple", {kStorable | kMany}, {kTupleType}},
    {"get-tuple-element", {kTupleType}, {kStorable}},
    {"opt-barrier", {kTensors | kTokenType}, {kTensors | kTokenType}, 0},

    // With sizes that are operands.
    {"stablehlo.dynamic_broadcast_in_dim stablehlo.dynamic_reshape",
     {kAnyTensor, kSizes},
     {kAnyTensor}},
    {"stablehlo.dynamic_conv", {kTensor, kTensor, kInteger}, {kTensor}},
    {"stablehlo.dynamic_gather", {kTensor, kIntegers, kInteger}, {kTensor}},
    {"stablehlo.dynamic_iota", {kSizes}, {kTensor}},
    {"stablehlo.dynamic_pad", {kTensor, kTensor, kSizes, kSizes, kSizes}, {kTensor}},
    {"stablehlo.real_dynamic_slice", {kTensor, kSizes, kSizes, kSizes}, {kTensor}},

    // Linear algebra and reductions.
    {"batch-norm-grad batch-norm-inference batch-norm-training",
     {kReals, kReals, kReals, kReals, kReals},
     {kReals | kMany}},
    {"convolution dot", {kTensor, kAnyTensor}, {kAnyTensor}},
    {"fft triangular-solve", {kFloats | kComplex, kFloats | kComplex}, {kFloats | kComplex}},
    {"reduce reduce-window", {kTensors, kTensors}, {kTensors}},
    {"select-and-scatter", {kTensor, kTensor, kTensor}, {kTensor}},
    {"sort", {kTensors}, {kTensors}},

    // Control flow and calls.
    {"conditional", {kTensor}, {kValues}},
    {"while", {kValues | kBufferType}, {kValues | kBufferType}},
    {"return", {kValues | kBufferType}, {}, 0, "stablehlo."},
    {"composite", {kValues | kTupleType}, {kValues | kTupleType}},
    {"custom-call", {kCallValues}, {kCallValues}},
    {"stablehlo.async_start", {kTensors}, {kFutureType}},
    {"stablehlo.async_done", {kFutureType}, {kTensor}},

    // Communication.
    {"after-all", {kTokenType | kMany}, {kTokenType}},
    {"all-gather all-reduce all-to-all collective-broadcast collective-permute reduce-scatter "
     "stablehlo.cross-replica-sum",
     {kTensors},
     {kTensors}},
    {"infeed recv", {kTokenType}, {kStatic | kTokenType | kMany}},
    {"outfeed send", {kAnyTensor | kMany, kTokenType}, {kTokenType}},

    // CHLO.
    {"acos acosh asin asinh atanh cosh sinh chlo.atan chlo.bessel_i1e chlo.conj chlo.square",
     {kLooseInexact},
     {kLooseInexact}},
    {"erf chlo.digamma chlo.erf_inv chlo.erfc chlo.lgamma chlo.next_after chlo.polygamma "
     "chlo.zeta chlo.broadcast_zeta",
     {kLooseFloats | kMany},
     {kLooseFloats}},
    {"chlo._asin_acos_kernel", {kLooseComplexes}, {kLooseComplexes}},
    {"chlo.is_inf chlo.is_neg_inf chlo.is_pos_inf", {kLooseFloats}, {kLoosePreds}},
    {"chlo.broadcast_add chlo.broadcast_atan2 chlo.broadcast_divide chlo.broadcast_maximum "
     "chlo.broadcast_minimum chlo.broadcast_multiply chlo.broadcast_next_after "
     "chlo.broadcast_polygamma chlo.broadcast_power chlo.broadcast_remainder "
     "chlo.broadcast_shift_left chlo.broadcast_shift_right_arithmetic "
     "chlo.broadcast_shift_right_logical chlo.broadcast_subtract chlo.constant_like topk scan",
     {kLoose | kMany},
     {kLoose | kMany}},
    {"chlo.broadcast_and chlo.broadcast_or chlo.broadcast_xor",
     {kBits | kUnranked | kMany},
     {kLoose}},
    {"chlo.broadcast_compare", {kLoose, kLoose}, {kLoosePreds}},
    {"chlo.broadcast_complex", {kLooseFloats, kLooseFloats}, {kLooseComplexes}},
    {"chlo.broadcast_select", {kPreds, kLoose, kLoose}, {kLoose}},
    {"ragged-dot", {kAnyTensor, kAnyTensor, kIntegers}, {kAnyTensor}},
};

// An opcode has at most two rows, in the table's order.
using RowPair = std::array<const OpPorts*, 2>;

std::vector<RowPair> IndexPortTable() {
  std::vector<RowPair> by_opcode;
  for (const OpPorts& row : kPortTable) {
    for (std::string_view rest = row.opcodes; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
      const Opcode opcode = Opcode::Named(name);
      if (!opcode) continue;
      by_opcode.resize(std::max<size_t>(by_opcode.size(), opcode.id() + 1));
      RowPair& rows = by_opcode[opcode.id()];
      rows[rows[0] == nullptr ? 0 : 1] = &row;
    }
  }
  return by_opcode;
}

}  // namespace

const OpPorts* PortsOf(Op op) {
  static const std::vector<RowPair> kByOpcode = IndexPortTable();
  if (op.opcode().id() >= kByOpcode.size()) return nullptr;
  for (const OpPorts* row : kByOpcode[op.opcode().id()]) {
    if (row == nullptr || row->prefix.empty() || op.spelling().starts_with(row->prefix)) return row;
  }
  return nullptr;
}

}  // namespace shape
