// Generates valid modules in both formats, and plants one fault in them.
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/formats/read.h"
#include "core/support/format.h"
#include "host/engine/file_report.h"
#include "tests/unit/bundled_engine.h"
#include "tests/unit/property.h"

namespace hlocheck {
namespace {

using Dims = std::vector<int64_t>;

// Patterns in which {0} is the operand, {1} its type, {2} the result's type and {3} a list.
struct StepSyntax {
  const char* hlo;
  const char* mlir;
};

constexpr StepSyntax kNegate{"negate({0})", "stablehlo.negate {0} : ({1}) -> {2}"};
constexpr StepSyntax kAdd{"add({0}, {0})", "stablehlo.add {0}, {0} : ({1}, {1}) -> {2}"};
constexpr StepSyntax kReshape{"reshape({0})", "stablehlo.reshape {0} : ({1}) -> {2}"};
constexpr StepSyntax kTranspose{"transpose({0}), dimensions={{{3}}}",
                                "stablehlo.transpose {0}, dims = [{3}] : ({1}) -> {2}"};
constexpr StepSyntax kBroadcast{"broadcast({0}), dimensions={{{3}}}",
                                "stablehlo.broadcast_in_dim {0}, dims = [{3}] : ({1}) -> {2}"};
constexpr StepSyntax kConcatenate{"concatenate({0}, {0}), dimensions={{{3}}}",
                                  "stablehlo.concatenate {0}, {0}, dim = {3} : ({1}, {1}) -> {2}"};
constexpr StepSyntax kReduce{"reduce({0}, %zero), dimensions={{{3}}}, to_apply=sum",
                             "stablehlo.reduce({0} init: %zero) applies stablehlo.add across "
                             "dimensions = [{3}] : ({1}, tensor<f32>) -> {2}"};
constexpr StepSyntax kDot{
    "dot({0}, {0}), lhs_contracting_dims={{{3}}}, rhs_contracting_dims={{{3}}}",
    "stablehlo.dot_general {0}, {0}, contracting_dims = [{3}] x [{3}] : ({1}, {1}) -> {2}"};

struct RandomOp {
  const StepSyntax* syntax;
  Dims result;
  Dims list = {};
};

// Works out the result here, by the ops' definitions. Ranks stay from 1 to 5, and sizes above 1.
RandomOp AnyOpOn(const Dims& operand) {
  const auto axis = static_cast<int64_t>(AnyIndex(operand.size()));
  Dims order(operand.size());
  std::iota(order.begin(), order.end(), 0);
  Dims rest = operand;
  rest.erase(rest.begin() + axis);
  Dims result = operand;
  const int64_t count = std::accumulate(operand.begin(), operand.end(), 1L, std::multiplies());
  switch (count > 100000 ? AnyIndex(4) : AnyIndex(8)) {
    case 0:
      return {&kAdd, result};
    case 1:
      return {&kReshape, {count}};
    case 2:
      std::rotate(order.begin(), order.begin() + axis, order.end());
      std::rotate(result.begin(), result.begin() + axis, result.end());
      return {&kTranspose, result, order};
    case 3:
      if (rest.empty()) break;
      return {&kReduce, rest, {axis}};
    case 4:
      result[axis] *= 2;
      return {&kConcatenate, result, {axis}};
    case 5:
      if (rest.empty() || rest.size() > 2) break;
      result = rest;
      result.insert(result.end(), rest.begin(), rest.end());
      return {&kDot, result, {axis}};
    default:
      if (operand.size() == 5) break;
      result.insert(result.begin(), 2 + static_cast<int64_t>(AnyIndex(3)));
      std::iota(order.begin(), order.end(), 1);
      return {&kBroadcast, result, order};
  }
  return {&kNegate, result};
}

enum class Fault { kResult, kAxis, kOperand, kOpcode, kPunctuation, kNone };

class FaultyModule {
 public:
  FaultyModule(bool is_hlo, Fault fault) : is_hlo_(is_hlo) {
    const size_t count = 1 + AnyIndex(12);
    culprit_ = 1 + AnyIndex(count);
    for (size_t i = 1; i <= count; ++i) AddOp(i == culprit_ ? fault : Fault::kNone);
  }

