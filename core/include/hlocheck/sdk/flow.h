// Where values come from, and what is known of them. abi/flow.h explains instances and nodes.
#pragma once

#include <optional>
#include <stdexcept>

#include "arithmetic.h"
#include "graph.h"
#include "sharding.h"

namespace hlocheck::sdk {
namespace detail {

HLOCHECK_LOCAL inline const hlocheck_flow_extension& Flow() {
  return Extension<hlocheck_flow_extension>(HLOCHECK_FLOW_EXTENSION);
}

}  // namespace detail

class Node;
struct Reader;

// A computation, as one chain of calls reaches it.
class Instance : public Handle<Instance> {
 public:
  using Handle::Handle;

  // One of HLOCHECK_INSTANCE_*.
  uint32_t kind() const { return record().kind; }
  bool is_loop_body() const { return kind() == HLOCHECK_INSTANCE_LOOP_BODY; }
  bool is_branch() const { return kind() == HLOCHECK_INSTANCE_BRANCH; }
  Computation computation() const { return {abi_module(), record().computation}; }
  // These two are false for a root.
  Instance parent() const { return {abi_module(), record().parent}; }
  Op caller() const { return {abi_module(), record().op}; }
  // False if that callee of `op` is not followed.
  Instance Enter(Op op, size_t callee = 0) const {
    return {abi_module(),
            detail::Flow().enter(abi_module(), id(), op.id(), static_cast<uint32_t>(callee))};
  }

  // Where each leaf of `value` comes from.
  List<Node> sources(Value value) const;
  // The same for a value that is no tuple.
  Node source(Value value) const;
  Node node(Op op) const;

  // How often it runs each time that its parent does: for a loop's body, the trip count.
  std::optional<int64_t> trips() const {
    const int64_t count = detail::Flow().trips(abi_module(), id());
    return count != kUnbounded ? std::optional(count) : std::nullopt;
  }
  // The same, multiplied through all the instances around it.
  std::optional<int64_t> runs() const {
    int64_t product = 1;
    for (Instance instance = *this; instance; instance = instance.parent()) {
      const std::optional<int64_t> count = instance.trips();
      if (!count) return {};
      product = SaturatingProduct(product, *count);
    }
    return product;
  }

 private:
  const hlocheck_instance& record() const { return *detail::Flow().instance(abi_module(), id()); }
};

// What integers can be. abi/flow.h explains the fields.
struct Interval : hlocheck_interval {
  bool is_low_reached() const { return (flags & HLOCHECK_INTERVAL_LOW_REACHED) != 0; }
  bool is_high_reached() const { return (flags & HLOCHECK_INTERVAL_HIGH_REACHED) != 0; }
  bool wraps() const { return (flags & HLOCHECK_INTERVAL_WRAPS) != 0; }
};

// A number for each device.
using DeviceLabels = std::span<const uint64_t>;

// How a value compares between devices. abi/flow.h explains the fields.
struct Variation {
  DeviceLabels same;
  DeviceLabels apart;
  Ints values;
};

// One array or token of the module, as if each call were inlined.
class Node : public Handle<Node> {
 public:
  Node() = default;
  Node(const hlocheck_module* module, Id id)
      : Handle(module, id), record_(id != kNone ? detail::Flow().node(module, id) : &kNothing) {}

  // One of HLOCHECK_NODE_*.
  uint32_t kind() const { return record_->kind; }
  bool is_op() const { return kind() == HLOCHECK_NODE_OP; }
  bool is_parameter() const { return kind() == HLOCHECK_NODE_PARAMETER; }
  bool is_carry() const { return kind() == HLOCHECK_NODE_CARRY; }
  // Whether it is the result of an op with one of these opcodes.
  template <class... Opcodes>
  [[gnu::always_inline]] bool is(Opcodes... any) const {
    const Opcode own(record_->opcode);
    return is_op() && ((own == any) || ...);
  }
  bool is_elementwise() const { return is_op() && Opcode(record_->opcode).is_elementwise(); }
  // Whether each of its elements is one of its first input's.
  bool moves_elements() const {
    return is_op() && (Opcode(record_->opcode).moves_elements() || is("bitcast"_op));
  }

  Instance instance() const { return {abi_module(), record_->instance}; }
  Op op() const { return {abi_module(), record_->op}; }
  Value value() const { return {abi_module(), record_->value}; }
  // False, like value(), for an op with no result and for a loop, branch or call as a whole.
  Type type() const { return {abi_module(), record_->type}; }
  // 0 unless it is an array of a static size.
  int64_t element_count() const {
    return type() && type().is_static_array() && type().element_count() > 0 ? type().element_count()
                                                                            : 0;
  }
  size_t index() const { return record_->index; }
  std::string_view name() const { return value() ? value().name() : op() ? op().name() : ""; }
  Place place() const { return {HLOCHECK_PLACE_NODE, id(), 0}; }

  List<Node> inputs() const {
    return List<Node>::Listed(abi_module(), detail::Flow().inputs(abi_module(), id()));
  }
  [[gnu::always_inline]] Node input(size_t index) const {
    const hlocheck_node* found =
        detail::Flow().input(abi_module(), id(), static_cast<uint32_t>(index));
    if (found == nullptr) detail::ThrowOutOfRange();
    return {abi_module(), *found};
  }
  detail::Records<Reader, hlocheck_reader> readers() const;

