// Whatever the flow analyses say of a generated program, running it bears out.
#include <map>
#include <set>

#include "core/analysis/flow/flow.h"
#include "core/formats/read.h"
#include "tests/unit/integer_programs.h"
#include "tests/unit/property.h"

namespace hlocheck::integer_programs {
namespace {

using flow::InstanceId;
using flow::NodeId;

// One run of a program, which compares each value with what is said of it.
class Trial {
 public:
  Trial(const Module& module, flow::Flow& flow) : module_(module), flow_(flow) {
    for (ValueId id = 0; id < module.values.size(); ++id)
      values_[std::string(module.Text(module.value_names.at(id)))] = id;
  }

  void Check(const Function& entry, Leaves arguments) {
    try {
      Run(entry, flow_.graph.instances.Of(module_.entry)[0], std::move(arguments));
    } catch (const TooLong&) {
      return;
    }
    for (const auto& [key, seen] : seen_) {
      const auto& [instance, node, is_unwrapped] = key;
      const flow::Interval said =
          is_unwrapped ? flow_.ranges.Unwrapped(node) : flow_.ranges.Of(node, instance);
      Expect(said.low <= seen.low && seen.high <= said.high, "is in its interval", *seen.step);
      Expect(!said.is_low_reached || said.low == seen.low, "reaches its low end", *seen.step);
      Expect(!said.is_high_reached || said.high == seen.high, "reaches its high end", *seen.step);
    }
  }

 private:
  // A loop may never end.
  struct TooLong : std::exception {};
  struct Seen {
    const Step* step;
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
  };

  static void Expect(bool holds, const char* claim, const Step& step) {
    if (!holds) RC_FAIL(fmt::format("it is false that {} {}", step.name, claim));
  }

  void See(InstanceId instance, NodeId node, bool is_unwrapped, const Step& step,
           const Numbers& numbers) {
    Seen& seen = seen_.try_emplace({instance, node, is_unwrapped}, Seen{&step}).first->second;
    for (const int64_t number : numbers) {
      seen.low = std::min(seen.low, number);
      seen.high = std::max(seen.high, number);
    }
  }

  // Whether the op's result before it wraps is the same number for everyone.
  bool IsArithmetic(OpId op) const {
    const uint16_t code = module_.ops[op].opcode;
    return code == opcode::kAdd || code == opcode::kSubtract || code == opcode::kMultiply ||
           code == opcode::kConvert || code == opcode::kNegate || code == opcode::kAbs ||
           code == opcode::kShiftLeft || code == opcode::kReduce || code == opcode::kReduceWindow;
  }

  void CheckNumbers(NodeId node, const Step& step, const Numbers& numbers) {
    const flow::Constant constant = flow_.constants.Of(node);
    Expect(!constant.is_splat() || numbers == Numbers(numbers.size(), constant.number.integer),
           "is its constant", step);
    const std::span<const int64_t> elements = flow_.elements.Of(node);
    Expect(elements.empty() || std::ranges::equal(elements, numbers), "has its elements", step);
  }

  Leaves Run(const Function& function, InstanceId instance, Leaves arguments) {
    Frame frame{std::move(arguments)};
    std::map<uint64_t, Numbers> by_value_number;
    for (const Step& step : function.steps) {
      if (--steps_left_ < 0) throw TooLong();
      const ValueId value = values_.at(step.name);
      const OpId op = module_.values[value].op;
      std::array<int64_t, 2> runs{};
      frame.call = [&](const Function& callee, uint32_t number, Leaves passed) {
        const InstanceId inner = flow_.graph.instances.Enter(instance, op, number);
        const int64_t trips = flow_.ranges.Trips(inner);
        Expect(++runs.at(number) <= trips || trips == HLOCHECK_UNBOUNDED, "stops in time", step);
        return Run(callee, inner, std::move(passed));
      };
      Leaves leaves = step.run(frame);
      for (uint32_t number = 0; number < 2 && module_.ops[op].opcode == opcode::kWhile; ++number) {
        const int64_t trips = flow_.ranges.Trips(flow_.graph.instances.Enter(instance, op, number));
        Expect(trips == HLOCHECK_UNBOUNDED || trips == runs.at(number), "makes its trips", step);
      }
      for (uint32_t leaf = 0; leaf < leaves.size(); ++leaf) {
        const NodeId node = flow_.graph.SourceOf({instance, value, leaf});
        Numbers& numbers = leaves[leaf];
        if (IsArithmetic(op)) See(instance, node, true, step, numbers);
        for (int64_t& number : numbers) number = step.leaves[leaf].Wrap(number);
        See(instance, node, false, step, numbers);
        CheckNumbers(node, step, numbers);
        const auto equal = by_value_number.try_emplace(flow_.value_numbers.Of(node), numbers).first;
        Expect(equal->second == numbers, "equals the others of its value number", step);
      }
      frame.values.push_back(std::move(leaves));
    }
    return frame.values.back();
  }

  const Module& module_;
  flow::Flow& flow_;
  std::map<std::string, ValueId> values_;
  std::map<std::tuple<InstanceId, NodeId, bool>, Seen> seen_;
  int steps_left_ = 1500;
};

// `readers` is the inverse of `inputs`.
void CheckReaders(flow::Flow& flow) {
  flow::Graph& graph = flow.graph;
  for (ValueId value = 0; value < graph.module.values.size(); ++value) {
    for (const InstanceId instance : graph.instances.Of(graph.module.values[value].computation))
      graph.SourcesOf(instance, value);
  }
  using Edge = std::tuple<NodeId, NodeId, uint32_t>;
  std::multiset<Edge> forwards;
  std::multiset<Edge> backwards;
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const auto& [reader, input] : flow.readers.Of(node)) {
      if (input == kNone) continue;
      RC_ASSERT(graph.Input(reader, input) == node);
      if (graph[reader].value != kNone) forwards.emplace(node, reader, input);
    }
    // A branch as a whole reads the selector, on behalf of its results.
    uint32_t input = graph[node].kind == HLOCHECK_NODE_BRANCH_RESULT ? 1 : 0;
    for (; graph[node].value != kNone && input < graph.Inputs(node).size(); ++input)
      backwards.emplace(graph.Input(node, input), node, input);
  }
  RC_ASSERT(forwards == backwards);
}

TEST_CASE("what the flow analyses say of a program is true when it runs") {
  CheckProperty([] {
    Program program(AnyIndex(size_t{1} << 40U));
    RC_LOG(program.text());
    const auto module = ReadModule(Input::FromBytes(program.text()));
    RC_ASSERT(module->findings.empty());
    flow::Flow flow(*module);
    Trial(*module, flow).Check(program.entry(), program.AnyArguments());
    CheckReaders(flow);
  });
}

}  // namespace
}  // namespace hlocheck::integer_programs
