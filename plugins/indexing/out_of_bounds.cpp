// Indices that surely lie outside their array.
#include <cmath>
#include <set>

#include "access.h"
#include "origins.h"
#include "walks.h"

namespace hlocheck::indexing {
namespace {

using namespace sdk;

const Rule kOutOfBounds({
    .name = "out-of-bounds",
    .severity = Severity::kWarning,
    .summary = "Indices that are known lie within their array.",
    .explanation =
        "Compiled code cannot raise an IndexError. It moves a read or a slice back inside the "
        "array, and drops a scattered write, so the program runs on with the wrong data. This rule "
        "follows indices from iotas, constants and loop counters. It leaves alone a shift or a "
        "prefetch by one, and what is masked afterwards. Make the array large enough, or say what "
        "should happen past its end:\n\n"
        "    rows = table.at[jnp.arange(80)].get(mode=\"fill\", fill_value=0)",
    .example = "table = jnp.zeros((64, 8))\n"
               "rows = table[jnp.arange(80)]  # The last 17 rows are all row 63.",
});

// What one axis's indices can be.
struct Starts {
  Node written;  // As the user wrote them, before negative ones were counted from the end.
  Interval range;
  bool counts_from_end = false;
  bool is_chosen = false;  // Data or chance picks them from all of the range.
};

// Narrows the range to the values that the devices have, if the index follows from `axis_index`.
void TakeValuesOfDevices(Starts& starts, Instance reader) {
  const auto is_device = [](Node source) { return source.is("partition-id"_op, "replica-id"_op); };
  const Node index = Underlying(starts.written);
  if (index.element_count() != 1 || !FindSource(index, is_device)) return;
  // Some devices may not get here.
  for (; reader; reader = reader.parent()) {
    if (reader.is_branch() || !reader.trips()) return;
  }
  const Ints values = index.variation().values;
  if (values.empty()) return;
  const auto [low, high] = std::ranges::minmax(values);
  if (low < starts.range.low || high > starts.range.high) return;
  starts.range.low = low;
  starts.range.high = high;
  starts.range.flags = HLOCHECK_INTERVAL_LOW_REACHED | HLOCHECK_INTERVAL_HIGH_REACHED;
}

std::optional<Starts> StartsOf(Node node, const Access& access, const Axis& axis,
                               Context& context) {
  const Node indices = access.IndicesOf(node, axis);
  if (!indices.type()) return {};
  Starts starts{indices, indices.interval(node.instance())};
  const bool is_mixed = access.has_index_array() && access.components() > 1 &&
                        indices.type().rank() > access.vector_dimension() &&
                        indices.type().dim(access.vector_dimension()) > 1;
  if (starts.range.low >= 0 && starts.range.high <= axis.last_start()) return {};
  if (is_mixed && starts.range.low != starts.range.high) {
    const Ints elements = AffordElements(indices, context);
    if (elements.empty()) return {};
    starts.range.low = INT64_MAX;
    starts.range.high = INT64_MIN;
    starts.range.flags = HLOCHECK_INTERVAL_LOW_REACHED | HLOCHECK_INTERVAL_HIGH_REACHED;
    const size_t stride = access.component_stride();
    const size_t components = access.components();
    for (size_t row = axis.component * stride; row < elements.size(); row += stride * components) {
      for (const int64_t index : elements.subspan(row, stride)) {
        starts.range.low = std::min(starts.range.low, index);
        starts.range.high = std::max(starts.range.high, index);
      }
    }
  } else if (const Node written = BeforeCountingFromEnd(indices, axis)) {
    starts = {written, written.interval(node.instance()), true};
    // Only here, where the index is the user's: XLA's partitioner counts on clamping.
    // A write that only its owner's part can take is dropped on purpose.
    if (!starts.range.is_high_reached() && !access.Drops(node))
      TakeValuesOfDevices(starts, node.instance());
  }
  starts.is_chosen = !is_mixed && !starts.range.is_high_reached() && SpansItsRange(starts.written);
  if (starts.is_chosen) starts.range.flags |= HLOCHECK_INTERVAL_HIGH_REACHED;
  return starts;
}

// The index that is furthest outside.
struct Overrun {
  int64_t index;   // As it was written.
  int64_t start;   // Once it is counted from the end.
  int64_t excess;  // By how much the window sticks out.
  bool is_always;  // Every index is outside.
};

std::optional<Overrun> FindOverrun(const Starts& starts, const Axis& axis) {
  const Interval& range = starts.range;
  const int64_t first = starts.counts_from_end ? -axis.size : 0;
  const auto overrun = [&](int64_t index, bool is_always) {
    const int64_t start = index < 0 ? index - first : index;
    return Overrun{index, start,
                   start < 0 ? -std::max(start, -INT64_MAX) : start - axis.last_start(), is_always};
  };
  if (range.low > axis.last_start())
    return overrun(range.is_high_reached() ? range.high : range.low, true);
  if (range.high < first) return overrun(range.is_low_reached() ? range.low : range.high, true);
  if (range.is_high_reached() && range.high > axis.last_start()) return overrun(range.high, false);
  if (!range.is_low_reached() || range.low >= 0) return {};
  const Overrun lowest = overrun(range.low, range.low == range.high);
  return lowest.excess > 0 ? std::optional(lowest) : std::nullopt;
}

// `jnp.take` and `jnp.take_along_axis` clamp only if they are asked to, by `mode="clip"`.
bool IsInTake(Node node) {
  const std::string_view function = node.op().computation().name();
  const std::string_view label = node.value().label();
  return function.starts_with("_take") || function.starts_with("take_along_axis") ||
         label.find("jit(_take)") != label.npos || label.find("(take_along_axis)") != label.npos;
}

// The select with which `mode="fill"` replaces what a gather read outside, if it fills with NaN.
Node FillsWithNan(Node gather) {
  for (const Reader reader : gather.readers()) {
    if (!reader.node.is("select"_op) || reader.input != 1) return {};
    const std::optional<double> filler = reader.node.input(2).splat();
    if (filler && std::isnan(*filler)) return reader.node;
  }
  return {};
}

// Whether it drops as large a share at the end as was read outside, as when padding is cut off.
bool CutsTail(Node node, const Axis& axis, const Overrun& overrun) {
  if (!node.is("slice"_op)) return false;
  const auto excess = static_cast<double>(overrun.excess);
  const double outside = excess / (excess + static_cast<double>(axis.size));
  const Ints limits = node.op().ints("slice_limits"_key);
  const Ints sizes = node.op().operand(0).type().dims();
  for (size_t dim = 0; dim < limits.size() && dim < sizes.size(); ++dim) {
    const auto cut = static_cast<double>(sizes[dim] - limits[dim]);
    if (cut > 0 && cut / static_cast<double>(sizes[dim]) >= outside) return true;
  }
  return false;
}

// Whether the op that takes what was read may replace it, or does not mind seeing it twice.
bool Forgives(Reader reader, Node read, const Axis& axis) {
  const Node node = reader.node;
  if (node.is("select"_op)) {
    return reader.input != 0 &&
           !FindSource(node.input(0), [&](Node source) { return source == read; });
  }
  if (node.is("multiply"_op) && reader.input != kNone) {
    const Node factor = Underlying(node.input(1 - reader.input));
    return factor.constant_kind() == HLOCHECK_CONSTANT_ARRAY &&
           factor.type().element_count() == read.input(1).type().element_count();
  }
  if (!node.is("reduce"_op) || !read.is("dynamic-slice"_op) || axis.window == 1) return false;
  return CombinerOf(node.op()) == "maximum"_op || CombinerOf(node.op()) == "minimum"_op;
}

// Which values the module compares with which constants.
class BoundTests {
 public:
  explicit BoundTests(Context& context) {
    for (const Node compare : NodesOf(context.module(), "compare"_op)) {
      const Element element = compare.op().operand(0).type().element();
      for (size_t side = 0; side < 2 && element && element.is_integer(); ++side) {
        if (const std::optional<double> bound = compare.input(side).splat())
          tests_.emplace(Underlying(compare.input(1 - side)).value_number(), *bound);
      }
    }
  }