  // One of HLOCHECK_CONSTANT_*.
  uint32_t constant_kind() const { return Constant().kind; }
  // The number that all its elements are, rounded to its type.
  [[gnu::always_inline]] std::optional<double> splat() const {
    const hlocheck_constant& constant = Constant();
    return constant.kind == HLOCHECK_CONSTANT_SPLAT ? std::optional(constant.real) : std::nullopt;
  }
  // Of integers that follow from constants and iotas alone; else empty.
  Ints elements() const {
    return detail::NumbersIn<int64_t>(detail::Flow().elements(abi_module(), id()));
  }
  // As an op in the instance `reader` sees it.
  Interval interval(Instance reader) const {
    Interval interval{};
    interval.size = sizeof(hlocheck_interval);
    detail::Flow().interval(abi_module(), id(), reader.id(), &interval);
    return interval;
  }
  Interval interval() const { return interval(instance()); }
  uint64_t value_number() const { return detail::Flow().value_number(abi_module(), id()); }
  bool Equals(Node other) const { return *this == other || value_number() == other.value_number(); }

  Variation variation() const {
    hlocheck_variation lists{};
    lists.size = sizeof lists;
    detail::Flow().variation(abi_module(), id(), &lists);
    return {detail::NumbersIn<uint64_t>(lists.same), detail::NumbersIn<uint64_t>(lists.apart),
            detail::NumbersIn<int64_t>(lists.values)};
  }
  // Of a collective or a manual output: the lowest device of each device's group. Else empty.
  DeviceLabels device_groups() const {
    return detail::NumbersIn<uint64_t>(detail::Flow().device_groups(abi_module(), id()));
  }

 private:
  static constexpr hlocheck_node kNothing{
      sizeof(hlocheck_node), kNone, 0, kNone, kNone, kNone, kNone, 0, 0};

  Node(const hlocheck_module* module, const hlocheck_node& record)
      : Handle(module, record.id), record_(&record) {}

  const hlocheck_constant& Constant() const { return *detail::Flow().constant(abi_module(), id()); }

  const hlocheck_node* record_ = &kNothing;
};

struct Reader {
  Reader(const hlocheck_module* module, const hlocheck_reader& record)
      : node(module, record.node), input(record.input) {}

  Node node;
  uint32_t input;  // kNone if the op takes it from a callee, as a loop its condition.
};

inline detail::Records<Reader, hlocheck_reader> Node::readers() const {
  return detail::Records<Reader, hlocheck_reader>(detail::Flow().readers(abi_module(), id()),
                                                  abi_module());
}
inline List<Node> Instance::sources(Value value) const {
  return List<Node>::Listed(abi_module(), detail::Flow().sources(abi_module(), id(), value.id()));
}
inline Node Instance::source(Value value) const { return sources(value).front(); }
inline Node Instance::node(Op op) const {
  return {abi_module(), detail::Flow().node_of_op(abi_module(), id(), op.id())};
}

// One for each chain of calls that reaches it.
inline List<Instance> InstancesOf(Computation computation) {
  const hlocheck_module* module = computation.abi_module();
  return List<Instance>::Listed(module, detail::Flow().instances(module, computation.id()));
}

// A node for each op of the opcode, at each of its call sites.
inline List<Node> NodesOf(Module module, Opcode opcode) {
  if (!opcode) return {};
  return List<Node>::Listed(module.abi_module(),
                            detail::Flow().nodes_of_opcode(module.abi_module(), opcode.id()));
}

// Calls `visit` with the op's node at each of its call sites.
template <class Visit>
void ForEachNode(Op op, Visit visit) {
  for (const Instance instance : InstancesOf(op.computation())) {
    const Node node = instance.node(op);
    if (node.is_op() && node.op() == op) visit(node);
  }
}

// The opcode with which a reduction or a scatter of one array combines elements, or false.
inline Opcode CombinerOf(Op op) {
  if (op.callees().empty() || op.callee().results().size() != 1) return Opcode(kNone);
  Op last = op.callee().results().front().op();
  // A back end that lacks a narrow type widens the arguments.
  for (int step = 0; step < 2 && last && last.is("convert"_op) && !last.operands().empty(); ++step)
    last = last.operand(0).op();
  return last ? last.opcode() : Opcode(kNone);
}

// With packed elements and the padding of tiles.
inline std::optional<int64_t> BytesOf(Type type, Layout layout = {}) {
  const int64_t bytes = detail::Flow().bytes(type.abi_module(), type.id(), layout.id());
  return bytes != kUnbounded ? std::optional(bytes) : std::nullopt;
}

// A back end's configuration, or a part of it. One that is absent is false, and reads as empty.
class BackendConfig {
 public:
  BackendConfig(const hlocheck_module* /*module*/, const hlocheck_backend_config& record)
      : record_(&record) {}

  explicit operator bool() const { return kind() != HLOCHECK_ATTRIBUTE_ABSENT; }
  uint32_t kind() const { return record_->kind; }
  std::string_view key() const { return detail::FromAbi(record_->key); }
  int64_t integer() const { return record_->integer; }
  double real() const { return record_->real; }
  std::string_view string() const { return detail::FromAbi(record_->string); }
  detail::Records<BackendConfig, hlocheck_backend_config> items() const {
    return detail::Records<BackendConfig, hlocheck_backend_config>(record_->items);
  }
  BackendConfig operator[](std::string_view name) const {
    static constexpr hlocheck_backend_config kAbsent{};
    for (const BackendConfig item : items()) {
      if (item.key() == name) return item;
    }
    return {nullptr, kAbsent};
  }

 private:
  const hlocheck_backend_config* record_;
};

inline BackendConfig BackendConfigOf(Op op) {
  return {nullptr, *detail::Flow().backend_config(op.abi_module(), op.id())};
}

}  // namespace hlocheck::sdk
