#include "guards.h"

#include <algorithm>

#include "bounds.h"

namespace hlocheck::numerics::singularities {
namespace {

// A series takes over from a closed form at about this distance from its pole, or less.
constexpr double kNextTo = 0.1;

// A value, and those from which it alone is computed: for `abs(x) + 1`, also `abs(x)` and `x`.
std::vector<Node> ChainOf(Node node) {
  constexpr size_t kMostLinks = 5;
  std::vector<Node> chain;
  for (; node && chain.size() < kMostLinks; node = SoleVariable(chain.back())) {
    chain.push_back(Source(node));
  }
  return chain;
}

class GuardReader {
 public:
  GuardReader(Node predicate, Context& context)
      : context_(context), rows_(Source(predicate).element_count()) {
    Read(predicate);
    // As in `(x != 0) | (y != 0)`.
    if (tested_for_zero_.size() > 1) Add(tested_for_zero_, 0, Suspect::Kind::kNamed);
  }

  std::vector<Suspect> suspects() && { return std::move(suspects_); }

 private:
  void Read(Node predicate) {
    constexpr int kMostTerms = 12;
    if (++terms_ > kMostTerms || predicate.splat()) return;
    const Node node = test_ = Source(predicate);
    if (node.is("not"_op, "and"_op, "or"_op)) {
      for (const Node input : node.inputs()) Read(input);
    } else if (Reduces(node, "or"_op) || Reduces(node, "and"_op)) {
      // A row that fails in one element only is outside the function's domain.
      rows_that_agree_ = node;
      Read(node.input(0));
      rows_that_agree_ = {};
    } else if (node.is("compare"_op)) {
      ReadComparison(node.input(0), node.input(1));
    } else if (node.is("is-finite"_op)) {
      ReadNanTest(node.input(0));
    } else {
      Add({node}, 0, Suspect::Kind::kNamed);
      Add({node}, 1, Suspect::Kind::kNamed);
    }
  }

  void ReadComparison(Node a, Node b) {
    if (a == b) return ReadNanTest(a);
    if (const std::optional<double> limit = b.splat()) return ReadThreshold(a, *limit);
    if (const std::optional<double> limit = a.splat()) return ReadThreshold(b, *limit);
    const Node other = Source(b);
    if (other.is("maximum"_op, "minimum"_op)) return ReadClamp(a, other);
    if (ChainOf(a).back().is("iota"_op) && ChainOf(b).back().is("iota"_op)) {
      suspects_.push_back(
          {{.subjects = {}, .is_diagonal = true, .rows = rows_}, Suspect::Kind::kNamed, test_});
    } else if (a.type().is_float()) {
      // Any number that is itself no pole shows a pole of their difference.
      Add({Source(a), other}, 0.375, Suspect::Kind::kEqual);
    }
  }

  // Whoever tests a quotient, a root or a logarithm for being finite expects its pole.
  void ReadFinitenessTest(Node tested) {
    const auto add_pole = [&](Node node) {
      std::vector<Node> operands;
      if (node.is("log"_op, "rsqrt"_op, "power"_op)) operands = {node.input(0)};
      if (node.is("divide"_op) && !node.input(1).splat()) operands = {node.input(1), node.input(0)};
      std::erase_if(operands, [](Node operand) { return operand.splat().has_value(); });
      if (operands.empty() || !IsPossible(operands.front(), 0, Suspect::Kind::kNamed)) return false;
      for (Node& operand : operands) operand = Source(operand);
      Add(std::move(operands), 0, Suspect::Kind::kNamed);
      return true;
    };
    IsNear(tested, add_pole, 1);
  }

  void ReadNanTest(Node tested) {
    ReadFinitenessTest(tested);
    const Node subject = ChainOf(tested).back();
    // Only data that come in can be expected to hold NaN.
    if (IsNear(
            subject, [](Node node) { return node.is_parameter(); }, 1)) {
      Add({subject}, NAN, Suspect::Kind::kNamed);
    }
  }

