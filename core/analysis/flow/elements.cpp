#include "core/analysis/flow/elements.h"

#include <algorithm>
#include <array>

namespace hlocheck::flow {
namespace {

constexpr int64_t kMostElements = 1 << 18;
constexpr size_t kMostEvaluated = size_t{1} << 22U;

// For each index of `dims` in row-major order, `first` plus its product with `strides`.
std::vector<int64_t> Offsets(std::span<const int64_t> dims, std::span<const uint64_t> strides,
                             uint64_t first) {
  std::vector<int64_t> offsets{static_cast<int64_t>(first)};
  for (size_t dim = dims.size(); dim-- > 0;) {
    const size_t inner = offsets.size();
    offsets.resize(inner * dims[dim]);
    for (size_t i = inner; i < offsets.size(); ++i)
      offsets[i] = static_cast<int64_t>(offsets[i - inner] + strides[dim]);
  }
  return offsets;
}

std::vector<uint64_t> StridesOf(std::span<const int64_t> dims) {
  std::vector<uint64_t> strides(dims.size(), 1);
  for (size_t dim = dims.size(); dim-- > 1;) strides[dim - 1] = strides[dim] * dims[dim];
  return strides;
}

}  // namespace

bool KnownElements::Afford(size_t count) { return (spent_ += count) <= kMostEvaluated; }

KnownElements::Numbers KnownElements::Elementwise(NodeId node, size_t count) {
  const std::optional<ScalarOp> op = ScalarOp::Of(graph_, node);
  if (!op) return {};
  std::vector<std::span<const int64_t>> inputs;
  for (const NodeId input : graph_.Inputs(node)) {
    const size_t size = inputs.emplace_back(Of(input)).size();
    if (size != 1 && size != count) return {};
  }
  if (!Afford(count)) return {};
  Numbers results(count);
  std::array<Number, ScalarOp::kMostInputs> numbers{};
  for (size_t i = 0; i < count; ++i) {
    for (size_t k = 0; k < inputs.size(); ++k)
      numbers[k].integer = inputs[k][inputs[k].size() == 1 ? 0 : i];
    const std::optional<Number> result = (*op)(numbers);
    if (!result) return {};
    results[i] = result->integer;
  }
  return results;
}

// Each of these ops reads its operand at offsets that are linear in the result's index.
KnownElements::Numbers KnownElements::Rearranged(NodeId node) {
  const uint16_t code = PlainOpcode(graph_, node);
  const std::span<const int64_t> source = Of(graph_.Input(node, 0));
  if (source.empty() || !Afford(graph_.TypeOf(node).element_count)) return {};
  const std::span<const int64_t> dims = graph_.DimsOf(node);
  const std::span<const int64_t> source_dims = graph_.DimsOf(graph_.Input(node, 0));
  const std::vector<uint64_t> source_strides = StridesOf(source_dims);
  const auto listed =
      graph_.AttributeOf(node, code == opcode::kSlice ? key::kSliceStarts : key::kDimensions)
          .ints();
  const auto steps = graph_.AttributeOf(node, key::kSliceStrides).ints();
  std::vector<uint64_t> strides =
      code == opcode::kBroadcast ? std::vector<uint64_t>(dims.size()) : StridesOf(dims);
  uint64_t first = 0;
  if (listed.size() > std::min(dims.size(), source_dims.size())) return {};
  for (size_t i = 0; i < listed.size(); ++i) {
    const auto dim = static_cast<uint64_t>(listed[i]);
    if (code == opcode::kSlice) {
      first += dim * source_strides[i];
      strides[i] = source_strides[i] * (i < steps.size() ? steps[i] : 1);
    } else if (dim >= dims.size() || (code != opcode::kBroadcast && dim >= source_dims.size())) {
      return {};
    } else if (code == opcode::kBroadcast) {
      strides[dim] = source_dims[i] == 1 ? 0 : source_strides[i];
    } else if (code == opcode::kTranspose) {
      strides[i] = source_strides[dim];
    } else {
      first += (dims[dim] - 1) * source_strides[dim];
      strides[dim] = -source_strides[dim];
    }
  }
  Numbers results = Offsets(dims, strides, first);
  for (int64_t& result : results) {
    if (static_cast<uint64_t>(result) >= source.size()) return {};
    result = source[result];
  }
  return results;
}

KnownElements::Numbers KnownElements::Concatenated(NodeId node) {
  const std::span<const int64_t> dims = graph_.DimsOf(node);
  const auto along = graph_.AttributeOf(node, key::kDimensions).ints();
  if (along.size() != 1 || static_cast<size_t>(along[0]) >= dims.size()) return {};
  size_t rows = 1;
  for (const int64_t size : dims.first(along[0])) rows *= size;
  std::vector<std::span<const int64_t>> parts;
  for (const NodeId input : graph_.Inputs(node)) {
    if (graph_.TypeOf(input).element_count == 0) continue;
    if (parts.emplace_back(Of(input)).empty() || !Afford(parts.back().size() + rows)) return {};
  }
  Numbers results;
  for (size_t row = 0; row < rows; ++row) {
    for (const std::span<const int64_t> part : parts) {
      const std::span<const int64_t> piece =
          part.subspan(row * (part.size() / rows), part.size() / rows);
      results.insert(results.end(), piece.begin(), piece.end());
    }
  }
  return std::ssize(results) == graph_.TypeOf(node).element_count ? results : Numbers();
}

// Only where each index picks one element of a vector, as in a table.
KnownElements::Numbers KnownElements::Gathered(NodeId node) {
  const NodeId from = graph_.Input(node, 0);
  const NodeId at = graph_.Input(node, 1);
  const std::optional<IntegerType> type = IntegerType::Of(graph_.module, graph_.ElementOf(at));
  if (!type || graph_.DimsOf(from).size() != 1 ||
      graph_.AttributeOf(node, key::kStartIndexMap).ints().size() != 1 ||
      graph_.TypeOf(at).element_count != graph_.TypeOf(node).element_count) {
    return {};
  }
  const std::span<const int64_t> table = Of(from);
  const std::span<const int64_t> indices = table.empty() ? table : Of(at);
  if (!Afford(indices.size())) return {};
  Numbers results(indices.size());
  std::ranges::transform(indices, results.begin(), [&](int64_t index) {
    return table[static_cast<size_t>(std::clamp<Wide>(type->Wrap(index), 0, table.size() - 1))];
  });
  return results;
}

KnownElements::Numbers KnownElements::Padded(NodeId node) {
  const std::span<const int64_t> dims = graph_.DimsOf(node);
  const auto low = graph_.AttributeOf(node, key::kPaddingLow).ints();
  const auto high = graph_.AttributeOf(node, key::kPaddingHigh).ints();
  const auto interior = graph_.AttributeOf(node, key::kPaddingInterior).ints();
  const std::span<const int64_t> source = Of(graph_.Input(node, 0));
  const std::span<const int64_t> source_dims = graph_.DimsOf(graph_.Input(node, 0));
  const std::span<const int64_t> filler = Of(graph_.Input(node, 1));
  if (source.empty() || filler.size() != 1 || low.size() != dims.size() ||
      high.size() != dims.size() || source_dims.size() != dims.size() ||
      !Afford(graph_.TypeOf(node).element_count + source.size())) {
    return {};
  }
  std::vector<uint64_t> strides = StridesOf(dims);
  uint64_t first = 0;
  for (size_t dim = 0; dim < dims.size(); ++dim) {
    if (low[dim] < 0 || high[dim] < 0) return {};
    first += low[dim] * strides[dim];
    if (dim < interior.size()) strides[dim] *= static_cast<uint64_t>(interior[dim]) + 1;
  }
  Numbers results(graph_.TypeOf(node).element_count, filler[0]);
  const Numbers offsets = Offsets(source_dims, strides, first);
  for (size_t i = 0; i < offsets.size(); ++i) {
    if (static_cast<uint64_t>(offsets[i]) >= results.size()) return {};
    results[offsets[i]] = source[i];
  }
  return results;
}

std::vector<Wide> KnownElements::Sums(NodeId node) {
  const NodeId input = graph_.Input(node, 0);
  const std::optional<IntegerType> type = IntegerType::Of(graph_.module, graph_.ElementOf(input));
  const Constant initial = constants_.Of(graph_.Input(node, 1));
  if (!type || type->is_bool() || graph_.ElementOf(input) != graph_.ElementOf(node) ||
      ReducerOf(graph_, node) != opcode::kAdd || !initial.is_splat() ||
      initial.number.integer != 0) {
    return {};
  }
  const std::span<const int64_t> terms = Of(input);
  if (terms.empty() || !Afford(terms.size())) return {};
  const std::span<const int64_t> dims = graph_.DimsOf(input);
  if (graph_[node].opcode == opcode::kReduceWindow) {
    const std::optional<size_t> along = PrefixDimension(graph_, node);
    if (!along) return {};
    const size_t stride = StridesOf(dims)[*along];
    std::vector<Wide> sums(terms.size());
    for (size_t i = 0; i < sums.size(); ++i)
      sums[i] = type->Wrap(terms[i]) + (i / stride % dims[*along] != 0 ? sums[i - stride] : 0);
    return sums;
  }
  const auto reduced = graph_.AttributeOf(node, key::kDimensions).ints();
  std::vector<uint64_t> strides(dims.size());
  size_t count = 1;
  for (size_t dim = dims.size(); dim-- > 0;) {
    if (std::ranges::find(reduced, static_cast<int64_t>(dim)) != reduced.end()) continue;
    strides[dim] = count;
    count *= dims[dim];
  }
  std::vector<Wide> sums(count);
  const Numbers offsets = Offsets(dims, strides, 0);
  for (size_t i = 0; i < terms.size(); ++i) sums[offsets[i]] += type->Wrap(terms[i]);
  return std::ssize(sums) == graph_.TypeOf(node).element_count ? sums : std::vector<Wide>();
}

KnownElements::Numbers KnownElements::Compute(NodeId node) {
  const Module& module = graph_.module;
  const Type& type = graph_.TypeOf(node);
  const std::optional<IntegerType> integer = IntegerType::Of(module, graph_.ElementOf(node));
  if (!integer || type.dynamic_dims != 0 || type.element_count <= 0 ||
      type.element_count > kMostElements)
    return {};
  const auto count = static_cast<size_t>(type.element_count);
  const Constant constant = constants_.Of(node);
  if (constant.is_splat()) return Numbers(Afford(count) ? count : 0, constant.number.integer);
  if (constant.kind == HLOCHECK_CONSTANT_ARRAY) {
    Numbers results(Afford(count) ? count : 0);
    const Attribute& literal = module.attributes[graph_.AttributeOf(node, key::kLiteral).id()];
    return !results.empty() && module.details->ReadLiteral(module, literal, results, {})
               ? results
               : Numbers();
  }
  switch (PlainOpcode(graph_, node)) {
    case opcode::kIota: {
      std::vector<uint64_t> strides(type.dims.count);
      const auto dim = static_cast<size_t>(graph_.AttributeOf(node, key::kIotaDimension).integer());
      if (dim >= strides.size() || !Afford(count)) return {};
      strides[dim] = 1;
      Numbers results = Offsets(graph_.DimsOf(node), strides, 0);
      for (int64_t& result : results) result = static_cast<int64_t>(integer->Wrap(result));
      return results;
    }
    case opcode::kBroadcast:
    case opcode::kReshape:
    case opcode::kTranspose:
    case opcode::kReverse:
    case opcode::kSlice:
      return Rearranged(node);
    case opcode::kConcatenate:
      return Concatenated(node);
    case opcode::kGather:
      return Gathered(node);
    case opcode::kPad:
      return Padded(node);
    case opcode::kReduce:
    case opcode::kReduceWindow: {
      Numbers results;
      for (const Wide sum : Sums(node)) results.push_back(static_cast<int64_t>(integer->Wrap(sum)));
      return results;
    }
    default:
      return Elementwise(node, count);
  }
}

}  // namespace hlocheck::flow
