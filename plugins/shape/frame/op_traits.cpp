#include "op_traits.h"

#include <algorithm>
#include <stdexcept>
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
constexpr Classes kAnySizes = kSizes | kAnySize;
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

constexpr OpTraits kOpTraits[] = {
    // MHLO's own, and those of its ops that take more than their namesakes.
    {"add-dependency",
     kNoTraits,
     {kAnyTensor | kTokenType, kTokenType},
     {kAnyTensor | kTokenType},
     0},
    {"bitcast", kNoTraits, {kAnyTensor}, {kAnyTensor}, 0},
    {"copy", kSelfContained, {kStorable & ~kBufferType}, {kStorable & ~kBufferType}, 0},
    {"domain", kMixesPrecisions, {kAnyTensor | kTokenType}, {kAnyTensor | kTokenType}, 0},
    {"fusion", kMixesPrecisions, {kValues}, {kAnyTensor | kTupleType | kMany}, 0},
    {"scaled-dot", kMixesPrecisions, {kAnyTensor | kMany}, {kAnyTensor}, 0},
    {"stochastic-convert", kNoTraits, {kFloats, kUnsigned | kAnySize}, {kAnyTensor}, 0},
    {"convert", kNoTraits, {kAnyTensor}, {kAnyTensor}, 1, "mhlo."},
    {"ragged-dot",
     kMixesPrecisions,
     {kAnyTensor, kAnyTensor, kAnyTensor},
     {kAnyTensor},
     0,
     "mhlo."},
    {"reshape", kSelfContained, {kLoose}, {kStatic | kOneBound}, 1, "mhlo."},
    {"return", kNoTraits, {kStorable | kMany}, {}, 0, "mhlo."},
    {"stablehlo.dynamic_conv", kNoTraits, {kAnyTensor | kMany}, {kAnyTensor}, 0, "mhlo."},
    {"stablehlo.dynamic_broadcast_in_dim",
     kNoTraits,
     {kAnyTensor, kAnySizes},
     {kAnyTensor},
     1,
     "mhlo."},
    {"stablehlo.dynamic_iota", kNoTraits, {kAnySizes}, {kAnyTensor}, 1, "mhlo."},
    {"stablehlo.dynamic_reshape", kNoTraits, {kLoose, kAnySizes}, {kLoose}, 1, "mhlo."},
    {"scan", kMixesPrecisions, {kAnyTensor | kMany}, {kAnyTensor | kMany}, 0, "mhlo."},
    {"topk", kNoTraits, {kAnyTensor}, {kAnyTensor | kMany}, 0, "mhlo."},

    // Elementwise.
    {"abs", kNoTraits, {kAnalytic | kSigned}, {kReals | kSigned}},
    {"sign", kNoTraits, {kAnalytic | kSigned}, {kAnalytic | kSigned}},
    {"tan", kNoTraits, {kLooseInexact}, {kLooseInexact}, 0, "chlo."},
    {"cbrt cosine exponential exponential-minus-one log log-plus-one logistic rsqrt sine sqrt tan "
     "tanh cholesky",
     kNoTraits,
     {kAnalytic},
     {kAnalytic}},
    {"ceil floor round-nearest-afz round-nearest-even reduce-precision",
     kNoTraits,
     {kReals},
     {kReals}},
    {"count-leading-zeros popcnt", kNoTraits, {kIntegers}, {kIntegers}},
    {"negate", kNoTraits, {kAnalytic | kInteger}, {kAnalytic | kInteger}},
    {"not", kNoTraits, {kBits}, {kBits}, 0},
    {"real imag", kNoTraits, {kFloats | kComplex}, {kFloats}},
    {"is-finite", kNoTraits, {kReals}, {kPreds}},
    {"convert", kNoTraits, {kPlain}, {kPlain}},
    {"add", kNoTraits, {kAnyTensor, kAnyTensor}, {kAnyTensor}},
    {"maximum minimum multiply", kNoTraits, {kTensor, kTensor}, {kTensor}},
    {"divide power remainder subtract",
     kNoTraits,
     {kAnalytic | kInteger, kAnalytic | kInteger},
     {kAnalytic | kInteger}},
    {"shift-left shift-right-arithmetic shift-right-logical mulhi",
     kNoTraits,
     {kIntegers, kIntegers},
     {kIntegers}},
    {"and or xor", kNoTraits, {kBits, kBits}, {kBits}},
    {"atan2", kNoTraits, {kAnalytic, kAnalytic}, {kAnalytic}},
    {"complex", kNoTraits, {kFloats, kFloats}, {kComplexes}},
    {"compare", kNoTraits, {kTensor, kTensor}, {kPreds}},
    {"select", kNoTraits, {kPreds, kTensor, kTensor}, {kTensor}},
    {"clamp", kNoTraits, {kTensor, kTensor, kTensor}, {kTensor}},
    {"stablehlo.uniform_quantize", kNoTraits, {kQuantizedOnly | kFloat}, {kQuantizedOnly}},
    {"stablehlo.uniform_dequantize", kNoTraits, {kQuantizedOnly}, {kFloats}},

    // Making and moving data.
    {"constant", kSelfContained, {}, {kStatic & ~kPerAxis}, 0, "chlo."},
    {"constant", kSelfContained, {}, {}, 0, "sdy."},
    {"constant", kSelfContained, {}, {kStatic}, 0},
    {"iota", kSelfContained, {}, {kNumber | kQuantized}},
    {"rng", kNoTraits, {kBits | kFloat, kBits | kFloat, kSizes}, {kBits | kFloat}},
    {"rng-bit-generator",
     kNoTraits,
     {kIntegers | kFloat},
     {kIntegers | kFloat, kInteger | kFloat},
     2},
    {"partition-id replica-id", kNoTraits, {}, {kTensor}},
    {"bitcast-convert", kNoTraits, {kAnyTensor}, {kAnyTensor}},
    {"transpose", kSelfContained, {kAnyTensor}, {kAnyTensor}},
    {"broadcast reshape", kSelfContained, {kAnyTensor}, {kStatic | kOneBound}},
    {"reverse stablehlo.broadcast stablehlo.unary_einsum", kNoTraits, {kTensor}, {kTensor}},
    {"slice", kSelfContained, {kTensor}, {kTensor}},
    {"pad", kSelfContained, {kTensor, kTensor}, {kTensor}},
    {"stablehlo.einsum stablehlo.torch_index_select", kNoTraits, {kTensor, kTensor}, {kTensor}},
    {"concatenate", kSelfContained, {kTensors}, {kTensor}},
    {"map", kNoTraits, {kTensors}, {kTensor}},
    {"dynamic-slice", kSelfContained, {kTensor, kIntegers | kMany}, {kTensor}},
    {"dynamic-update-slice", kNoTraits, {kTensor, kTensor, kIntegers | kMany}, {kTensor}},
    {"gather set-dimension-size", kNoTraits, {kTensor, kIntegers}, {kTensor}},
    {"scatter", kNoTraits, {kTensors, kBits | kSizes | kOddInteger, kTensors}, {kTensors}},
    {"get-dimension-size", kNoTraits, {kAnyTensor}, {kTensor}},
    {"tuple", kMixesPrecisions | kSelfContained, {kStorable | kMany}, {kTupleType}},
    {"get-tuple-element", kMixesPrecisions | kSelfContained, {kTupleType}, {kStorable}},
    {"opt-barrier", kMixesPrecisions, {kTensors | kTokenType}, {kTensors | kTokenType}, 0},

    // With sizes that are operands.
    {"stablehlo.dynamic_broadcast_in_dim stablehlo.dynamic_reshape",
     kNoTraits,
     {kAnyTensor, kSizes},
     {kAnyTensor}},
    {"stablehlo.dynamic_conv", kNoTraits, {kTensor, kTensor, kInteger}, {kTensor}},
    {"stablehlo.dynamic_gather", kNoTraits, {kTensor, kIntegers, kInteger}, {kTensor}},
    {"stablehlo.dynamic_iota", kNoTraits, {kSizes}, {kTensor}},
    {"stablehlo.dynamic_pad", kNoTraits, {kTensor, kTensor, kSizes, kSizes, kSizes}, {kTensor}},
    {"stablehlo.real_dynamic_slice", kNoTraits, {kTensor, kSizes, kSizes, kSizes}, {kTensor}},

    // Linear algebra and reductions.
    {"batch-norm-grad batch-norm-inference batch-norm-training",
     kNoTraits,
     {kReals, kReals, kReals, kReals, kReals},
     {kReals | kMany}},
    {"convolution dot", kMixesPrecisions | kSelfContained, {kTensor, kAnyTensor}, {kAnyTensor}},
    {"fft triangular-solve",
     kNoTraits,
     {kFloats | kComplex, kFloats | kComplex},
     {kFloats | kComplex}},
    {"reduce", kSelfContained, {kTensors, kTensors}, {kTensors}},
    {"reduce-window", kMixesPrecisions, {kTensors, kTensors}, {kTensors}},
    {"select-and-scatter", kNoTraits, {kTensor, kTensor, kTensor}, {kTensor}},
    {"sort", kMixesPrecisions, {kTensors}, {kTensors}},

    // Control flow and calls.
    {"conditional", kMixesPrecisions, {kTensor}, {kValues}},
    {"while", kMixesPrecisions, {kValues | kBufferType}, {kValues | kBufferType}},
    {"return", kNoTraits, {kValues | kBufferType}, {}, 0, "stablehlo."},
    {"composite", kMixesPrecisions, {kValues | kTupleType}, {kValues | kTupleType}},
    {"custom-call", kMixesPrecisions, {kCallValues}, {kCallValues}},
    {"stablehlo.async_start", kNoTraits, {kTensors}, {kFutureType}},
    {"stablehlo.async_done", kNoTraits, {kFutureType}, {kTensor}},

    // Communication.
    {"after-all", kNoTraits, {kTokenType | kMany}, {kTokenType}},
    {"all-gather all-reduce", kMixesPrecisions | kSelfContained, {kTensors}, {kTensors}},
    {"all-to-all collective-broadcast collective-reduce stablehlo.cross-replica-sum",
     kNoTraits,
     {kTensors},
     {kTensors}},
    {"collective-permute", kMixesPrecisions, {kTensors}, {kTensors}},
    {"reduce-scatter", kSelfContained, {kTensors}, {kTensors}},
    {"infeed recv", kMixesPrecisions, {kTokenType}, {kStatic | kTokenType | kMany}},
    {"outfeed send", kMixesPrecisions, {kAnyTensor | kMany, kTokenType}, {kTokenType}},

    // CHLO.
    {"acos acosh asin asinh atanh cosh sinh chlo.atan chlo.bessel_i1e chlo.conj chlo.square",
     kNoTraits,
     {kLooseInexact},
     {kLooseInexact}},
    {"erf chlo.digamma chlo.erf_inv chlo.erfc chlo.lgamma chlo.next_after chlo.polygamma chlo.zeta "
     "chlo.broadcast_zeta",
     kNoTraits,
     {kLooseFloats | kMany},
     {kLooseFloats}},
    {"chlo._asin_acos_kernel", kNoTraits, {kLooseComplexes}, {kLooseComplexes}},
    {"chlo.is_inf chlo.is_neg_inf chlo.is_pos_inf", kNoTraits, {kLooseFloats}, {kLoosePreds}},
    {"chlo.broadcast_add chlo.broadcast_atan2 chlo.broadcast_divide chlo.broadcast_maximum "
     "chlo.broadcast_minimum chlo.broadcast_multiply chlo.broadcast_next_after "
     "chlo.broadcast_polygamma chlo.broadcast_power chlo.broadcast_remainder "
     "chlo.broadcast_shift_left chlo.broadcast_shift_right_arithmetic "
     "chlo.broadcast_shift_right_logical chlo.broadcast_subtract chlo.constant_like topk",
     kNoTraits,
     {kLoose | kMany},
     {kLoose | kMany}},
    {"scan", kMixesPrecisions, {kLoose | kMany}, {kLoose | kMany}},
    {"chlo.broadcast_and chlo.broadcast_or chlo.broadcast_xor",
     kNoTraits,
     {kBits | kUnranked | kMany},
     {kLoose}},
    {"chlo.broadcast_compare", kNoTraits, {kLoose, kLoose}, {kLoosePreds}},
    {"chlo.broadcast_complex", kNoTraits, {kLooseFloats, kLooseFloats}, {kLooseComplexes}},
    {"chlo.broadcast_select", kNoTraits, {kPreds, kLoose, kLoose}, {kLoose}},
    {"ragged-dot", kMixesPrecisions, {kAnyTensor, kAnyTensor, kIntegers}, {kAnyTensor}},

    // Only in HLO, or with no limit on their types.
    {"all-gather-done all-gather-start all-reduce-done all-reduce-start async-done async-start "
     "async-update collective-permute-done collective-permute-start copy-done copy-start recv-done "
     "send-done",
     kMixesPrecisions},
    {"call", kMixesPrecisions | kSelfContained},
};