  std::string Text() const {
    if (is_hlo_) {
      return Format(
          "HloModule m\nsum {{\n  a = f32[] parameter(0)\n  b = f32[] parameter(1)\n"
          "  ROOT c = f32[] add(a, b)\n}}\nENTRY main {{\n  v0 = {} parameter(0)\n"
          "  zero = f32[] constant(0)\n{}}}\n",
          TypeText(values_[0]), body_);
    }
    return Format(
        "func.func @main(%v0: {}) {{\n  %zero = stablehlo.constant dense<0.0> : tensor<f32>\n"
        "{}  return\n}}\n",
        TypeText(values_[0]), body_);
  }
  size_t FaultyLine() const { return culprit_ + (is_hlo_ ? 9 : 2); }

 private:
  std::string TypeText(const Dims& dims) const {
    return is_hlo_ ? fmt::format("f32[{}]", fmt::join(dims, ","))
                   : fmt::format("tensor<{}xf32>", fmt::join(dims, "x"));
  }

  void AddOp(Fault fault) {
    const size_t operand = AnyIndex(values_.size());
    RandomOp op = AnyOpOn(values_[operand]);
    if (fault == Fault::kAxis && op.list.empty()) fault = Fault::kResult;
    if (fault == Fault::kAxis) op.list.back() = 9;
    if (fault == Fault::kResult) ++op.result.back();
    const std::string name = fault == Fault::kOperand ? "%missing" : Format("%v{}", operand);
    std::string text =
        fmt::format(fmt::runtime(is_hlo_ ? op.syntax->hlo : op.syntax->mlir), name,
                    TypeText(values_[operand]), TypeText(op.result), fmt::join(op.list, ","));
    if (fault == Fault::kOpcode) text.insert(text.find_first_of("( "), "z");
    if (fault == Fault::kPunctuation) text.insert(text.find('%'), "? ");
    body_ +=
        Format("  %v{} = {}{}\n", values_.size(), is_hlo_ ? TypeText(op.result) + " " : "", text);
    values_.push_back(op.result);
  }

  bool is_hlo_;
  size_t culprit_;
  std::vector<Dims> values_{{2, 3}};
  std::string body_;
};

std::vector<size_t> LinesOfComplaints(const std::string& text, const Plan& plan) {
  const std::unique_ptr<Module> module = ReadModule(Input::FromBytes(text));
  const FileReport report = DescribeResult("-", *module, RunPlugins(*module, plan), plan);
  RC_ASSERT(report.failure.empty());
  std::vector<size_t> lines;
  for (const ReportedFinding& finding : report.findings) {
    RC_LOG() << finding.message << '\n';
    if (finding.severity > Severity::kNote) lines.push_back(finding.spot.line);
  }
  RC_LOG() << text;
  return lines;
}

}  // namespace

TEST_CASE("a random valid module gets no error and no warning") {
  Engine engine(BundledOptions());
  CheckProperty([&] {
    const FaultyModule module(AnyIndex(2) == 0, Fault::kNone);
    RC_ASSERT(LinesOfComplaints(module.Text(), engine.PlanFor("-")).empty());
  });
}

TEST_CASE("one fault in a random module gets one finding, on its line") {
  Engine engine(BundledOptions());
  CheckProperty([&] {
    const auto fault = static_cast<Fault>(AnyIndex(static_cast<size_t>(Fault::kNone)));
    const FaultyModule module(AnyIndex(2) == 0, fault);
    RC_ASSERT(LinesOfComplaints(module.Text(), engine.PlanFor("-")) ==
              std::vector{module.FaultyLine()});
  });
}

}  // namespace hlocheck
