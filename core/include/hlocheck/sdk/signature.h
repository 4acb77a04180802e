// Compares an op's operands and results with those of a computation that it calls.
#pragma once

#include <algorithm>
#include <string>

#include "context.h"
#include "graph.h"
#include "match.h"
#include "names.h"

namespace hlocheck::sdk {
namespace detail {

// Whether the op that first reads a parameter has an error, as it mostly does if the parameter has
// the wrong type.
inline bool HasTrippedReader(Value parameter) {
  if (parameter.users().empty()) return false;
  const Op reader = parameter.users().front();
  // A printer may elide the groups or the padding of these. They are then unread, but not wrong.
  const bool may_be_elided =
      reader.is("all-gather"_op, "all-reduce"_op, "all-to-all"_op, "collective-broadcast"_op,
                "collective-permute"_op, "convolution"_op, "reduce-scatter"_op, "reduce-window"_op,
                "select-and-scatter"_op, "stablehlo.cross-replica-sum"_op);
  return !reader.passed() && !(reader.is_malformed() && may_be_elided);
}

}  // namespace detail

// A computation's parameters or results. A StableHLO function has those that it declares, even
// with no body; an HLO computation has those of its ops, whatever it declares.
class SignatureTypes {
 public:
  static SignatureTypes Parameters(Computation of) {
    return {of, of.parameters(), "parameter_types"_key};
  }
  static SignatureTypes Results(Computation of) { return {of, of.results(), "result_types"_key}; }

  size_t size() const { return declared_ ? declared_.size() : values_.size(); }
  TypeWithLayout operator[](size_t index) const {
    return declared_ ? TypeWithLayout::Of(declared_[index]) : TypeWithLayout::Of(values_[index]);
  }
  Place place(size_t index) const { return declared_ ? declaration_ : values_[index].place(); }
  // False if the op that gives this type has an error, which makes the type doubtful.
  bool is_reliable(size_t index) const { return declared_ || IsReliable(values_[index]); }

  static bool IsReliable(Value value) { return !value.op() || value.op().passed(); }

 private:
  SignatureTypes(Computation of, List<Value> values, const Key& key)
      : values_(values),
        declared_(of.module().is_hlo() ? Attribute() : of.attribute(key)),
        declaration_(of.place(key)) {}

  List<Value> values_;
  Attribute declared_;
  Place declaration_;
};

// Each Check function returns false at its first mismatch, which it reports under `rule` unless the
// callee has a finding for it. Results follow from parameters, so check them only if those match.
struct CallSignature {
  // `citation` ends the message, and may be empty.
  bool CheckOperandCount(const Rule& count_rule, std::string_view citation = {}) const {
    const size_t count = SignatureTypes::Parameters(callee).size();
    if (op.operands().size() == count) return true;
    const Place place = op.operands().size() > count ? op.operand_place(count) : op.opcode_place();
    context
        .Report(count_rule, place, "{} passes {}, but its {} `{}` has {}{}", op.opcode(),
                Counted(op.operands().size(), "operand"), callee_noun, NameOf(callee),
                Counted(count, "parameter"), citation)
        .Note(callee.place(), "`{}` is defined here", NameOf(callee));
    return false;
  }

  bool CheckOperandTypes(std::string_view citation = {}) const {
    TypeMatcher& matcher = context.state<TypeMatcher>();
    const SignatureTypes parameters = SignatureTypes::Parameters(callee);
    for (size_t i = 0; i < std::min(parameters.size(), op.operands().size()); ++i) {
      const TypeWithLayout passed = TypeWithLayout::Of(op.operand(i));
      if (matcher.Matches(passed, parameters[i])) continue;
      if (!SignatureTypes::IsReliable(op.operand(i)) || !parameters.is_reliable(i)) continue;
      if (i < callee.parameters().size() && detail::HasTrippedReader(callee.parameters()[i])) {
        return false;
      }
      context
          .Report(rule, op.operand_place(i), "operand {} is `{}`, but {} `{}` takes `{}` there{}",
                  i, matcher.Text(passed), callee_noun, NameOf(callee), matcher.Text(parameters[i]),
                  citation)
          .Note(parameters.place(i), "parameter {} is declared here", i);
      return false;
    }
    return true;
  }

  bool CheckResults(std::string_view citation = {}) const {
    TypeMatcher& matcher = context.state<TypeMatcher>();
    const SignatureTypes results = SignatureTypes::Results(callee);
    if (op.results().size() != results.size()) {
      context
          .Report(rule, op.type_place(), "{} declares {}, but its {} `{}` returns {}{}",
                  op.opcode(), Counted(op.results().size(), "result"), callee_noun, NameOf(callee),
                  results.size(), citation)
          .Note(callee.place(), "`{}` is defined here", NameOf(callee));
      return false;
    }
    for (size_t i = 0; i < results.size(); ++i) {
      const TypeWithLayout declared = TypeWithLayout::Of(op.result(i));
      if (matcher.Matches(declared, results[i]) || !results.is_reliable(i)) continue;
      context
          .Report(rule, op.type_place(), "{} declares `{}`{}, but its {} `{}` returns `{}`{}",
                  op.opcode(), matcher.Text(declared),
                  results.size() > 1 ? Format(" for result {}", i) : "", callee_noun,
                  NameOf(callee), matcher.Text(results[i]), citation)
          .Note(results.place(i), "`{}` gets its result type here", NameOf(callee));
      return false;
    }
    return true;
  }

  Context& context;
  const Rule& rule;
  Op op;
  Computation callee;
  // What the callee is to the op, such as "body".
  std::string_view callee_noun;
};

}  // namespace hlocheck::sdk
