// The entry's parameters whose buffers are given away, in every spelling: `jax.buffer_donor`,
// `tf.aliasing_output`, `buffer_donor` and `input_output_alias`.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "graph.h"

namespace hlocheck::sdk {

// A parameter or a result, or a part of one that is a tuple. As written, so it may not exist.
struct EntryBuffer {
  bool operator<(const EntryBuffer& other) const {
    if (number != other.number) return number < other.number;
    return std::ranges::lexicographical_compare(index, other.index);
  }

  int64_t number = 0;
  Ints index = {};
};

struct Donation {
  EntryBuffer parameter;
  // The result that it is aliased to. Absent if the compiler may choose.
  std::optional<EntryBuffer> result = {};
};

// In the order of the parameters.
class Donations {
 public:
  explicit Donations(Module module) {
    if (module.is_hlo()) {
      ReadHeader(module);
    } else if (module.entry()) {
      ReadParameters(module.entry());
    }
  }

  // Whether a parameter, or its part at a tuple index, is donated or aliased.
  bool Contains(size_t parameter, Ints index = {}) const {
    const Donation wanted{{static_cast<int64_t>(parameter), index}};
    return std::binary_search(all_.begin(), all_.end(), wanted, IsEarlier);
  }
  bool empty() const { return all_.empty(); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

 private:
  static bool IsEarlier(const Donation& a, const Donation& b) { return a.parameter < b.parameter; }

  void ReadHeader(Module module) {
    const auto parameter = [](Attribute entry) -> EntryBuffer {
      return {entry["parameter_number"_key].integer(), entry["parameter_index"_key].ints()};
    };
    for (const Attribute alias : module.attribute("input_output_alias"_key)) {
      all_.push_back({parameter(alias), EntryBuffer{0, alias["output_index"_key].ints()}});
    }
    for (const Attribute donor : module.attribute("buffer_donor"_key)) {
      all_.push_back({parameter(donor)});
    }
    std::sort(all_.begin(), all_.end(), IsEarlier);
  }

  void ReadParameters(Computation entry) {
    int64_t number = 0;
    for (const Attribute attributes :
         entry.attribute(detail::LookUpOnce<Key, "parameter_attributes">())) {
      const Attribute result = attributes[detail::LookUpOnce<Key, "tf.aliasing_output">()];
      if (result.kind() == HLOCHECK_ATTRIBUTE_INT) {
        all_.push_back({{number}, EntryBuffer{result.integer()}});
      } else if (attributes[detail::LookUpOnce<Key, "jax.buffer_donor">()].flag()) {
        all_.push_back({{number}});
      }
      ++number;
    }
  }

  std::vector<Donation> all_;
};

}  // namespace hlocheck::sdk
