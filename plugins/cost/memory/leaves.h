// Numbers the arrays in nested tuples.
#pragma once

#include <unordered_map>
#include <vector>

#include "../common.h"

namespace hlocheck::cost {

class Leaves {
 public:
  size_t Count(Type type) { return type.is_tuple() ? OffsetsOf(type).back() : 1; }

  // The first leaf of the part at a tuple index, and that part. It is false if there is none.
  std::pair<size_t, Type> Find(Type type, Ints index) {
    size_t offset = 0;
    for (const int64_t step : index) {
      const auto member = static_cast<size_t>(step);
      if (!type.is_tuple() || member >= type.members().size()) return {0, Type()};
      offset += OffsetsOf(type)[member];
      type = type.members()[member];
    }
    return {offset, type};
  }

  // The readers bound the depth of a type.
  template <class Visit>
  static void ForEach(Type type, Layout layout, const Visit& visit) {
    if (!type.is_tuple()) return visit(type, layout);
    const List<Layout> layouts = layout ? layout.members() : List<Layout>();
    size_t index = 0;
    for (const Type member : type.members()) {
      ForEach(member, index < layouts.size() ? layouts[index] : Layout(), visit);
      ++index;
    }
  }

 private:
  const std::vector<size_t>& OffsetsOf(Type tuple) {
    std::vector<size_t>& offsets = offsets_[tuple.id()];
    if (!offsets.empty()) return offsets;
    offsets.push_back(0);
    for (const Type member : tuple.members())
      offsets.push_back(std::min<size_t>(offsets.back() + Count(member), kNone));
    return offsets;
  }

  std::unordered_map<Id, std::vector<size_t>> offsets_;  // Of each member, and of the end.
};

}  // namespace hlocheck::cost
