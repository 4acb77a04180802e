// Outlines random sets of the ops of a random module. It must compute the same terms afterwards, or
// be refused just when a path leaves a set and comes back.
#include <map>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/runner.h"
#include "tests/unit/bundled_engine.h"
#include "tests/unit/property.h"
#include "tests/unit/rewrite_harness.h"

namespace hlocheck {
namespace {

// Patterns in which {0} is the new name, and {1} and {2} are operands.
struct OutlinedSyntax {
  const char* head;  // Defines v0.
  std::vector<const char*> ops;
  const char* tail;
  const char* second_result;  // What follows the name of an op that has two.
};

// Numbers each value by the term that it is, as if all calls were inlined.
class TermNumbers {
 public:
  std::vector<size_t> OfEntry(const Module& module) {
    return Run(module, module.entry, {Number("x", {})}, {});
  }

 private:
  using Terms = std::vector<size_t>;

  size_t Number(std::string_view name, const Terms& operands) {
    const auto [found, is_new] =
        numbers_.try_emplace({std::string(name), operands}, operands_.size());
    if (is_new) operands_.push_back(operands);
    return found->second;
  }

  Terms Run(const Module& module, ComputationId id, const Terms& arguments,
            std::map<ValueId, size_t> known) {
    const Computation& computation = module.computations[id];
    const auto terms = [&](Range values) {
      Terms found;
      for (const ValueId value : module.Ids(values)) found.push_back(known.at(value));
      return found;
    };
    for (uint32_t i = 0; i < computation.parameters.count; ++i) {
      known[module.Ids(computation.parameters)[i]] = arguments.at(i);
    }
    for (const OpId each : module.Ids(module.blocks[computation.blocks.first].ops)) {
      const Op& op = module.ops[each];
      if (op.opcode == opcode::kParameter || op.opcode == opcode::kReturn) continue;
      const Terms operands = terms(op.operands);
      Terms results;
      if (op.callees.count != 0) {
        results = Run(module, module.Ids(op.callees)[0], operands, known);
      } else if (op.opcode == opcode::kGetTupleElement) {
        results = {
            operands_[operands[0]].at(module.FindAttribute(op.attributes, key::kIndex)->integer)};
      } else {
        results = {Number(Opcodes()[op.opcode].name, operands)};
      }
      for (uint32_t i = 0; i < op.results.count; ++i) known[op.results.first + i] = results.at(i);
    }
    return terms(computation.results);
  }

  std::map<std::pair<std::string, Terms>, size_t> numbers_;
  std::vector<Terms> operands_;
};

class RandomGraph {
 public:
  explicit RandomGraph(const OutlinedSyntax& syntax) : text_(syntax.head) {
    for (size_t left = 1 + AnyIndex(14); left > 0; --left) {
      const std::string_view pattern = syntax.ops[AnyIndex(syntax.ops.size())];
      Add(pattern);
      if (pattern.find(":2") != std::string_view::npos) uses_.back() += syntax.second_result;
    }
    Add(syntax.tail);
  }

  const std::string& text() const { return text_; }

  // A mask of ops, without the parameter and the last.
  uint32_t AnySet() const {
    const size_t count = uses_.size() - 2;
    uint32_t set = 0;
    for (size_t left = 1 + AnyIndex(5); left > 0; --left) set |= 2U << AnyIndex(count);
    return set;
  }

  // Constants are copied, so no path starts at one.
  bool HasDetour(uint32_t set) const {
    uint32_t late = 0;
    uint32_t copied = 0;
    for (size_t i = 0; i < reads_.size(); ++i) {
      if ((set >> i & 1U) != 0) copied |= reads_[i] & constants_;
    }
    for (size_t i = 0; i < reads_.size(); ++i) {
      if ((set >> i & 1U) != 0 && (reads_[i] & late) != 0) return true;
      if ((set >> i & 1U) == 0 && (reads_[i] & (late | (set & ~copied))) != 0) late |= 1U << i;
    }
    return false;
  }

