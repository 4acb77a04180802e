// Works out what a sort's comparator says of two equal keys, without knowing the keys.
#include <bit>
#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "../frame/shape.h"

namespace shape {
namespace {

const Rule kNonStrictComparator({
    .name = "non-strict-comparator",
    .severity = Severity::kWarning,
    .summary = "A sort's comparator is false for equal keys.",
    .explanation = "It says whether one element comes strictly before another. The verifier checks "
                   "only its signature, and given one that is true both ways, a sort on a CPU can "
                   "run past the end of the array.",
    .example = "at_least {\n  a = f32[] parameter(0)\n  b = f32[] parameter(1)\n"
               "  ROOT first = pred[] compare(a, b), direction=GE\n}",
});

// Stands for a value. Two values with one term are equal, and no value is NaN, since a NaN equals
// no key.
using Term = uint32_t;
constexpr Term kFalseOrZero = 0;
constexpr Term kTrueOrOne = 1;

// Past these limits, nothing is known.
constexpr int kMostComparatorOps = 1024;
constexpr int kMostComparatorCalls = 16;

bool IsNumber(Term term) { return term <= kTrueOrOne; }
Term TermOf(bool truth) { return truth ? kTrueOrOne : kFalseOrZero; }

// Takes equal terms, or numbers.
Term Compared(std::string_view direction, Term a, Term b) {
  if (a == b) return TermOf(direction == "EQ" || direction == "GE" || direction == "LE");
  return TermOf(direction == "NE" || direction.starts_with(a < b ? 'L' : 'G'));
}

// `settling` is the operand that decides the result alone: false for `and`, and true for `or`.
std::optional<Term> Connected(Term settling, Term a, Term b) {
  if (a == settling || b == settling) return settling;
  if (IsNumber(a) || a == b) return b;
  return IsNumber(b) ? std::optional(a) : std::nullopt;
}

// What the op gives, where its operands' terms tell.
std::optional<Term> Simplified(Op op, const std::vector<Term>& in) {
  const Element element = op.type().element();
  if (in.empty() || !element) return std::nullopt;
  const Term a = in.front();
  const Term b = in.back();
  if (op.is("broadcast"_op, "copy"_op, "reshape"_op)) return a;
  if (op.is("abs"_op, "convert"_op, "sign"_op) && IsNumber(a)) return a;
  if (op.is("negate"_op) && a == kFalseOrZero) return a;
  if (op.is("subtract"_op, "xor"_op) && a == b) return kFalseOrZero;
  if (op.is("maximum"_op, "minimum"_op) && a == b) return a;
  if (op.is("compare"_op) && (a == b || (IsNumber(a) && IsNumber(b)))) {
    return Compared(op.string("direction"_key), a, b);
  }
  if (op.is("select"_op) && (IsNumber(a) || in[1] == b)) return a == kTrueOrOne ? in[1] : b;
  if (!element.is_bool()) return std::nullopt;
  if (op.is("not"_op) && IsNumber(a)) return TermOf(a == kFalseOrZero);
  if (op.is("xor"_op) && IsNumber(a) && IsNumber(b)) return kTrueOrOne;
  if (op.is("and"_op, "minimum"_op)) return Connected(kFalseOrZero, a, b);
  if (op.is("or"_op, "maximum"_op)) return Connected(kTrueOrOne, a, b);
  return std::nullopt;
}

class EqualKeys {
 public:
  // Takes a comparator with parameters in pairs.
  bool IsTrue(Computation comparator) {
    std::vector<Term> arguments;
    while (arguments.size() < comparator.parameters().size()) {
      arguments.insert(arguments.end(), 2, NewTerm());
    }
    return Evaluate(comparator, arguments, 0) == std::vector{kTrueOrOne};
  }

 private:
  using TermsByValue = std::unordered_map<Id, Term>;

  // Empty if nothing is known of its results.
  std::vector<Term> Evaluate(Computation body, const std::vector<Term>& arguments, int depth) {
    if (depth > kMostComparatorCalls || body.is_incomplete() ||
        body.parameters().size() != arguments.size()) {
      return {};
    }
    TermsByValue terms;
    for (size_t i = 0; i < arguments.size(); ++i) terms[body.parameters()[i].id()] = arguments[i];
    for (const Op op : body.ops()) {
      if (--ops_left_ < 0 || op.is_malformed()) return {};
      if (op.is("parameter"_op) || op.results().empty()) continue;
      const std::vector<Term> results = Apply(op, TermsOf(op.operands(), terms), depth);
      if (results.size() != op.results().size()) continue;
      for (size_t i = 0; i < results.size(); ++i) terms[op.result(i).id()] = results[i];
    }
    return TermsOf(body.results(), terms);
  }

