#include "core/analysis/flow/scalar.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/ir/decoded_elements.h"

namespace hlocheck::flow {

std::optional<IntegerType> IntegerType::Of(const Module& module, ElementId element) {
  if (element == kNone) return {};
  const Element& record = module.elements[element];
  if (record.kind < HLOCHECK_ELEMENT_BOOL || record.kind > HLOCHECK_ELEMENT_UNSIGNED) return {};
  IntegerType type;
  type.bits_ = record.bits;
  type.is_signed_ = record.kind == HLOCHECK_ELEMENT_SIGNED;
  type.is_bool_ = record.kind == HLOCHECK_ELEMENT_BOOL;
  return type;
}

Comparison Comparison::Of(const Graph& graph, NodeId compare) {
  const std::string direction = graph.AttributeOf(compare, key::kDirection).string();
  return {direction.starts_with('L') || direction == "NE",
          direction == "EQ" || direction == "LE" || direction == "GE",
          direction.starts_with('G') || direction == "NE"};
}

uint16_t PlainOpcode(Graph& graph, NodeId node) {
  if (graph[node].opcode != opcode::kBitcast) return graph[node].opcode;
  const Module& module = graph.module;
  const auto is_row_major = [&](ValueId id) {
    const Value& value = module.values[id];
    const std::span<const int64_t> dims = module.Ints(module.types[value.type].dims);
    if (std::ssize(dims) - std::ranges::count(dims, 1) <= 1) return true;
    return value.layout != kNone && module.layouts[value.layout].details == kNone &&
           std::ranges::is_sorted(module.Ints(module.layouts[value.layout].minor_to_major),
                                  std::greater());
  };
  const NodeId input = graph.Input(node, 0);
  const bool reshapes =
      graph.ElementOf(node) != kNone && graph.ElementOf(input) == graph.ElementOf(node) &&
      graph.TypeOf(input).element_count == graph.TypeOf(node).element_count &&
      is_row_major(graph[node].value) && is_row_major(graph.Operand(graph[node].op, 0));
  return reshapes ? opcode::kReshape : opcode::kBitcast;
}

NodeId Unconverted(Graph& graph, NodeId node) {
  constexpr int kMostSteps = 8;
  for (int step = 0; step < kMostSteps && graph[node].opcode == opcode::kConvert; ++step) {
    if (graph.ElementOf(graph.Input(node, 0)) != graph.ElementOf(node)) break;
    node = graph.Input(node, 0);
  }
  return node;
}

uint16_t ReducerOf(const Graph& graph, NodeId node) {
  const Module& module = graph.module;
  const Op& op = module.ops[graph[node].op];
  if (op.operands.count != 2 || op.callees.count != 1) return opcode::kOpaque;
  const Computation& reducer = module.computations[module.Ids(op.callees)[0]];
  const OpId step =
      reducer.results.count == 1 ? module.values[module.Ids(reducer.results)[0]].op : kNone;
  return step != kNone && std::ranges::is_permutation(module.Ids(module.ops[step].operands),
                                                      module.Ids(reducer.parameters))
             ? module.ops[step].opcode
             : uint16_t{opcode::kOpaque};
}

std::optional<size_t> PrefixDimension(Graph& graph, NodeId node) {
  const auto ints = [&](KeyId key) { return graph.AttributeOf(node, key).ints(); };
  const auto all_are = [&](KeyId key, int64_t number) {
    return std::ranges::count(ints(key), number) == std::ssize(ints(key));
  };
  const std::span<const int64_t> dims = graph.DimsOf(node);
  const std::span<const int64_t> window = ints(key::kWindowDimensions);
  const std::span<const int64_t> padding = ints(key::kPaddingLow);
  if (window.size() != dims.size() || padding.size() != dims.size() ||
      !all_are(key::kWindowStrides, 1) || !all_are(key::kBaseDilations, 1) ||
      !all_are(key::kWindowDilations, 1) || !all_are(key::kPaddingHigh, 0) ||
      !std::ranges::equal(dims, graph.DimsOf(graph.Input(node, 0)))) {
    return {};
  }
  std::optional<size_t> along;
  for (size_t dim = 0; dim < dims.size(); ++dim) {
    if (window[dim] == 1 && padding[dim] == 0) continue;
    if (along || window[dim] != dims[dim] || padding[dim] != dims[dim] - 1) return {};
    along = dim;
  }
  return along;
}

bool ScalarOp::Evaluates(uint16_t code) {
  using namespace opcode;
  static constexpr auto kIsEvaluated = [] {
    std::array<bool, kCount> table{};
    for (const auto each : {kAbs,
                            kAdd,
                            kAnd,
                            kCeil,
                            kClamp,
                            kCompare,
                            kConvert,
                            kDivide,
                            kFloor,
                            kMaximum,
                            kMinimum,
                            kMultiply,
                            kNegate,
                            kNot,
                            kOr,
                            kRemainder,
                            kSelect,
                            kShiftLeft,
                            kShiftRightArithmetic,
                            kShiftRightLogical,
                            kSign,
                            kSqrt,
                            kSubtract,
                            kXor})
      table[each] = true;
    return table;
  }();
  return kIsEvaluated[code];
}

std::optional<ScalarOp> ScalarOp::Of(Graph& graph, NodeId node) {
  const Module& module = graph.module;
  ScalarOp op;
  op.opcode_ = graph[node].opcode;
  if (!Evaluates(op.opcode_)) return {};
  const std::span<const NodeId> inputs = graph.Inputs(node);
  if (inputs.empty() || inputs.size() > kMostInputs) return {};
  const ElementId input = graph.ElementOf(inputs.back());
  op.module_ = &module;
  op.result_element_ = graph.ElementOf(node);
  op.result_ = IntegerType::Of(module, op.result_element_);
  op.input_ = IntegerType::Of(module, input);
  if (op.opcode_ == opcode::kCompare) op.comparison_ = Comparison::Of(graph, node);
  if ((!op.result_ && !IsFloat(module, op.result_element_)) ||
      (!op.input_ && !IsFloat(module, input)))
    return {};
  return op;
}

std::optional<Wide> ScalarOp::OnIntegers(Wide a, Wide b, Wide c) const {
  const bool is_bool = input_->is_bool();
  const bool shifts_all_out = b < 0 || b >= input_->bits();
  switch (opcode_) {
    case opcode::kAdd:
      return is_bool ? a | b : a + b;
    case opcode::kSubtract:
      return a - b;
    case opcode::kMultiply:
      return static_cast<uint64_t>(a) * static_cast<uint64_t>(b);
    case opcode::kDivide:
      return b != 0 ? std::optional(a / b) : std::nullopt;
    case opcode::kRemainder:
      return b != 0 ? std::optional(a % b) : std::nullopt;
    case opcode::kMaximum:
      return std::max(a, b);
    case opcode::kMinimum:
      return std::min(a, b);
    case opcode::kClamp:
      return std::min(std::max(a, b), c);
    case opcode::kNegate:
      return -a;
    case opcode::kAbs:
      return a < 0 ? -a : a;
    case opcode::kSign:
      return std::clamp<Wide>(a, -1, 1);
    case opcode::kAnd:
      return a & b;
    case opcode::kOr:
      return a | b;
    case opcode::kXor:
      return a ^ b;
    case opcode::kNot:
      return ~a;
    case opcode::kShiftLeft:
      return shifts_all_out ? 0 : static_cast<uint64_t>(a) << static_cast<int>(b);
    case opcode::kShiftRightLogical:
      return shifts_all_out ? 0 : (a & ((Wide{1} << input_->bits()) - 1)) >> b;
    case opcode::kShiftRightArithmetic:
      if (input_->lowest() == 0) return {};
      return a >> (shifts_all_out ? input_->bits() : b);
    case opcode::kCompare:
      return a < b ? comparison_.if_less : a == b ? comparison_.if_equal : comparison_.if_greater;
    default:
      return {};
  }
}

std::optional<double> ScalarOp::OnFloats(double a, double b, double c) const {
  const bool has_nan = std::isnan(a) || std::isnan(b) || std::isnan(c);
  switch (opcode_) {
    case opcode::kAdd:
      return a + b;
    case opcode::kSubtract:
      return a - b;
    case opcode::kMultiply:
      return a * b;
    case opcode::kDivide:
      return a / b;
    case opcode::kNegate:
      return -a;
    case opcode::kAbs:
      return std::abs(a);
    case opcode::kSqrt:
      return std::sqrt(a);
    case opcode::kFloor:
      return std::floor(a);
    case opcode::kCeil:
      return std::ceil(a);
    case opcode::kMaximum:
      return has_nan ? NAN : std::max(a, b);
    case opcode::kMinimum:
      return has_nan ? NAN : std::min(a, b);
    case opcode::kClamp:
      return has_nan ? NAN : std::min(std::max(a, b), c);
    case opcode::kCompare:
      // A total order and a partial one differ on these.
      if (has_nan || (a == b && std::signbit(a) != std::signbit(b))) return {};
      return a < b ? comparison_.if_less : a == b ? comparison_.if_equal : comparison_.if_greater;
    default:
      return {};
  }
}

std::optional<Number> ScalarOp::Convert(Number number) const {
  const double real = input_ ? static_cast<double>(input_->Wrap(number.integer)) : number.real;
  // Rounding twice, by way of a double, can give another float than rounding once.
  if (!result_ && input_ && static_cast<Wide>(real) != input_->Wrap(number.integer)) return {};
  if (!result_) return Number{.real = RoundToFloat(*module_, result_element_, real)};
  if (result_->is_bool()) return Number{real != 0 ? 1 : 0};
  if (input_) return Number{static_cast<int64_t>(result_->Wrap(input_->Wrap(number.integer)))};
  const bool fits = real >= static_cast<double>(result_->lowest()) &&
                    real < static_cast<double>(result_->highest() + 1);
  return fits ? std::optional(Number{static_cast<int64_t>(static_cast<Wide>(real))}) : std::nullopt;
}

std::optional<Number> ScalarOp::operator()(std::span<const Number, kMostInputs> inputs) const {
  const auto [a, b, c] = std::tie(inputs[0], inputs[1], inputs[2]);
  if (opcode_ == opcode::kSelect) return a.integer != 0 ? b : c;
  if (opcode_ == opcode::kConvert) return Convert(a);
  if (input_) {
    const auto wide =
        OnIntegers(input_->Wrap(a.integer), input_->Wrap(b.integer), input_->Wrap(c.integer));
    if (!wide || !result_) return {};
    return Number{static_cast<int64_t>(result_->Wrap(*wide))};
  }
  const std::optional<double> real = OnFloats(a.real, b.real, c.real);
  if (!real) return {};
  return result_ ? Number{*real != 0 ? 1 : 0}
                 : Number{.real = RoundToFloat(*module_, result_element_, *real)};
}

}  // namespace hlocheck::flow
