// The `flow/1` extension.
#include <algorithm>

#include "host/engine/abi/host_api.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

// A plugin's question about its module. A wrong id fails the run, and a harmless one takes its
// place.
class FlowQuery {
 public:
  explicit FlowQuery(const hlocheck_module* view) : run(Run::Of(view)), flow(run.Flow()) {}

  flow::NodeId Node(Id id) {
    return run.Accepts(id, flow.graph.size(), "node") ? id : flow::Graph::kUnknownNode;
  }
  bool HasInstance(Id id) { return run.Accepts(id, flow.graph.instances.size(), "instance"); }
  bool HasOp(Id instance, OpId op) {
    return HasInstance(instance) && run.Accepts(op, run.module.ops.size(), "op") &&
           flow.graph.instances[instance].computation == run.module.ops[op].computation;
  }

  template <class Struct>
  void Fill(Struct* out, Struct whole) {
    if (out == nullptr) return run.Fail("it passed a null pointer to flow/1");
    whole.size = out->size;
    if (whole.size >= sizeof whole) {
      *out = whole;
    } else {
      std::memcpy(out, &whole, whole.size);
    }
  }

  Run& run;
  flow::Flow& flow;
};

void DescribeInterval(const hlocheck_module* view, Id id, Id reader, hlocheck_interval* out) {
  FlowQuery query(view);
  const flow::NodeId node = query.Node(id);
  const auto type = flow::IntegerType::Of(query.run.module, query.flow.graph.ElementOf(node));
  if (!type || !query.HasInstance(reader))
    return query.Fill(out, {0, 0, INT64_MIN, INT64_MAX, INT64_MIN, INT64_MAX});
  const auto cut = [](flow::Wide number) {
    return static_cast<int64_t>(std::clamp<flow::Wide>(number, INT64_MIN, INT64_MAX));
  };
  const flow::Interval held = query.flow.ranges.Of(node, reader);
  const flow::Interval exact = query.flow.ranges.Unwrapped(node);
  const bool has_elements = query.flow.graph.TypeOf(node).element_count > 0;
  const auto wraps_at = [&](flow::Wide end) {
    return end < type->lowest() || end > type->highest();
  };
  const bool wraps = (exact.is_low_reached && wraps_at(exact.low)) ||
                     (exact.is_high_reached && wraps_at(exact.high));
  const uint32_t flags =
      (held.is_low_reached && held.low == cut(held.low) ? HLOCHECK_INTERVAL_LOW_REACHED : 0) |
      (held.is_high_reached && held.high == cut(held.high) ? HLOCHECK_INTERVAL_HIGH_REACHED : 0) |
      (wraps ? HLOCHECK_INTERVAL_WRAPS : 0);
  const flow::Interval& unwrapped = wraps ? exact : held;
  query.Fill(out, {0, has_elements ? flags : 0, cut(held.low), cut(held.high), cut(unwrapped.low),
                   cut(unwrapped.high)});
}

void OfferInstances(hlocheck_flow_extension& table) {
  table.instance = [](const hlocheck_module* view, Id id) {
    static constexpr hlocheck_instance kNoInstance{sizeof kNoInstance, 0, kNone, kNone, kNone, 0};
    FlowQuery query(view);
    return query.HasInstance(id) ? &query.flow.graph.instances[id] : &kNoInstance;
  };
  table.instances = [](const hlocheck_module* view, ComputationId id) {
    FlowQuery query(view);
    const bool exists = query.run.Accepts(id, query.run.module.computations.size(), "computation");
    return exists ? ArrayOf(query.flow.graph.instances.Of(id)) : hlocheck_array{};
  };
  table.enter = [](const hlocheck_module* view, Id instance, OpId op, uint32_t callee) {
    FlowQuery query(view);
    return query.HasOp(instance, op) ? query.flow.graph.instances.Enter(instance, op, callee)
                                     : kNone;
  };
  table.trips = [](const hlocheck_module* view, Id instance) {
    FlowQuery query(view);
    return query.HasInstance(instance) ? query.flow.ranges.Trips(instance) : HLOCHECK_UNBOUNDED;
  };
}

