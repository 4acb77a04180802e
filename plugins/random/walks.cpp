#include "walks.h"

#include <algorithm>

namespace hlocheck::random {
namespace {

std::vector<Instance> InstancesAround(Node node) {
  std::vector<Instance> chain;
  for (Instance instance = node.instance(); instance; instance = instance.parent())
    chain.push_back(instance);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace

std::vector<Node> ResultsOf(Instance instance, Op op) {
  std::vector<Node> leaves;
  for (const Value value : op.results()) {
    for (const Node leaf : instance.sources(value)) leaves.push_back(leaf);
  }
  return leaves;
}

std::vector<Id> PositionOf(Node node) {
  std::vector<Id> position;
  for (const Instance instance : InstancesAround(node))
    position.push_back(instance.parent() ? instance.caller().id() : instance.id());
  position.push_back(node.op().id());
  return position;
}

std::vector<Instance> InstancesApart(Node node, Node other) {
  std::vector<Instance> chain = InstancesAround(node);
  chain.erase(chain.begin(), std::ranges::mismatch(chain, InstancesAround(other)).in1);
  return chain;
}

Node CallApart(Node node, Node other) {
  for (const Instance instance : InstancesApart(node, other)) {
    if (instance.kind() != HLOCHECK_INSTANCE_CALL) continue;
    // JAX wraps the body of a `scan` in a call, whose line is the loop's.
    const Instance parent = instance.parent();
    if (!parent.is_loop_body() || !instance.computation().name().starts_with("closed_call"))
      return parent.node(instance.caller());
  }
  return node;
}

}  // namespace hlocheck::random
