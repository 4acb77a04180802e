// Finds where numbers were computed, past the ops that only move or store them.
#pragma once

#include <hlocheck/sdk.h>

#include <functional>

namespace hlocheck::numerics::singularities {

using namespace sdk;

// The node from which `node` takes its numbers unchanged, or false. That includes the residuals
// that `grad` hands from a forward `scan`, `cond` or `shard_map` to the backward one.
Node MovedFrom(Node node);
// The end of a chain of those.
Node Source(Node node);
// Node::Equals(), which is quick where they differ or join soon.
bool AreEqual(Node a, Node b);
inline bool HaveOneSource(Node a, Node b) { return AreEqual(Source(a), Source(b)); }
// Branches share the slots for their residuals. If `node` is such a slot and `reader` is in a
// branch with the same selector, this is what that branch put there; otherwise false.
Node ResidualFor(Node node, Instance reader);
// Source(), which also looks into those.
Node SourceFor(Node node, Instance reader);

// The only input of an elementwise op that is no constant, or false.
Node SoleVariable(Node node);
// Whether it is a `reduce` or an `all-reduce` of one array, by that op.
bool Reduces(Node node, Opcode by);
inline bool IsSum(Node node) { return Reduces(node, "add"_op); }

// The conditions of which it is the first true one's number, as in `jnp.select`; or else empty.
List<Node> ConditionsOf(Node node);

// Whether `wanted` holds of the node, or of one of a few that it is computed from.
bool IsNear(Node node, const std::function<bool(Node)>& wanted, int most_steps);

// The natural logarithm of the least power of 2 that a float type cannot hold.
double OverflowExponent(Element element);

}  // namespace hlocheck::numerics::singularities
