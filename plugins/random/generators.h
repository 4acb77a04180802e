// Finds each run of a counter-based generator by its arithmetic. Drawing, splitting and folding in
// are all such runs.
#pragma once

#include <unordered_map>

#include "walks.h"

namespace hlocheck::random {

struct Generator {
  bool is_threefry() const { return key.size() == 2; }
  Node node() const { return outputs.front(); }

  std::vector<Node> key;      // Threefry's two words, or the state of an `rng-bit-generator`.
  std::vector<Node> counter;  // Threefry's two words.
  std::vector<Node> outputs;
  bool counter_has_key = false;  // Each word of the key has been added to the counter's.
};

class Generators {
 public:
  explicit Generators(const Context& context);

  // In the order of the program.
  const std::vector<Generator>& all() const { return all_; }
  // The one that has this output, or null.
  const Generator* Making(Node output) const;

 private:
  void AddThreefry(Node parity, Node both_words);

  std::vector<Generator> all_;
  std::unordered_map<Id, size_t> by_output_;
};

}  // namespace hlocheck::random
