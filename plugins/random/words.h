// Value numbers for single elements of keys and counters, on the first trip of each loop. Those of
// whole arrays miss that `split(key, 3)[1]`, `split(key)[1]` and `fold_in(key, 1)` are one key.
#pragma once

#include <array>
#include <map>

#include "generators.h"

namespace hlocheck::random {

// The sum of an unknown, which its hash stands for, and a number.
struct Word {
  bool is_known() const { return unknown == 0; }
  bool operator==(const Word&) const = default;

  uint64_t unknown = 0;
  uint64_t number = 0;
};

class Words {
 public:
  explicit Words(const Generators& generators) : generators_(generators) {}

  // A hash of the key and of where the counter starts. A batch of keys has one for each of its
  // first few, and for its last.
  std::vector<uint64_t> StreamsOf(const Generator& generator);

 private:
  uint64_t StreamOf(const Generator& generator, int64_t index);
  // Threefry's key and counter for one element of its outputs.
  std::array<Word, 4> BlockOf(const Generator& generator, int64_t index);
  // `index` counts in row-major order.
  Word At(Node node, int64_t index);
  // Each gives nothing for a node that it cannot see through.
  std::optional<Word> Evaluate(Node node, int64_t index);
  std::optional<Word> Moved(Node node, int64_t index);
  std::optional<Word> Computed(Node node, int64_t index);

  const Generators& generators_;
  std::map<std::pair<Id, int64_t>, Word> known_;
  int depth_ = 0;
  int steps_left_ = 0;
};

}  // namespace hlocheck::random
