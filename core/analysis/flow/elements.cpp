#include "core/analysis/flow/elements.h"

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
  const uint16_t code = graph_[node].opcode;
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

KnownElements::Numbers KnownElements::Compute(NodeId node) {
  const Module& module = graph_.module;
  const Type& type = graph_.TypeOf(node);
  const std::optional<IntegerType> integer = IntegerType::Of(module, graph_.ElementOf(node));
  if (!integer || type.dynamic_dims != 0 || type.element_count <= 0 ||
      type.element_count > kMostElements)
    return {};
  const auto count = static_cast<size_t>(type.element_count);
  if (const Constant constant = constants_.Of(node); constant.is_splat()) {
    return Numbers(Afford(count) ? count : 0, constant.number.integer);
  } else if (constant.kind == HLOCHECK_CONSTANT_ARRAY) {
    Numbers results(Afford(count) ? count : 0);
    const Attribute& literal = module.attributes[graph_.AttributeOf(node, key::kLiteral).id()];
    return !results.empty() && module.details->ReadLiteral(module, literal, results, {})
               ? results
               : Numbers();
  }
  switch (graph_[node].opcode) {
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
    default:
      return Elementwise(node, count);
  }
}

}  // namespace hlocheck::flow
