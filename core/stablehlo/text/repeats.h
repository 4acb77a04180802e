// Most lines of a large module differ from an earlier one only in their values' names and their
// location. Such a line is compared with that one, its model, and not parsed.
#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <vector>

#include "core/stablehlo/text/values.h"

namespace hlocheck::stablehlo {

class Repeats {
 public:
  struct Model {
    OpId op;
    Span text;  // From its name to its last type.
    bool context;
    uint32_t last_seen;  // In `history_`.
  };

  // Of the line that has just been found to have a model.
  struct Line {
    Span text;
    Span location;  // `loc(#name)`, or empty.
    std::vector<Use> uses;
  };

  explicit Repeats(Parser& in) : in_(in), module_(in.module()) {}

  // The model of the op whose name comes next, or null. It does not move. `context` tells apart
  // places in which the same text would mean different things.
  const Model* FindModel(bool context);
  const Line& line() const { return line_; }

  // `op` has just been parsed for lack of a model, and its text ends at `end`. It is sound, and has
  // no written regions.
  void Offer(OpId op, uint32_t end, bool context);

 private:
  struct Hashed {
    size_t operator()(uint64_t hash) const { return hash >> 32U; }
  };

  bool Matches(const Model& model, bool context);
  bool EndsLine(const char* at);
  // Says whether the line is short and plain enough to have or be a model.
  bool HashLine(bool context);
  const Model* Follow(uint32_t model);

  Parser& in_;
  const Module& module_;
  Line line_;
  uint64_t hash_ = 0;
  bool is_new_ = false;  // The line was hashed, and nothing has that hash.
  std::vector<Model> models_;
  tsl::robin_map<uint64_t, uint32_t, Hashed> by_hash_;
  // Layers repeat whole, so the model that came next the last time is tried before any hashing.
  std::vector<uint32_t> history_;
  size_t expected_ = 0;  // In `history_`.
};

}  // namespace hlocheck::stablehlo