struct OpcodeRows {
  Traits traits = kNoTraits;  // Of all its rows.
  std::array<const OpTraits*, 3> rows = {};
};

std::vector<OpcodeRows> IndexOpTraits() {
  std::vector<OpcodeRows> by_opcode;
  for (const OpTraits& row : kOpTraits) {
    for (std::string_view rest = row.opcodes; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
      const Opcode opcode = Opcode::Named(name);
      if (!opcode)
        throw std::logic_error(Format("the op traits name `{}`, which is no opcode", name));
      by_opcode.resize(std::max<size_t>(by_opcode.size(), opcode.id() + 1));
      OpcodeRows& entry = by_opcode[opcode.id()];
      entry.traits |= row.traits | (opcode.is_elementwise() ? kSelfContained : kNoTraits);
      entry.rows.at(std::ranges::find(entry.rows, nullptr) - entry.rows.begin()) = &row;
    }
  }
  return by_opcode;
}

const OpcodeRows& RowsOf(Op op) {
  static const std::vector<OpcodeRows> kByOpcode = IndexOpTraits();
  static constexpr OpcodeRows kNoRows;
  return op.opcode().id() < kByOpcode.size() ? kByOpcode[op.opcode().id()] : kNoRows;
}

}  // namespace

bool HasTrait(Op op, Traits trait) { return (RowsOf(op).traits & trait) != 0; }

const OpTraits* TraitsOf(Op op) {
  for (const OpTraits* row : RowsOf(op).rows) {
    if (row == nullptr || row->prefix.empty() || op.spelling().starts_with(row->prefix)) return row;
  }
  return nullptr;
}

}  // namespace shape
