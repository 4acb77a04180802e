// Evaluates, for each device, the scalars that follow from its id, constants and a loop's counters.
#pragma once

#include "core/analysis/flow/devices.h"
#include "core/analysis/flow/ranges.h"

namespace hlocheck::flow {

// A row for each of a loop's first trips, and a column for each device. One row or one column
// stands for all.
struct ValueTable {
  explicit operator bool() const { return !numbers.empty(); }
  size_t rows() const { return numbers.size() / columns; }
  Number at(size_t trip, size_t device) const {
    return numbers[(loop != kNone ? trip : 0) * columns + (columns == 1 ? 0 : device)];
  }

  std::span<const Number> numbers;
  size_t columns = 1;
  InstanceId loop = kNone;
  bool has_all_trips = true;
};

// For a manual input that is not split, the global value; else the node itself.
NodeId WholeValue(Graph& graph, NodeId node);

class DeviceValues {
 public:
  DeviceValues(Graph& graph, Constants& constants, KnownElements& elements, Ranges& ranges,
               const Devices& devices)
      : graph_(graph),
        constants_(constants),
        elements_(elements),
        ranges_(ranges),
        devices_(devices) {}

  // False if the values are not known.
  ValueTable Of(NodeId node);
  // Whether the module has had its share of work, so that tables are missing.
  bool is_spent() const;

 private:
  ValueTable Compute(NodeId node);
  ValueTable OfId(bool is_partition);
  ValueTable OfCounter(NodeId carry);
  // Applies `function` to the numbers of `inputs`, cell by cell.
  template <class Function>
  ValueTable Map(std::span<const NodeId> inputs, Function function);
  ValueTable Keep(ValueTable shape, const std::vector<Number>& numbers);

  Graph& graph_;
  Constants& constants_;
  KnownElements& elements_;
  Ranges& ranges_;
  const Devices& devices_;
  Memo<ValueTable> memo_;
  size_t cells_ = 0;
};

}  // namespace hlocheck::flow
