#include "implied_ranks.h"

#include <algorithm>

namespace hlocheck::sharding {
namespace {

using Ranks = std::vector<size_t>;

// It recurses as deep as tuples nest.
void AddRanks(Type type, Ranks& ranks) {
  if (!type.is_tuple()) ranks.push_back(type.rank());
  for (const Type member : type.members()) AddRanks(member, ranks);
}

Ranks RanksOf(Type type) {
  Ranks ranks;
  if (type) AddRanks(type, ranks);
  return ranks;
}

Ranks RanksOf(List<Value> values) {
  Ranks ranks;
  for (const Value value : values) AddRanks(value.type(), ranks);
  return ranks;
}

bool Fits(const WantedRanks& wanted, const Ranks& ranks) {
  if (!wanted.is_shared && wanted.ranks.size() != ranks.size()) return false;
  for (size_t i = 0; i < ranks.size(); ++i) {
    if (wanted.ranks[wanted.is_shared ? 0 : i].value_or(ranks[i]) != ranks[i]) return false;
  }
  return true;
}

// What the signatures around a parameter or a root say of it.
std::vector<Ranks> DeclaredElsewhere(Op op) {
  const Computation computation = op.computation();
  const bool is_parameter = op.is("parameter"_op);
  if (!is_parameter && op != computation.root()) return {};
  const Key key = is_parameter ? "parameter_types"_key : "result_types"_key;
  const auto number = static_cast<size_t>(op.integer("parameter_number"_key));
  std::vector<Ranks> found{RanksOf(computation.attribute(key)[number].type())};
  if (computation.is_entry()) {
    found.push_back(
        RanksOf(op.module().attribute("entry_computation_layout"_key)[key][number].type()));
  }
  return found;
}

// Empty if the operands do not tell. Where the attributes are wrong, it may be any number.
Ranks ImpliedByOperands(Op op) {
  const List<Value> operands = op.operands();
  const auto count = [&](const Key& key) { return op.ints(key).size(); };
  if (op.is("call"_op, "composite"_op, "conditional"_op, "fusion"_op)) {
    return op.callees().empty() ? Ranks() : RanksOf(op.callee().results());
  }
  if (operands.empty()) return {};
  const Type first = operands[0].type();
  if (op.is("get-tuple-element"_op)) {
    const auto index = static_cast<size_t>(op.integer("index"_key));
    return index < first.members().size() ? RanksOf(first.members()[index]) : Ranks();
  }
  if (op.is("reduce"_op)) return Ranks(operands.size() / 2, first.rank() - count("dimensions"_key));
  if (op.is("reduce-window"_op, "scatter"_op)) return Ranks(operands.size() / 2, first.rank());
  if (op.is("topk"_op)) return {first.rank(), first.rank()};
  if (op.is("dot"_op) && operands.size() > 1) {
    return {first.rank() + operands[1].type().rank() - count("lhs_batch_dims"_key) -
            2 * count("lhs_contracting_dims"_key)};
  }
  if (op.is("gather"_op) && operands.size() > 1) {
    const size_t indices = operands[1].type().rank();
    const bool has_vector = static_cast<size_t>(op.integer("index_vector_dim"_key)) < indices;
    return {count("offset_dims"_key) + indices - (has_vector ? 1 : 0)};
  }
  if (op.opcode().is_collective() || op.is("opt-barrier"_op, "sort"_op, "tuple"_op, "while"_op)) {
    return RanksOf(operands);
  }
  if (op.is("broadcast"_op, "custom-call"_op, "reshape"_op)) return {};
  // Most ops keep the rank of their main operand, which scalars may precede.
  return op.is("clamp"_op, "select"_op) && operands.size() > 1 ? RanksOf(operands[1].type())
                                                               : RanksOf(first);
}

// Only the declared type gives these ops a rank, so a dimension too many or too few shows as a
// misfit.
bool MayMiscountDimensions(Op op) {
  if (op.operands().empty() || op.results().size() != 1) return false;
  const Type from = op.operand(0).type();
  if (op.is("reshape"_op)) return from.element_count() != op.type().element_count();
  if (!op.is("broadcast"_op)) return false;
  const Ints dimensions = op.ints("dimensions"_key);
  for (size_t i = 0; i < std::min(dimensions.size(), from.rank()); ++i) {
    const auto dim = static_cast<size_t>(dimensions[i]);
    if (dim >= op.type().rank() || (from.dim(i) != 1 && from.dim(i) != op.type().dim(dim)))
      return true;
  }
  return false;
}

}  // namespace

WantedRanks RanksOfTiling(Sharding sharding) {
  const auto rank = [](Sharding one) {
    return one.is_tiled() ? std::optional(one.tiles().size()) : std::nullopt;
  };
  if (!sharding.is_tuple()) return {{rank(sharding)}, true};
  WantedRanks wanted;
  for (const Sharding element : sharding.elements()) wanted.ranks.push_back(rank(element));
  return wanted;
}

WantedRanks RanksOfShardy(Attribute per_value) {
  WantedRanks wanted;
  for (const Attribute sharding : per_value) {
    wanted.ranks.emplace_back(sharding["dimension_shardings"_key].size());
  }
  return wanted;
}

bool FitsIntendedType(Op op, const WantedRanks& wanted) {
  if (Fits(wanted, RanksOf(op.results()))) return false;
  std::vector<Ranks> candidates = DeclaredElsewhere(op);
  candidates.push_back(ImpliedByOperands(op));
  const auto fits = [&](const Ranks& ranks) { return !ranks.empty() && Fits(wanted, ranks); };
  return MayMiscountDimensions(op) || std::ranges::any_of(candidates, fits);
}

}  // namespace hlocheck::sharding
