// Two draws from one key.
#include <algorithm>
#include <set>

#include "independence.h"
#include "words.h"

namespace hlocheck::random {
namespace {

const Rule kKeyReuse({
    .name = "key-reuse",
    .severity = Severity::kWarning,
    .summary = "Draws that should be independent do not share a key.",
    .explanation =
        "A key fixes the bits of a draw, so two draws from one key are equal or correlated, "
        "whatever their shapes and distributions. Splitting a key twice gives the same keys twice, "
        "and `fold_in(key, i)` is `split(key)[i]`. Use each key once: `k1, k2 = "
        "jax.random.split(key)`, then `normal(k1, ...)` and `normal(k2, ...)`. Drawing the same "
        "numbers again is reported only where they are used as if they were new, which leaves out "
        "`remat`, one mask for two passes, and antithetic or common random numbers.",
    .example = "w1 = jax.random.normal(key, (32, 32))\n"
               "w2 = jax.random.normal(key, (32, 64))",
});

// The work for each pair is bounded, and these bound the pairs.
constexpr size_t kMostDrawsOfKey = 16;
constexpr int kMostComparisons = 2000;

// The generators that have one key.
using Stream = std::vector<const Generator*>;

class ReuseChecker {
 public:
  explicit ReuseChecker(Context& context)
      : context_(context), is_optimized_(!context.module().ops("fusion"_op).empty()) {}

  void Check(const Stream& generators) {
    // What `remat` repeats is compared only with what it repeats along with it.
    std::map<Id, std::vector<Draw>> passes;
    size_t count = 0;
    for (const Generator* generator : generators) {
      if (count == kMostDrawsOfKey || comparisons_left_ <= 0) break;
      --comparisons_left_;
      std::optional<Draw> draw = Draw::Of(*generator);
      if (!draw) continue;
      ++count;
      passes[RematBarrierOf(*draw)].push_back(std::move(*draw));
    }
    if (const auto plain = passes.extract(kNone); plain && CheckPass(plain.mapped())) return;
    for (const auto& [barrier, draws] : passes) {
      if (CheckPass(draws)) return;
    }
  }

 private:
  // Says whether it found a reuse.
  bool CheckPass(const std::vector<Draw>& draws) {
    const bool is_antithetic = std::ranges::any_of(
        draws, [&](const Draw& draw) { return draw.sign_flips != draws.front().sign_flips; });
    for (size_t second = 1; second < draws.size(); ++second) {
      for (size_t first = 0; first < second && comparisons_left_ > 0; ++first) {
        --comparisons_left_;
        if (CheckPair(draws[first], draws[second], is_antithetic)) return true;
      }
    }
    return false;
  }

  bool CheckPair(const Draw& first, const Draw& second, bool is_antithetic) {
    const bool differ_in_size = first.shaped.element_count() != second.shaped.element_count();
    // A compiler merges equal draws, and copies one into each fusion that reads it.
    if (is_optimized_ && first.node().element_count() == second.node().element_count())
      return false;
    if (AreAlternatives(first, second)) return false;
    if (differ_in_size || (first.distributions & second.distributions) == 0) {
      Report(first, second,
             Format("this {} shares its key with a {}, so the two are not independent",
                    second.text(), first.text()));
      return true;
    }
    if (first.distributions == second.distributions && first.parameter && second.parameter &&
        first.parameter != second.parameter) {
      Report(first, second,
             Format("this {} shares its key with one of another {}, so the two are not independent",
                    second.text(), first.distributions == kBernoulli ? "probability" : "range"));
      return true;
    }
    std::optional<Evidence> evidence = FindTwinsCombined(first, second);
    if (!evidence && !is_antithetic) evidence = FindIndependentUse(first, second);
    if (!evidence) return false;
    Report(
        first, second,
        Format("this {} shares its key with another, so both get the same numbers", second.text()),
        evidence);
    return true;
  }

  void Report(const Draw& first, const Draw& second, const std::string& message,
              const std::optional<Evidence>& evidence = {}) {
    const Node call = CallApart(second.node(), first.node());
    // A call that splits the key it is given repeats several draws.
    if (!reported_.Add(call)) return;
    Finding finding(context_.module().abi_module(), kKeyReuse, call.place(), message);
    finding.Note(CallApart(first.node(), second.node()).place(), "the other draw is here")
        .Help("give each draw a key of its own, from one split: `k1, k2 = jax.random.split(key)`");
    if (evidence) finding.Note(evidence->node.place(), "{}", evidence->text);
  }

  Context& context_;
  bool is_optimized_;
  int comparisons_left_ = kMostComparisons;
  NodeSet reported_;
};

void CheckKeyReuse(Module /*module*/, Context& context) {
  const Generators& generators = context.state<Generators>();
  if (generators.all().size() < 2) return;
  Words words(generators);
  // Each root is a program of its own.
  std::map<std::pair<Id, uint64_t>, size_t> numbers;
  std::vector<Stream> streams;
  for (const Generator& generator : generators.all()) {
    const Id root = PositionOf(generator.node()).front();
    for (const uint64_t stream : words.StreamsOf(generator)) {
      const auto [found, is_new] = numbers.try_emplace({root, stream}, streams.size());
      Stream& users = is_new ? streams.emplace_back() : streams[found->second];
      if (users.empty() || users.back() != &generator) users.push_back(&generator);
    }
  }
  std::set<Stream> checked;  // The keys of a batch mostly have the same users.
  for (const Stream& stream : streams) {
    if (stream.size() > 1 && checked.insert(stream).second)
      context.state<ReuseChecker>().Check(stream);
  }
}

const ModuleCheck kKeyReuseCheck(kKeyReuse, CheckKeyReuse);

}  // namespace
}  // namespace hlocheck::random
