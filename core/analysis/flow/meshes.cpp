#include "core/analysis/flow/meshes.h"

#include <algorithm>
#include <charconv>

#include "core/ir/vocabulary.h"
#include "core/support/arithmetic.h"

namespace hlocheck::flow {
namespace {

std::string FrontendText(const Module& module, Range attributes, std::string_view name) {
  const std::string_view key =
      module.dialect == Dialect::kHlo ? "frontend_attributes" : "mhlo.frontend_attributes";
  return AttributeView::Find(module, attributes, key)[name].string();
}

// The first of `marks` that is not within the name of an axis, which may hold any of them.
size_t FindOutsideQuotes(std::string_view text, std::string_view marks, size_t from) {
  bool is_quoted = false;
  for (size_t i = from; i < text.size(); ++i) {
    if (!is_quoted && marks.find(text[i]) != marks.npos) return i;
    if (text[i] == '"') is_quoted = !is_quoted;
  }
  return text.npos;
}

// Removes all up to the next `close` after the next `open`, and gives what is between the two.
std::optional<std::string_view> TakeBetween(std::string_view& text, std::string_view open,
                                            char close) {
  const size_t start = text.find(open);
  if (start == text.npos) return {};
  const size_t end = FindOutsideQuotes(text, {&close, 1}, start + open.size());
  if (end == text.npos) return {};
  const std::string_view inner = text.substr(start + open.size(), end - start - open.size());
  text.remove_prefix(end + 1);
  return inner;
}

std::optional<int64_t> TakeNextNumber(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

void AddQuotedNames(std::string_view text, AxisNames& names) {
  while (const auto name = TakeBetween(text, "\"", '"')) names.emplace(*name);
}

void AddAxisNames(AttributeView axes, AxisNames& names) {
  for (size_t i = 0; i < axes.size(); ++i) names.insert(axes.item(i)["name"].string());
}

// From `["x"=2, "y"=2], device_ids=[3, 2, 1, 0]`.
Mesh ParseMeshText(std::string_view text) {
  Mesh mesh;
  while (const auto name = TakeBetween(text, "\"", '"'))
    mesh.axes.emplace_back(*name, TakeNextNumber(text).value_or(0));
  while (const auto device = TakeNextNumber(text)) mesh.device_ids.push_back(*device);
  return mesh;
}

}  // namespace

int64_t Mesh::device_count() const {
  int64_t count = 1;
  for (const auto& [name, size] : axes) count = size > 0 ? SaturatingProduct(count, size) : 0;
  return count;
}

Labels Mesh::Coordinates(const AxisNames& names, bool along_others, size_t count) const {
  if (std::cmp_not_equal(device_count(), count)) return {};
  Labels coordinates(count);
  size_t stride = count;
  for (const auto& [name, size] : axes) {
    stride /= size;
    if (size == 1 || names.contains(name) == along_others) continue;
    for (size_t place = 0; place < count; ++place) {
      const size_t device = place < device_ids.size() ? device_ids[place] : place;
      if (device >= count) return {};
      coordinates[device] += place / stride % size * stride;
    }
  }
  return coordinates;
}

Meshes::Meshes(const Module& module) : module_(module) {
  const auto define = [&](std::string name, const Mesh* mesh) {
    const auto [found, is_new] = named_.try_emplace(std::move(name), mesh);
    if (!is_new) found->second = nullptr;
  };
  for (const Op& op : module.ops) {
    if (op.opcode != opcode::kSdyMesh) continue;
    define(AttributeView::Find(module, op.attributes, "sym_name").string(),
           Find(AttributeView::Find(module, op.attributes, "mesh")));
  }
  // Such as `{a = #sdy.mesh<["x"=2]>, b = #sdy.mesh<[]>}`.
  const std::string listed = FrontendText(module, module.module_attributes, "xla.sdy.meshes");
  for (std::string_view rest = listed;;) {
    rest.remove_prefix(std::min(rest.find_first_not_of("{, "), rest.size()));
    const std::string name(rest.substr(0, rest.find_first_of(" =")));
    const auto text = TakeBetween(rest, "mesh<", '>');
    if (!text) break;
    define(name, &by_text_.emplace(*text, ParseMeshText(*text)).first->second);
  }
}

int64_t Meshes::device_count() const {
  int64_t count = 1;
  for (const auto& [name, mesh] : named_)
    count = std::max(count, mesh != nullptr ? mesh->device_count() : 1);
  return count;
}

const Mesh* Meshes::Named(const std::string& name) const {
  const auto found = named_.find(name);
  return found != named_.end() ? found->second : nullptr;
}

const Mesh* Meshes::Find(AttributeView mesh_or_symbol) {
  if (!mesh_or_symbol.is(AttributeKind::kDictionary)) return Named(mesh_or_symbol.string());
  const auto [found, is_new] = by_attribute_.try_emplace(mesh_or_symbol.id());
  Mesh& mesh = found->second;
  if (!is_new) return &mesh;
  const AttributeView axes = mesh_or_symbol["axes"];
  for (size_t i = 0; i < axes.size(); ++i)
    mesh.axes.emplace_back(axes.item(i)["name"].string(), axes.item(i)["size"].integer());
  const std::span<const int64_t> ids = mesh_or_symbol["device_ids"].ints();
  mesh.device_ids.assign(ids.begin(), ids.end());
  return &mesh;
}

// From `@mesh, [{"x"}, {}], unreduced={"y"}`.
ManualSpecs::Spec Meshes::ParseSpec(std::string_view text) {
  ManualSpecs::Spec spec{};
  if (text.starts_with('@')) {
    spec.mesh = Named(std::string(TakeBetween(text, "@", ',').value_or("")));
  } else if (const auto mesh = TakeBetween(text, "mesh<", '>')) {
    spec.mesh = &by_text_.emplace(*mesh, ParseMeshText(*mesh)).first->second;
  }
  AddQuotedNames(TakeBetween(text, "[", ']').value_or(""), spec.axes);
  AddQuotedNames(TakeBetween(text, "unreduced=", '}').value_or(""), spec.axes);
  return spec;
}

const ManualSpecs& Meshes::SpecsOf(OpId op, bool of_inputs) {
  const auto [found, is_new] = specs_.try_emplace({op, of_inputs});
  ManualSpecs& manual = found->second;
  if (!is_new) return manual;
  const Range attributes = module_.ops[op].attributes;
  const std::string key = of_inputs ? "in_shardings" : "out_shardings";

  const AttributeView axes = AttributeView::Find(module_, attributes, "manual_axes");
  for (size_t i = 0; i < axes.size(); ++i) manual.manual_axes.insert(axes.item(i).string());
  const AttributeView shardings = AttributeView::Find(module_, attributes, key);
  for (size_t i = 0; i < shardings.size(); ++i) {
    ManualSpecs::Spec spec{Find(shardings.item(i)["mesh"]), {}};
    const AttributeView dims = shardings.item(i)["dimension_shardings"];
    for (size_t dim = 0; dim < dims.size(); ++dim) AddAxisNames(dims.item(dim)["axes"], spec.axes);
    AddAxisNames(shardings.item(i)["unreduced_axes"], spec.axes);
    manual.specs.push_back(std::move(spec));
  }

  AddQuotedNames(FrontendText(module_, attributes, "xla.sdy.manual_axes"), manual.manual_axes);
  // Such as `#sdy.sharding_per_value<[<@mesh, []>, <mesh<["x"=2]>, []>]>`.
  const std::string text = FrontendText(module_, attributes, "xla.sdy." + key);
  size_t start = 0;
  for (size_t i = 0, depth = 0; (i = FindOutsideQuotes(text, "<>", i)) != text.npos; ++i) {
    if (text[i] == '<' && ++depth == 2) start = i + 1;
    if (text[i] == '>' && depth-- == 2)
      manual.specs.push_back(ParseSpec(std::string_view(text).substr(start, i - start)));
  }
  return manual;
}

}  // namespace hlocheck::flow
