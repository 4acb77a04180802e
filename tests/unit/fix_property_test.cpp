// Generates a valid module, scatters dead code through it, and expects `fix` to give the module
// back.
#include "core/support/format.h"
#include "host/engine/fix_module.h"
#include "tests/unit/bundled_engine.h"
#include "tests/unit/property.h"

namespace hlocheck {
namespace {

// Patterns in which {0} is the new name, {1} and {2} are operands, and {3} is a callee.
struct ProgramSyntax {
  const char* header;
  const char* open_entry;
  const char* open_callee;
  const char* close;  // Returns {1}.
  const char* footer;
  const char* call;
  const char* effect;
  std::vector<const char*> pure;
};

const ProgramSyntax& HloProgramSyntax() {
  static const ProgramSyntax kSyntax{
      "HloModule m\n",
      "ENTRY {0} {{\n  p = f32[4] parameter(0)\n",
      "{0} {{\n  p = f32[4] parameter(0)\n",
      "  ROOT r = f32[4] tanh({1})\n}}\n",
      "",
      "  {0} = f32[4] call({1}), to_apply={3}\n",
      "  {0} = f32[4] custom-call({1}), custom_call_target=\"log\", "
      "custom_call_has_side_effect=true\n",
      {"  {0} = f32[4] negate({1})\n", "  %{0} = f32[4]{{0}} add(f32[4] %{1}, /* ), */ {2})\n",
       "  {0} = f32[4] reverse({1}),\n    dimensions={{0}}, metadata={{op_name=\"}}\"}}\r\n",
       "\t{0} = f32[4] constant({{...}})\n"}};
  return kSyntax;
}

const ProgramSyntax& StablehloProgramSyntax() {
  static const ProgramSyntax kSyntax{
      "!t = tensor<4xf32>\n#here = loc(\"}\")\nmodule {\n",
      "func.func @{0}(%p: !t) -> !t {{\n",
      "func.func private @{0}(%p: !t) -> !t {{\n",
      "  return %{1} : !t\n}} loc(#here)\n",
      "}\n",
      "  %{0} = call @{3}(%{1}) : (!t) -> !t\n",
      "  %{0} = stablehlo.custom_call @log(%{1}) {{has_side_effect = true}} : (!t) -> !t\n",
      {"  %{0} = stablehlo.negate %{1} : !t loc(#here)\n",
       "\t%{0} = \"stablehlo.add\"(%{1}, // ),\n    %{2}) : (!t, !t) -> !t\r\n",
       "  %{0}:2 = stablehlo.optimization_barrier %{1}, %{2} : !t, !t\n",
       "  %{0} = stablehlo.constant dense_resource<__elided__> : !t\n",
       "  %{0} = stablehlo.while(%state = %{1}) : !t cond {{\n"
       "    %go = stablehlo.constant dense<false> : tensor<i1>\n"
       "    stablehlo.return %go : tensor<i1>\n"
       "  }} do {{\n"
       "    stablehlo.return %{2} : !t\n"
       "  }}\n"}};
  return kSyntax;
}

// Decides what is needed by marking from the root and the effects, which is not how the plugin
// does.
class RandomProgram {
 public:
  explicit RandomProgram(const ProgramSyntax& syntax)
      : syntax_(syntax), functions_(1 + AnyIndex(5)) {
    for (size_t index = 0; index < functions_.size(); ++index) Generate(index);
    functions_.back().is_needed = true;
    for (size_t index = functions_.size(); index-- > 0;) Mark(functions_[index]);
  }

  std::string Text(bool with_dead_code) const {
    std::string text = syntax_.header;
    for (const Function& function : functions_) {
      if (!with_dead_code && !function.is_needed) continue;
      for (const Step& step : function.steps) {
        if (with_dead_code || step.is_needed) text += step.text;
      }
    }
    return text + syntax_.footer;
  }

 private:
  struct Step {
    std::string text;
    std::vector<size_t> operands;
    size_t callee = SIZE_MAX;
    bool is_needed = false;
  };
  struct Function {
    std::vector<Step> steps;  // The first opens it and defines its parameter; the last closes it.
    bool has_effect = false;
    bool is_needed = false;
  };

  static Step MakeStep(std::string_view pattern, const std::string& name, size_t earlier,
                       size_t callee = SIZE_MAX) {
    Step step{.callee = callee};
    const auto operand = [&](std::string_view hole) {
      if (pattern.find(hole) == std::string_view::npos) return std::string();
      const size_t index = step.operands.emplace_back(AnyIndex(earlier));
      return index == 0 ? std::string("p") : Format("v{}", index);
    };
    const std::string first = operand("{1}");
    const std::string second = operand("{2}");
    step.text = Format(fmt::runtime(pattern), name, first, second, Format("f{}", callee));
    return step;
  }

  void Generate(size_t index) {
    Function& function = functions_[index];
    std::vector<Step>& steps = function.steps;
    const bool is_entry = index + 1 == functions_.size();
    steps.push_back(
        MakeStep(is_entry ? syntax_.open_entry : syntax_.open_callee, Format("f{}", index), 0));
    for (size_t left = AnyIndex(16); left > 0; --left) {
      const size_t kind = AnyIndex(20);
      const size_t callee = kind >= 15 && index > 0 ? AnyIndex(index) : SIZE_MAX;
      const char* pattern = kind == 0 ? syntax_.effect : syntax_.pure[kind % syntax_.pure.size()];
      Step step = MakeStep(callee != SIZE_MAX ? syntax_.call : pattern, Format("v{}", steps.size()),
                           steps.size(), callee);
      step.is_needed = kind == 0 || (callee != SIZE_MAX && functions_[callee].has_effect);
      function.has_effect |= step.is_needed;
      steps.push_back(std::move(step));
    }
    steps.push_back(MakeStep(syntax_.close, "", steps.size()));
    steps.front().is_needed = steps.back().is_needed = true;
  }

  void Mark(Function& function) {
    for (size_t i = function.is_needed ? function.steps.size() : 0; i-- > 0;) {
      const Step& step = function.steps[i];
      if (!step.is_needed) continue;
      for (const size_t operand : step.operands) function.steps[operand].is_needed = true;
      if (step.callee != SIZE_MAX) functions_[step.callee].is_needed = true;
    }
  }

  const ProgramSyntax& syntax_;
  std::vector<Function> functions_;
};

void CheckFixLeavesLiveOps(const ProgramSyntax& syntax) {
  Engine engine(BundledOptions());
  const Plan& plan = engine.PlanFor("-");
  const auto property = [&] {
    const RandomProgram program(syntax);
    const FixedModule fixed =
        FixModule("-", Input::FromBytes(program.Text(true)), {&plan, &plan}, Severity::kError);
    RC_ASSERT(!fixed.has_errors);
    RC_ASSERT(fixed.revision.text() == program.Text(false));
  };
  CheckProperty(property);
}

}  // namespace

TEST_CASE("fix gives back exactly the live ops of a random HLO module") {
  CheckFixLeavesLiveOps(HloProgramSyntax());
}

TEST_CASE("fix gives back exactly the live ops of a random StableHLO module") {
  CheckFixLeavesLiveOps(StablehloProgramSyntax());
}

}  // namespace hlocheck
