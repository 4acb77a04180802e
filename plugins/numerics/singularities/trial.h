// Runs a small part of the module on one element: "if this were 0, what would that be?"
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "sources.h"

namespace hlocheck::numerics::singularities {

// The steps that all trials on a module may take, so that their time is linear in its size.
struct TrialBudget {
  explicit TrialBudget(Context& context)
      : steps(200'000 + 4 * static_cast<int64_t>(context.module().ops().size())) {}

  int64_t steps;
};

struct Outcome {
  bool is_singular() const { return number && !std::isfinite(*number); }

  std::optional<double> number;  // What is not known is taken to be finite, and positive.
  Node cause = {};               // Where an infinity or a NaN first arose.
};

struct Supposition {
  std::vector<Node> subjects;  // Each of these is `number`.
  double number = 0;
  // Instead: the element is on the diagonal of an array of pairs.
  bool is_diagonal = false;
  // It holds for whole rows, of which there are so many. A sum within a row is then known too.
  int64_t rows = std::numeric_limits<int64_t>::max();
  Instance reader = {};  // Which runs, and so do the branches around it.
};

class Trial {
 public:
  Trial(Supposition supposition, Context& context)
      : supposition_(std::move(supposition)), budget_(context.state<TrialBudget>()) {
    for (Node& subject : supposition_.subjects) subject = Source(subject);
  }

  Outcome Of(Node node) { return Of(node, 0); }

  // Takes the node as not known, whatever the supposition says of it.
  void Forget(Node node) { known_.Set(node, {}); }

  // What to make of a `select` whose predicate does not follow from the supposition.
  enum class OtherMasks { kMayHide, kDoNotHide };
  // Whether the infinity or NaN of `node` gets past the selects, clamps and exponentials after it.
  bool Spreads(Node node, OtherMasks other_masks);

 private:
  Outcome Of(Node node, int depth);
  Outcome Compute(Node node, int depth);
  Outcome OfSelect(Node select, int depth);
  Outcome OfFirstTrue(List<Node> conditions, int depth);
  Outcome OfRow(Node node, int depth);
  Outcome OfElementwise(Node node, int depth);
  bool PassesOn(Node spoiled, const Reader& user, OtherMasks other_masks);

  Supposition supposition_;
  TrialBudget& budget_;
  NodeMap<Outcome> known_;
};

}  // namespace hlocheck::numerics::singularities
