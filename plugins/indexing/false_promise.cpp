// `unique_indices` and `indices_are_sorted`, where the indices are known to be otherwise.
#include <algorithm>

#include "access.h"
#include "origins.h"
#include "walks.h"

namespace hlocheck::indexing {
namespace {

using namespace sdk;

const Rule kFalsePromise({
    .name = "false-promise",
    .severity = Severity::kWarning,
    .summary = "Indices that are promised to be unique or sorted are so.",
    .explanation =
        "The compiler takes `unique_indices` and `indices_are_sorted` on trust. If they are false "
        "the result is undefined: often right on a CPU, while a GPU or a TPU loses updates. A "
        "negative index counts from the end first, so -1 can repeat another, and sorts last. Leave "
        "the promise out:\n\n"
        "    totals = jnp.zeros(4).at[jnp.arange(8) // 2].add(x)",
    .example = "totals = jnp.zeros(4).at[jnp.arange(8) // 2].add(x, unique_indices=True)",
});

// The known index vectors of a gather or a scatter that are within bounds, in row-major order.
class IndexVectors {
 public:
  struct Entry {
    size_t batch;   // A promise holds within each batch.
    size_t row;     // Of the entries that differ only in the last dimension that is no batch's.
    size_t offset;  // Of its first component, among the elements.
  };

  IndexVectors(const Access& access, Ints dims, Ints elements)
      : elements_(elements), components_(access.components()), stride_(access.component_stride()) {
    std::vector<bool> is_batching(dims.size());
    for (const int64_t dim : access.batching_dimensions()) is_batching.at(dim) = true;
    size_t innermost = dims.size();
    for (size_t dim = 0; dim < dims.size(); ++dim) {
      if (!is_batching[dim] && dim != access.vector_dimension() && dims[dim] > 1) innermost = dim;
    }
    for (size_t offset = 0; offset < elements_.size(); ++offset) {
      const auto is_inside = [&](const Axis& axis) {
        const int64_t index = elements_[offset + axis.component * stride_];
        return index >= 0 && index <= axis.last_start();
      };
      if (offset / stride_ % components_ != 0 || !std::ranges::all_of(access.axes(), is_inside))
        continue;
      Entry& entry = entries.emplace_back(Entry{0, 0, offset});
      for (size_t dim = dims.size(), rest = offset; dim-- > 0; rest /= dims[dim]) {
        if (is_batching[dim]) entry.batch = entry.batch * dims[dim] + rest % dims[dim];
        if (dim != innermost) entry.row = entry.row * dims[dim] + rest % dims[dim];
      }
    }
  }

  std::strong_ordering Compare(const Entry& a, const Entry& b) const {
    for (size_t i = 0; i < components_; ++i) {
      const auto order = elements_[a.offset + i * stride_] <=> elements_[b.offset + i * stride_];
      if (std::is_neq(order)) return order;
    }
    return std::strong_ordering::equal;
  }

  std::string Text(const Entry& entry) const {
    std::vector<int64_t> vector(components_);
    for (size_t i = 0; i < components_; ++i) vector[i] = elements_[entry.offset + i * stride_];
    return components_ == 1 ? Format("{}", vector[0]) : Format("{}", Ints(vector));
  }

  std::vector<Entry> entries;

 private:
  Ints elements_;
  size_t components_;
  size_t stride_;
};

using Entry = IndexVectors::Entry;

// Each of these says how the promise is broken, or nothing.
std::string FindRepeat(IndexVectors& vectors) {
  const auto is_before = [&](const Entry& a, const Entry& b) {
    return a.batch != b.batch ? a.batch < b.batch : std::is_lt(vectors.Compare(a, b));
  };
  std::vector<Entry>& entries = vectors.entries;
  std::ranges::sort(entries, is_before);
  const auto repeat = std::ranges::adjacent_find(
      entries, [&](const Entry& a, const Entry& b) { return !is_before(a, b); });
  if (repeat == entries.end()) return {};
  return Format("index {} occurs {} times", vectors.Text(*repeat),
                std::ranges::upper_bound(entries, *repeat, is_before) - repeat);
}

// Back ends do not agree on the order between rows, so only that within a row counts.
std::string FindDescent(IndexVectors& vectors) {
  std::vector<Entry>& entries = vectors.entries;
  std::ranges::stable_sort(entries, {}, &Entry::row);
  const auto descent = std::ranges::adjacent_find(entries, [&](const Entry& a, const Entry& b) {
    return a.row == b.row && std::is_gt(vectors.Compare(a, b));
  });
  if (descent == entries.end()) return {};
  return Format("index {} comes after {}", vectors.Text(descent[1]), vectors.Text(descent[0]));
}

// Indices that are not known still repeat if there are more of them than values they can have.
std::string FindCrowding(Node scatter, const Access& access, Node indices) {
  int64_t count = indices.type().element_count() / static_cast<int64_t>(access.components());
  for (const int64_t dim : access.batching_dimensions()) count /= indices.type().dim(dim);
  int64_t values = 1;
  for (const Axis& axis : access.axes()) {
    const Node part = access.IndicesOf(scatter, axis);
    if (!part.type()) return {};
    const Interval range = part.interval();
    const Node written = BeforeCountingFromEnd(part, axis);
    const Type source = Underlying(written ? written : part).type();
    const int64_t distinct = source ? source.element_count() : 0;
    const bool is_inside = range.low >= 0 && range.high <= axis.last_start();
    // What is outside is dropped, and may repeat. Copies of data are not all meant to be dropped.
    const bool is_copied = access.components() == 1 && distinct > 0 && distinct < count &&
                           range.low <= axis.last_start() && range.high >= 0;
    if (is_copied) return Format("its {} indices are copies of {}", count, distinct);
    if (!is_inside) return {};
    values = SaturatingProduct(values, range.high - range.low + 1);
  }
  return count > values ? Format("its {} indices have at most {}", count, Counted(values, "value"))
                        : std::string();
}

void CheckPromisesAt(Node node, const Access& access, Context& context) {
  const Node indices = node.input(access.index_operand());
  if (!indices.type()) return;
  const bool promises_unique = access.writes() && node.op().flag("unique_indices"_key);
  std::string_view promise = "unique_indices";
  std::string breach;
  const Ints elements = AffordElements(indices, context);
  if (elements.empty()) {
    if (promises_unique) breach = FindCrowding(node, access, indices);
  } else {
    IndexVectors vectors(access, indices.type().dims(), elements);
    if (node.op().flag("indices_are_sorted"_key)) breach = FindDescent(vectors);
    if (!breach.empty()) {
      promise = "indices_are_sorted";
    } else if (promises_unique) {
      breach = FindRepeat(vectors);
    }
  }
  if (breach.empty() || !CanRun(node.instance())) return;
  Finding finding = context.Report(kFalsePromise, node.place(),
                                   "this `{}` promises `{}`, but {}, so its result is undefined",
                                   node.op().opcode(), promise, breach);
  NoteOrigins(finding, indices);
  finding.Help("leave out `{}=True`", promise);
}

void CheckPromises(Op op, Context& context) {
  if (!op.flag("unique_indices"_key) && !op.flag("indices_are_sorted"_key)) return context.Vouch();
  const Access access(op);
  if (access.axes().empty() ||
      op.operand(access.index_operand()).type().element_count() == std::ssize(access.axes())) {
    return context.Vouch();
  }
  ForEachNode(op, [&](Node node) { CheckPromisesAt(node, access, context); });
}

const OpCheck kPromisesCheck(kFalsePromise, {"gather", "scatter"}, CheckPromises);

}  // namespace
}  // namespace hlocheck::indexing