  // The derivative of `maximum(x, limit)` is a mask of where it equals `x`.
  void ReadClamp(Node x, Node clamp) {
    const Node variable = SoleVariable(clamp);
    if (!variable || !HaveOneSource(variable, x)) return;
    const std::optional<double> limit = clamp.input(clamp.input(0) == variable ? 1 : 0).splat();
    if (!limit || !std::isfinite(*limit)) return;
    const double beyond = *limit + (clamp.is("maximum"_op) ? -kNextTo : kNextTo) / 2;
    if (std::abs(*limit) < kNextTo) AddIfPossible(Source(x), 0, Suspect::Kind::kNamed);
    AddIfPossible(Source(x), beyond, Suspect::Kind::kNamed);
  }

  void ReadThreshold(Node tested, double limit) {
    if (!std::isfinite(limit)) return ReadFinitenessTest(tested);
    threshold_ = limit;
    const std::vector<Node> chain = ChainOf(tested);
    if (const List<Node> conditions = ConditionsOf(chain.front()); !conditions.empty()) {
      for (const Node condition : conditions) Read(condition);
      return;
    }
    const std::string_view direction = test_.op().string("direction"_key);
    if (std::abs(limit) <= kNextTo &&
        (direction == "EQ" || direction == "NE" || context_.state<Bounds>().Of(tested).low >= 0)) {
      tested_for_zero_.push_back(chain.front().is("abs"_op) ? chain.back() : chain.front());
    }
    // Any use of a norm has no gradient at 0. Only a test for 0 shows that one is expected.
    const bool is_norm = std::ranges::any_of(chain, [](Node link) { return link.is("sqrt"_op); });

    // The deepest first, since a trial knows nothing of what its subject is computed from.
    for (size_t i = chain.size(); i-- > 0;) {
      std::vector<double> numbers = {0, 1, -1};
      if (std::abs(limit) > 1 && i == 0) numbers.push_back(limit);
      for (const double number : numbers) {
        const Outcome seen = Trial({{chain[i]}, number}, context_).Of(tested);
        if (seen.number && std::abs(*seen.number - limit) <= kNextTo) {
          AddIfPossible(chain[i], number, Suspect::Kind::kNamed);
        } else if (number == 0 && !is_norm && !chain[i].is("maximum"_op)) {
          AddIfPossible(chain[i], number, Suspect::Kind::kZero);
        }
      }
    }
    if (!tested.type().is_float()) return;
    for (const double side : {-1, 1}) {
      AddIfPossible(chain.front(), limit + side * kNextTo / 2, Suspect::Kind::kOutside);
      const double large = 1.25 * OverflowExponent(tested.type().element());
      AddIfPossible(chain.front(), side * large, Suspect::Kind::kOverflow);
    }
  }

  bool IsPossible(Node subject, double number, Suspect::Kind kind) {
    const Span span = context_.state<Bounds>().Of(subject);
    // Whoever tests an exponential for 0 expects it to underflow.
    const double slack = kind == Suspect::Kind::kNamed ? 1e-45 : 0;
    return span.low - slack <= number && number <= span.high;
  }

  void AddIfPossible(Node subject, double number, Suspect::Kind kind) {
    if (IsPossible(subject, number, kind)) Add({subject}, number, kind);
  }

  void Add(std::vector<Node> subjects, double number, Suspect::Kind kind) {
    Supposition supposition{std::move(subjects), number, false, rows_};
    if (const Node reduce = rows_that_agree_) {
      const double unanimous = Reduces(reduce, "and"_op) ? 1 : 0;
      if (Trial(supposition, context_).Of(reduce).number != unanimous) return;
    }
    suspects_.push_back({std::move(supposition), kind, test_, threshold_});
  }

  Context& context_;
  int64_t rows_;
  int terms_ = 0;
  Node test_;
  Node rows_that_agree_;
  double threshold_ = 0;
  std::vector<Node> tested_for_zero_;
  std::vector<Suspect> suspects_;
};

}  // namespace

std::vector<Suspect> SuspectsOf(Node predicate, Instance reader, Context& context) {
  std::vector<Suspect> suspects = GuardReader(SourceFor(predicate, reader), context).suspects();
  for (Suspect& suspect : suspects) suspect.supposition.reader = reader;
  return suspects;
}

}  // namespace hlocheck::numerics::singularities