void OfferNodes(hlocheck_flow_extension& table) {
  table.node = [](const hlocheck_module* view, Id id) -> const hlocheck_node* {
    FlowQuery query(view);
    return &query.flow.graph[query.Node(id)];
  };
  table.nodes_of_opcode = [](const hlocheck_module* view, Id code) {
    FlowQuery query(view);
    const bool exists = query.run.Accepts(code, opcode::kCount, "opcode");
    return exists ? ArrayOf(query.flow.graph.NodesOfOpcode(code)) : hlocheck_array{};
  };
  table.node_of_op = [](const hlocheck_module* view, Id instance, OpId op) {
    FlowQuery query(view);
    return query.HasOp(instance, op) ? query.flow.graph.NodeOfOp(instance, op)
                                     : flow::Graph::kUnknownNode;
  };
  table.sources = [](const hlocheck_module* view, Id instance, ValueId value) {
    FlowQuery query(view);
    const bool exists = query.HasInstance(instance) &&
                        query.run.Accepts(value, query.run.module.values.size(), "value");
    return exists ? ArrayOf(query.flow.graph.SourcesOf(instance, value)) : hlocheck_array{};
  };
  table.inputs = [](const hlocheck_module* view, Id id) {
    FlowQuery query(view);
    return ArrayOf(query.flow.graph.Inputs(query.Node(id)));
  };
  table.input = [](const hlocheck_module* view, Id id, uint32_t index) -> const hlocheck_node* {
    FlowQuery query(view);
    const std::span<const flow::NodeId> inputs = query.flow.graph.Inputs(query.Node(id));
    return index < inputs.size() ? &query.flow.graph[inputs[index]] : nullptr;
  };
  table.readers = [](const hlocheck_module* view, Id id) {
    FlowQuery query(view);
    return ArrayOf(query.flow.readers.Of(query.Node(id)));
  };
}

void OfferFacts(hlocheck_flow_extension& table) {
  table.constant = [](const hlocheck_module* view, Id id) {
    FlowQuery query(view);
    return &query.flow.constants.RecordOf(query.Node(id));
  };
  table.interval = &DescribeInterval;
  table.elements = [](const hlocheck_module* view, Id id) {
    FlowQuery query(view);
    return ArrayOf(query.flow.elements.Of(query.Node(id)));
  };
  table.value_number = [](const hlocheck_module* view, Id id) {
    FlowQuery query(view);
    return query.flow.value_numbers.Of(query.Node(id));
  };
  table.bytes = [](const hlocheck_module* view, TypeId type, LayoutId layout) {
    Run& run = Run::Of(view);
    const bool exists =
        run.Accepts(type, run.module.types.size(), "type") &&
        (layout == kNone || run.Accepts(layout, run.module.layouts.size(), "layout"));
    return exists ? run.session.sizes.Bytes(type, layout) : HLOCHECK_UNBOUNDED;
  };
  table.backend_config = [](const hlocheck_module* view, OpId op) {
    FlowQuery query(view);
    return query.run.Accepts(op, query.run.module.ops.size(), "op") ? &query.flow.configs.Of(op)
                                                                    : &EntryOf({}, "");
  };
}

void OfferDevices(hlocheck_flow_extension& table) {
  table.variation = [](const hlocheck_module* view, Id id, hlocheck_variation* out) {
    FlowQuery query(view);
    const flow::NodeId node = query.Node(id);
    flow::Variation& variation = query.flow.variation();
    query.Fill(out, {0, ArrayOf(variation.Same(node)), ArrayOf(variation.Apart(node)),
                     ArrayOf(variation.Values(node))});
  };
  table.device_groups = [](const hlocheck_module* view, Id id) {
    FlowQuery query(view);
    return ArrayOf(query.flow.variation().Groups(query.Node(id)));
  };
}

}  // namespace

const hlocheck_flow_extension& FlowExtension() {
  static const hlocheck_flow_extension kTable = [] {
    hlocheck_flow_extension table{sizeof table};
    OfferInstances(table);
    OfferNodes(table);
    OfferFacts(table);
    OfferDevices(table);
    return table;
  }();
  return kTable;
}

}  // namespace hlocheck