 private:
  void Add(std::string_view pattern) {
    uint32_t reads = 0;
    const auto operand = [&](std::string_view hole) {
      if (pattern.find(hole) == std::string_view::npos) return std::string();
      const size_t index = AnyIndex(uses_.size());
      reads |= 1U << index;
      return uses_[index];
    };
    const std::string first = operand("{1}");
    const std::string second = operand("{2}");
    if (reads == 0) constants_ |= 1U << uses_.size();
    text_ += Format(fmt::runtime(pattern), uses_.emplace_back(Format("v{}", uses_.size())), first,
                    second);
    reads_.push_back(reads);
  }

  std::string text_;
  std::vector<std::string> uses_{"v0"};
  std::vector<uint32_t> reads_{0};
  uint32_t constants_ = 0;
};

void CheckOutliningKeepsTerms(const OutlinedSyntax& syntax) {
  Engine engine(BundledOptions());
  const Plan& plan = engine.PlanFor("-");
  CheckProperty([&] {
    const RandomGraph graph(syntax);
    const Editing editing(graph.text());
    std::vector<std::vector<Edit>> findings;
    for (size_t left = 1 + AnyIndex(4); left > 0; --left) {
      const uint32_t set = graph.AnySet();
      std::vector<std::string> names;
      for (uint32_t i = 0; i < 32; ++i) {
        if ((set >> i & 1U) == 0) continue;
        names.insert(AnyIndex(2) == 0 ? names.begin() : names.end(), Format("v{}", i));
      }
      constexpr Id kCallers[] = {opcode::kCall, opcode::kComposite, opcode::kFusion};
      const Edit edit = editing.Outline(names, {kCallers[AnyIndex(3)]});
      if (graph.HasDetour(set)) {
        RC_ASSERT_THROWS_AS(editing.Apply({{edit}}), Error);
      } else {
        findings.push_back({edit});
      }
    }
    if (findings.empty()) return;
    const std::string text = editing.Apply(findings);
    RC_LOG() << graph.text() << text;
    RC_ASSERT(text != graph.text());
    const std::unique_ptr<Module> after = ReadModule(Input::FromBytes(text));
    for (const Finding& finding : RunPlugins(*after, plan).findings) {
      RC_ASSERT(finding.severity != Severity::kError);
    }
    TermNumbers terms;
    RC_ASSERT(terms.OfEntry(*after) == terms.OfEntry(*ReadModule(Input::FromBytes(graph.text()))));
  });
}

}  // namespace

TEST_CASE("outlining random ops of an HLO module does not change what it computes") {
  CheckOutliningKeepsTerms(
      {"HloModule m\nENTRY main {\n  v0 = f32[] parameter(0)\n",
       {"  {0} = f32[] negate({1})\n", "  %{0} = f32[] subtract(f32[] %{1}, /* ), */ {2})\n",
        " {0} = f32[] divide({1},\n {2}), metadata={{op_name=\"}}\"}}",
        "\t{0} = f32[] constant(1)\r\n"},
       "  {0} = f32[] power({1}, {2})\n}}\n",
       ""});
}

TEST_CASE("outlining random ops of a StableHLO module does not change what it computes") {
  CheckOutliningKeepsTerms(
      {"!t = tensor<f32>\nfunc.func @main(%v0: !t) -> (!t, !t) {\n"
       "  %i = stablehlo.constant dense<0> : tensor<i32>\n",
       {"  %{0} = stablehlo.negate %{1} : !t loc(\"}}\")\n",
        " %{0} = \"stablehlo.subtract\"(%{1}, // ),\n %{2}) : (!t, !t) -> !t",
        "\t%{0} = stablehlo.constant dense<1.0> : !t\r\n",
        "  %{0}:2 = \"stablehlo.case\"(%i) ({{\n"
        "    %late = stablehlo.divide %{1}, %{2} : !t\n"
        "    stablehlo.return %{1}, %late : !t, !t\n"
        "  }}) : (tensor<i32>) -> (!t, !t)\n"},
       "  %late = stablehlo.abs %{1} : !t\n  return %late, %{2} : !t, !t\n}}\n",
       "#1"});
}

}  // namespace hlocheck
