#include "generators.h"

#include <algorithm>
#include <array>

namespace hlocheck::random {
namespace {

// Threefry's third key word is the xor of the other two and this.
constexpr double kThreefryParity = 0x1BD11BDA;

bool IsWord(Type type) { return type && type.is_static_array() && type.element() == "u32"_element; }

Node FirstReader(Node node, Opcode opcode) {
  for (const Reader reader : node.readers()) {
    if (reader.node.is(opcode)) return reader.node;
  }
  return {};
}

// The loop rotates the key words, and adds to the two words of the state.
bool ReadRolledRounds(Node carried_key, Generator& generator) {
  constexpr size_t kMostCarries = 16;
  const Op loop = carried_key.op();
  if (loop.results().size() > kMostCarries || loop.type().members().size() > kMostCarries ||
      !carried_key.input(1).is_carry()) {
    return false;
  }
  for (const Node result : ResultsOf(carried_key.instance().parent(), loop)) {
    if (result.kind() != HLOCHECK_NODE_LOOP_RESULT || result.op() != loop) continue;
    const Node carry = result.input(0);
    if (!IsWord(result.type()) || !carry.is_carry() || !carry.input(1).is("add"_op)) continue;
    generator.counter.push_back(carry.input(0));
    generator.outputs.push_back(result);
  }
  return generator.outputs.size() == 2;
}

// The first word of the state takes 25 additions: 20 rounds, and a key word after every fourth.
bool ReadUnrolledRounds(Node last_addition, Generator& generator) {
  constexpr int kAdditions = 25;
  if (FirstReader(last_addition, "add"_op)) return false;
  Node first_round = last_addition;
  for (int i = 1; i < kAdditions; ++i) {
    first_round = first_round.input(0);
    if (!first_round.is("add"_op)) return false;
  }
  // The second word takes a key word and a count, which a compiler may have added up.
  Node second = FirstReader(last_addition.input(0), "xor"_op);
  for (int i = 0; second && i < 2; ++i) {
    if (const Node sum = FirstReader(second, "add"_op)) second = sum;
  }
  generator.counter = {first_round.input(0), first_round.input(1)};
  generator.outputs = {last_addition, second};
  return second.is("add"_op);
}

// Whether it is `xor(xor(a, b), constant)`, going by the ops alone.
bool MayBeParity(Op op, size_t constant) {
  if (op.operands().size() != 2 || op.results().size() != 1 || !IsWord(op.type())) return false;
  const Op producer = op.operand(constant).op();
  return !producer || producer.is("constant"_op, "broadcast"_op, "parameter"_op);
}

}  // namespace

void Generators::AddThreefry(Node parity, Node both_words) {
  constexpr size_t kMostEdges = 256;
  for (const Node word : Downstream(std::array{parity}, kMostEdges, Rearranges)) {
    for (const Reader reader : word.readers()) {
      const Node node = reader.node;
      Generator generator{{both_words.input(0), both_words.input(1)}, {}, {}, true};
      const bool enters_loop =
          node.is_carry() && reader.input == 0 && node.instance().is_loop_body();
      if (enters_loop ? ReadRolledRounds(node, generator)
                      : node.is("add"_op) && ReadUnrolledRounds(node, generator)) {
        all_.push_back(std::move(generator));
      }
    }
  }
}

Generators::Generators(const Context& context) {
  const Module module = context.module();
  const auto add_if_parity = [&](Node node) {
    for (const size_t side : {0, 1}) {
      if (node.input(side).is("xor"_op) && node.input(1 - side).splat() == kThreefryParity)
        AddThreefry(node, node.input(side));
    }
  };
  const auto add_kernel = [&](Node node) {
    std::vector<Node> outputs = ResultsOf(node.instance(), node.op());
    if (node.inputs().size() < 4 || outputs.size() != 2) return;
    all_.push_back({{node.input(0), node.input(1)}, {node.input(2), node.input(3)}, outputs});
  };
  const auto add_bit_generator = [&](Node node) {
    const std::vector<Node> outputs = ResultsOf(node.instance(), node.op());
    if (node.inputs().size() == 1 && outputs.size() == 2)
      all_.push_back({{node.input(0)}, {}, {outputs[1]}});
  };
  for (const Node node : NodesOf(module, "xor"_op)) {
    if (MayBeParity(node.op(), 0) || MayBeParity(node.op(), 1)) add_if_parity(node);
  }
  for (const Node node : NodesOf(module, "rng-bit-generator"_op)) add_bit_generator(node);
  for (const Op call : module.ops("custom-call"_op)) {
    if (call.string("custom_call_target"_key).find("threefry2x32") != std::string_view::npos)
      ForEachNode(call, add_kernel);
  }

  std::vector<std::pair<std::vector<Id>, size_t>> order;
  for (size_t i = 0; i < all_.size(); ++i) {
    if (all_[i].node().element_count() != 0) order.emplace_back(PositionOf(all_[i].node()), i);
  }
  std::ranges::sort(order);
  std::vector<Generator> found = std::exchange(all_, {});
  for (const auto& [position, index] : order) {
    if (Making(found[index].node()) != nullptr) continue;
    for (const Node output : found[index].outputs) by_output_.emplace(output.id(), all_.size());
    all_.push_back(std::move(found[index]));
  }
}

const Generator* Generators::Making(Node output) const {
  const auto found = by_output_.find(output.id());
  return found != by_output_.end() ? &all_[found->second] : nullptr;
}

}  // namespace hlocheck::random