  // A region may also read values from around it.
  std::vector<Term> TermsOf(List<Value> values, TermsByValue& terms) {
    std::vector<Term> found;
    for (const Value value : values) {
      const auto [entry, is_new] = terms.try_emplace(value.id());
      if (is_new) entry->second = Constant(value.op());
      found.push_back(entry->second);
    }
    return found;
  }

  std::vector<Term> Apply(Op op, const std::vector<Term>& in, int depth) {
    if (op.is("call"_op, "composite"_op, "fusion"_op) && !op.callees().empty()) {
      return Evaluate(op.callee(), in, depth + 1);
    }
    if (op.is("tuple"_op)) return {members_.emplace(NewTerm(), in).first->first};
    if (op.is("get-tuple-element"_op)) {
      const auto tuple = members_.find(in[0]);
      const auto index = static_cast<size_t>(op.integer("index"_key));
      if (tuple == members_.end() || index >= tuple->second.size()) return {};
      return {tuple->second[index]};
    }
    if (const std::optional<Term> simple = Simplified(op, in)) return {*simple};
    // All that sets two such ops apart must be in the expression.
    if ((!op.opcode().is_elementwise() && !op.is("bitcast-convert"_op)) ||
        op.is("reduce-precision"_op)) {
      return {};
    }
    Expression expression{op.opcode().id(), op.type().id(), op.string("direction"_key),
                          op.string("type"_key), in};
    return {expressions_.try_emplace(std::move(expression), NewTerm()).first->second};
  }

  // A new term for anything but a scalar constant.
  Term Constant(Op op) {
    if (!op || op.is_malformed() || !op.is("constant"_op) || !op.type().is_scalar())
      return NewTerm();
    double real = 0;
    int64_t integer = 0;
    const Attribute literal = op.attribute("literal"_key);
    if (op.type().element().is_float()) {
      if (!literal.ReadLiteral(std::span(&real, 1)) || std::isnan(real)) return NewTerm();
      if (real == 0 && !std::signbit(real)) return kFalseOrZero;
      if (real == 1) return kTrueOrOne;
      integer = std::bit_cast<int64_t>(real);
    } else {
      if (!literal.ReadLiteral(std::span(&integer, 1))) return NewTerm();
      if (integer == 0 || integer == 1 || op.type().element().is_bool())
        return TermOf(integer != 0);
    }
    return constants_.try_emplace({op.type().id(), integer}, NewTerm()).first->second;
  }

  Term NewTerm() { return ++last_term_; }

  // An opcode, a result type, a compare's direction and type, and the operands.
  using Expression = std::tuple<Id, Id, std::string_view, std::string_view, std::vector<Term>>;

  std::map<Expression, Term> expressions_;
  std::map<std::pair<Id, int64_t>, Term> constants_;  // By type and bits.
  std::unordered_map<Term, std::vector<Term>> members_;
  Term last_term_ = kTrueOrOne;
  int ops_left_ = kMostComparatorOps;
};

// Any other has an error for its signature.
bool IsComparator(Computation computation) {
  const List<Value> parameters = computation.parameters();
  if (parameters.empty() || parameters.size() % 2 != 0 || computation.results().size() != 1) {
    return false;
  }
  const Type result = computation.results().front().type();
  return result.is_scalar() && result.element().is_bool();
}

// Many sorts can share one.
struct SeenComparators {
  std::unordered_set<Id> ids;
};

void CheckComparator(Op sort, Context& context) {
  const Computation comparator = sort.callee();
  if (!context.enabled(kNonStrictComparator) ||
      !context.state<SeenComparators>().ids.insert(comparator.id()).second ||
      !IsComparator(comparator) || !EqualKeys().IsTrue(comparator)) {
    return;
  }
  context
      .Report(kNonStrictComparator, sort.opcode_place(),
              "the comparator of {} is true for equal keys, so it is no strict order",
              sort.spelling())
      .Note(comparator.results().front().place(), "this is true when each pair is equal")
      .Help("compare the last key with `LT` or `GT`; `is_stable` keeps equal keys in their order");
}

const OpCheck kComparator(kNonStrictComparator, {"sort"}, CheckComparator);

}  // namespace
}  // namespace shape
