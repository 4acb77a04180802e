#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/support/format.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

// Keeps a message about a loop's state readable.
constexpr size_t kMostMembersShown = 12;

// One of several results that share a name goes by `name#N`.
hlocheck_string ValueName(Run& run, ValueId id) {
  const Module& module = run.module;
  const Span name = module.value_names[id];
  const OpId op = module.values[id].op;
  if (op == kNone || name.empty()) return ToAbi(module.Text(name));
  const auto results = std::span(module.value_names)
                           .subspan(module.ops[op].results.first, module.ops[op].results.count);
  const auto first = std::ranges::lower_bound(results, name.begin, {}, &Span::begin);
  const auto last = std::ranges::upper_bound(results, name.begin, {}, &Span::begin);
  if (last - first <= 1) return ToAbi(module.Text(name));
  return run.Keep(Format("{}#{}", module.Text(name), &module.value_names[id] - &*first));
}

hlocheck_string EntityName(const hlocheck_module* view, uint32_t entity, Id id) {
  Run& run = Run::Of(view);
  const Module& module = run.module;
  switch (entity) {
    case HLOCHECK_ENTITY_MODULE:
      return ToAbi(module.Text(module.name));
    case HLOCHECK_ENTITY_COMPUTATION:
      if (!run.Accepts(id, module.computations.size(), "computation")) return {};
      return ToAbi(module.Text(module.computation_sources[id].name));
    case HLOCHECK_ENTITY_OP:
      return run.Accepts(id, module.ops.size(), "op") ? ToAbi(module.OpName(id))
                                                      : hlocheck_string{};
    case HLOCHECK_ENTITY_VALUE:
      return run.Accepts(id, module.values.size(), "value") ? ValueName(run, id)
                                                            : hlocheck_string{};
    default:
      run.Fail(Format("it asked for the name of entity kind {}, which has none", entity));
      return {};
  }
}

hlocheck_string SpellType(const hlocheck_module* view, TypeId type, LayoutId layout) {
  Run& run = Run::Of(view);
  if (!run.Accepts(type, run.module.types.size(), "type")) return {};
  if (layout != kNone && !run.Accepts(layout, run.module.layouts.size(), "layout")) return {};
  std::string& text = run.session.type_texts[uint64_t{type} << 32U | layout];
  if (text.empty()) text = TypeText(run.module, type, layout, kMostMembersShown);
  return ToAbi(text);
}

hlocheck_string SpellArray(const hlocheck_module* view, ElementId element, const int64_t* dims,
                           uint32_t rank, uint64_t dynamic_dims) {
  Run& run = Run::Of(view);
  if (!run.Accepts(element, run.module.elements.size(), "element type")) return {};
  // An inferred shape can pass the limit that every declared one keeps to.
  if (rank > kMaxRank) return run.Keep(Format("an array of rank {}", rank));
  return run.Keep(ArrayText(run.module, element, {dims, dims != nullptr ? rank : 0}, dynamic_dims));
}

}  // namespace

void OfferText(hlocheck_host& host) {
  host.name = &EntityName;
  host.type_text = &SpellType;
  host.array_text = &SpellArray;
  host.spelling = [](const hlocheck_module* view, OpId op) {
    Run& run = Run::Of(view);
    return ToAbi(run.Accepts(op, run.module.ops.size(), "op") ? run.module.OpSpelling(op) : "");
  };
  host.label = [](const hlocheck_module* view, ValueId value) {
    Run& run = Run::Of(view);
    if (!run.Accepts(value, run.module.values.size(), "value")) return hlocheck_string{};
    return run.Keep(run.module.details->Label(run.module, value));
  };
  host.element_text = [](const hlocheck_module* view, ElementId element) {
    Run& run = Run::Of(view);
    const bool exists = run.Accepts(element, run.module.elements.size(), "element type");
    return ToAbi(exists ? ElementText(run.module, element) : "");
  };
}

}  // namespace hlocheck