  // Whether it tests them against a bound from `least` to the axis's size. If it does, the author
  // knows that they can be outside.
  bool TestsEnd(Node indices, int64_t least, const Axis& axis) const {
    const uint64_t number = Underlying(indices).value_number();
    const auto next = tests_.lower_bound({number, least});
    return next != tests_.end() && next->first == number &&
           next->second <= static_cast<double>(axis.size);
  }

 private:
  std::set<std::pair<uint64_t, double>> tests_;
};

// Masking the part of a window that is past the end does not help, since all of it has slid back.
bool MasksOverhang(Node mask, const Axis& axis) {
  return axis.window > 1 && FindSource(mask, [&](Node test) {
           return test.is("compare"_op) && test.input(1).splat() == axis.size &&
                  Underlying(test.input(0)).type() &&
                  Underlying(test.input(0)).type().element_count() == axis.window;
         });
}

// Whether a loop's chunk is scattered to where it was gathered from, which drops what was outside.
bool IsScatteredBack(Node read, Reader reader) {
  return read.is("gather"_op) && reader.node.is("scatter"_op) && reader.input == 2 &&
         Underlying(reader.node.input(1)).Equals(Underlying(read.input(1))) &&
         FindSource(read.input(1), [](Node source) { return source.is_carry(); });
}

bool IsReadExposed(Node read, const Axis& axis, const Overrun& overrun) {
  return IsExposed(read, [&](Node value, Reader reader) {
    const Node node = reader.node;
    // `x != x` is how a program looks for NaN.
    if (node.is("is-finite"_op) || (node.is("compare"_op) && node.input(0) == node.input(1)))
      return Use::kExcuses;
    if (const Node mask = MaskOf(reader, read))
      return MasksOverhang(mask, axis) ? Use::kPassesOn : Use::kDiscards;
    const bool is_dropped = CutsTail(node, axis, overrun) || IsScatteredBack(read, reader) ||
                            (Underlying(value) == read && Forgives(reader, read, axis));
    return is_dropped ? Use::kDiscards : Use::kPassesOn;
  });
}

// Whether a select stands before or after a write, to keep the old contents.
bool IsWriteGuarded(Node write, const Access& access) {
  const Node update =
      Underlying(write.input(access.has_index_array() ? write.inputs().size() - 1 : 1));
  if (update.is("select"_op) && IsPositional(update.input(0)) &&
      FindSource(update, [&](Node source) { return source == write.input(0); })) {
    return true;
  }
  return !IsExposed(write, [](Node /*value*/, Reader reader) {
    return reader.node.is("select"_op) ? Use::kDiscards : Use::kExposes;
  });
}

bool HasSameWindow(Node read, Node write, const Axis& axis) {
  const size_t dim = axis.dimension;
  if (!read.is("dynamic-slice"_op) || !write.is("dynamic-update-slice"_op)) return false;
  const Access reading(read.op());
  const Access writing(write.op());
  return std::ranges::any_of(reading.axes(), [&](const Axis& from) {
    return std::ranges::any_of(writing.axes(), [&](const Axis& to) {
      return (from.dimension == dim || to.dimension == dim) && from.size == axis.size &&
             to.size == axis.size && from.window == axis.window && to.window == axis.window &&
             reading.IndicesOf(read, from).Equals(writing.IndicesOf(write, to));
    });
  });
}

// A loop that maps chunks of one array to chunks of another may let its last chunk slide back: both
// windows move alike, and some rows are merely worked out twice.
bool IsChunkwiseMap(Node node, const Axis& axis) {
  constexpr size_t kMostNodes = 96;
  if (!node.is("dynamic-slice"_op, "dynamic-update-slice"_op) || axis.window == 1) return false;
  const bool writes = node.is("dynamic-update-slice"_op);
  NodeSet found;
  found.Add(writes ? node.input(1) : node);
  const auto add = [&](Node next) {
    if (next.is_op()) found.Add(next);
  };
  bool is_paired = false;
  size_t edges = 0;
  for (size_t done = 0; done < found.size();) {
    const Node next = found[done++];
    const Node read = writes ? next : node;
    const Node write = writes ? node : next;
    if (HasSameWindow(read, write, axis)) {
      // An update in place is applied twice to those rows. That is reported at the read.
      if (!writes && read.input(0) == write.input(0)) return false;
      is_paired = true;
    } else if (writes) {
      for (const Node input : next.inputs()) {
        if (++edges > kMostNodes) return is_paired;
        add(input);
      }
    } else {
      for (const Reader reader : next.readers()) {
        if (++edges > kMostNodes) return is_paired;
        add(reader.node);
      }
    }
  }
  return is_paired;
}

// Whether it is only handed to the next trip of a loop.
bool IsPrefetch(Node read) {
  return !IsExposed(read, [](Node /*value*/, Reader reader) {
    if (reader.node.is_carry()) return Use::kDiscards;
    return reader.node.is("reshape"_op, "convert"_op, "bitcast"_op) ? Use::kPassesOn
                                                                    : Use::kExposes;
  });
}

// Whether JAX programs lean on what happens to such an index.
bool IsIdiom(Node node, const Access& access, const Axis& axis, const Starts& starts,
             const Overrun& overrun) {
  if (overrun.is_always) return false;
  const Type source = Underlying(starts.written).type();
  const bool is_one_index = source && source.element_count() == 1;
  const bool is_shifted = starts.range.low != 0 && Underlying(starts.written).is("add"_op);
  // Past the end is where a scatter sends what it should drop, such as padding.
  if (access.Drops(node)) return !is_one_index || (is_shifted && overrun.excess == 1);
  if (access.writes()) return false;
  if (starts.range.low != 0 && IsPrefetch(node)) return true;
  const bool is_one_ahead =
      overrun.excess == axis.window && (overrun.start == axis.size || axis.window == 1);
  // Counting from 0 to the size is a mistake, but a neighbour of each element may be past the end.
  const bool counts_all = is_one_index || Underlying(starts.written).is("iota"_op);
  return is_one_ahead && (is_shifted || !counts_all);
}

std::string Consequence(Node node, const Access& access, const Axis& axis, const Overrun& overrun) {
  const int64_t clamped = overrun.start < 0 ? 0 : axis.last_start();
  if (access.Drops(node)) return "the write is dropped";
  const std::string place = RangeText(clamped, clamped + axis.window - 1);
  return Format("it {} {}{} instead", access.writes() ? "overwrites" : "reads",
                axis.window == 1 ? "index " : "", place);
}

std::string_view BoundsHelp(Node node, const Axis& axis, const Overrun& overrun) {
  if (overrun.is_always && axis.window == 1)
    return "indices start at 0, and the last is `x.shape[axis] - 1`, or `-1`";
  if (axis.window > 1)
    return "pad the array with `jnp.pad`, so that every window fits, or handle the rest apart";
  if (node.is("scatter"_op, "dynamic-update-slice"_op))
    return "make the array long enough for every step, or take fewer steps";
  return "make the array long enough, or say what lies outside it: "
         "`x.at[i].get(mode=\"fill\", fill_value=0)` or `x[jnp.clip(i, 0, n - 1)]`";
}

// By default `jnp.take` fills with NaN, which nobody wants for the rows of an embedding.
bool IsNanExposed(Node gather, Node fill, const Axis& axis, const Starts& starts,
                  const Overrun& overrun) {
  const bool takes_rows = !gather.op().ints("offset_dims"_key).empty() && starts.range.low == 0;
  return IsInTake(gather) && (takes_rows || overrun.is_always) &&
         IsReadExposed(fill, axis, overrun);
}

bool IsProvidedFor(Node node, const Access& access, const Axis& axis, const Starts& starts,
                   const Overrun& overrun, Context& context) {
  const bool is_hidden = access.writes() ? IsWriteGuarded(node, access)
                                         : IsInTake(node) || !IsReadExposed(node, axis, overrun);
  if (is_hidden || IsChunkwiseMap(node, axis)) return true;
  // A constant equals too many others for a test of it to mean anything.
  if (starts.written.splat()) return false;
  const BoundTests& tests = context.state<BoundTests>();
  const int64_t least = starts.is_chosen ? 1 : std::max<int64_t>(axis.last_start(), 1);
  return tests.TestsEnd(starts.written, least, axis) ||
         tests.TestsEnd(access.IndicesOf(node, axis), least, axis);
}

// Gives whether it reported the op.
bool CheckAxis(Node node, const Access& access, const Axis& axis, Context& context) {
  const std::optional<Starts> starts = StartsOf(node, access, axis, context);
  const std::optional<Overrun> overrun = starts ? FindOverrun(*starts, axis) : std::nullopt;
  if (!starts || !overrun || !CanRun(node.instance()) ||
      IsIdiom(node, access, axis, *starts, *overrun) ||
      (starts->range.is_low_reached() && FollowsWrap(starts->written))) {
    return false;
  }
  const Node fill = node.is("gather"_op) ? FillsWithNan(node) : Node();
  if (fill ? !IsNanExposed(node, fill, axis, *starts, *overrun)
           : IsProvidedFor(node, access, axis, *starts, *overrun, context)) {
    return false;
  }

  const std::string subject =
      axis.window == 1 ? Format("index {} is outside", overrun->index)
      : overrun->index == overrun->start
          ? Format("a window of {} at {} does not fit in", axis.window, overrun->index)
          : Format("a window of {} at {}, which counts from the end, does not fit in", axis.window,
                   overrun->index);
  Finding finding =
      context.Report(kOutOfBounds, node.place(), "{} dimension {} of `{}`, so {}", subject,
                     axis.dimension, node.op().operand(0).type(),
                     fill ? "it reads NaN" : Consequence(node, access, axis, *overrun));
  NoteOrigins(finding, starts->written);
  finding.Help("{}", BoundsHelp(node, axis, *overrun));
  return true;
}

void CheckBounds(Op op, Context& context) {
  const Access access(op);
  if (access.axes().empty()) return context.Vouch();
  ForEachNode(op, [&](Node node) {
    for (const Axis& axis : access.axes()) {
      if (CheckAxis(node, access, axis, context)) break;
    }
  });
}

const OpCheck kBoundsCheck(kOutOfBounds,
                           {"gather", "scatter", "dynamic-slice", "dynamic-update-slice"},
                           CheckBounds);

}  // namespace
}  // namespace hlocheck::indexing
