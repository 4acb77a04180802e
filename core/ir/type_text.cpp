#include "core/ir/type_text.h"

#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

std::string HloDims(std::span<const int64_t> dims, uint64_t dynamic_dims) {
  std::string text;
  for (size_t i = 0; i < dims.size(); ++i) {
    const bool is_dynamic = (dynamic_dims >> i & 1U) != 0;
    if (i != 0) text += ',';
    text += is_dynamic && dims[i] == HLOCHECK_UNBOUNDED
                ? "?"
                : Format("{}{}", is_dynamic ? "<=" : "", dims[i]);
  }
  return text;
}

std::string MlirShaped(const Module& module, std::string_view container, ElementId element,
                       std::span<const int64_t> dims, uint64_t dynamic_dims) {
  std::string sizes;
  std::string bounds;
  bool has_bound = false;
  for (size_t i = 0; i < dims.size(); ++i) {
    const bool is_dynamic = (dynamic_dims >> i & 1U) != 0;
    const bool is_bounded = is_dynamic && dims[i] != HLOCHECK_UNBOUNDED;
    has_bound |= is_bounded;
    sizes += is_dynamic ? "?x" : Format("{}x", dims[i]);
    bounds += Format("{}{}", i == 0 ? "" : ", ", is_bounded ? std::to_string(dims[i]) : "?");
  }
  return Format("{}<{}{}{}>", container, sizes, ElementText(module, element),
                has_bound ? Format(", #stablehlo.bounds<{}>", bounds) : "");
}

std::string OwnLayoutText(const Module& module, const Layout& layout) {
  // The details' keys are the letters that HLO prints, and their values the text in brackets.
  std::string before;
  std::string after;
  if (layout.details != kNone) {
    for (const Entry& entry : module.Entries(module.attributes[layout.details].items)) {
      const std::string_view letters = module.KeyName(entry.key);
      const bool is_late = letters == "SC" || letters == "P" || letters == "M";
      (is_late ? after : before) +=
          Format("{}{}", letters, module.Text(module.attributes[entry.value].text));
    }
  }
  return LayoutText(module.Ints(layout.minor_to_major), std::move(before), layout.element_bits,
                    layout.memory_space, after);
}

class TypeSpeller {
 public:
  TypeSpeller(const Module& module, size_t most_members)
      : module_(module), members_left_(most_members) {}

  std::string Spell(TypeId id, LayoutId layout) {
    const Type& type = module_.types[id];
    const bool is_hlo = module_.dialect == Dialect::kHlo;
    switch (type.kind) {
      case HLOCHECK_TYPE_ARRAY:
        return Array(type, layout);
      case HLOCHECK_TYPE_UNRANKED:
        return Format("tensor<*x{}>", ElementText(module_, type.element));
      case HLOCHECK_TYPE_TUPLE:
        return is_hlo ? Format("({})", Members(type, layout))
                      : Format("tuple<{}>", Members(type, layout));
      case HLOCHECK_TYPE_TOKEN:
        return is_hlo ? "token[]" : "!stablehlo.token";
      case HLOCHECK_TYPE_BUFFER:
        return is_hlo ? Format("b({})", Array(type, layout))
                      : MlirShaped(module_, "memref", type.element, module_.Ints(type.dims),
                                   type.dynamic_dims);
      case HLOCHECK_TYPE_FUTURE:
        return Format("!stablehlo.future<{}>", Members(type, layout));
      case HLOCHECK_TYPE_OPAQUE:
        return type.details == kNone ? "opaque[]" : Details(type);
      default:
        return "?";
    }
  }

 private:
  // As written, but on one line.
  std::string Details(const Type& type) const {
    std::string text;
    for (const char c : module_.Text(module_.attributes[type.details].text)) {
      const bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
      if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : c;
    }
    return text;
  }

  std::string Array(const Type& type, LayoutId layout) const {
    std::string text = ArrayText(module_, type.element, module_.Ints(type.dims), type.dynamic_dims);
    if (type.details != kNone) text.insert(text.size() - 1, Format(", {}", Details(type)));
    return layout == kNone ? text : text + OwnLayoutText(module_, module_.layouts[layout]);
  }

  std::string Members(const Type& type, LayoutId layout) {
    const std::span<const LayoutId> layouts =
        module_.Ids(layout == kNone ? Range{} : module_.layouts[layout].members);
    const std::span<const TypeId> members = module_.Ids(type.members);
    std::string text;
    for (size_t i = 0; i < members.size(); ++i) {
      if (i != 0) text += ", ";
      if (members_left_ == 0) return text + "...";
      --members_left_;
      text += Spell(members[i], i < layouts.size() ? layouts[i] : kNone);
    }
    return text;
  }

  const Module& module_;
  size_t members_left_;  // For the whole type, since aliases can nest tuples exponentially.
};

}  // namespace

std::string JoinInts(std::span<const int64_t> ints, std::string_view separator) {
  std::string text;
  for (const int64_t number : ints) text += Format("{}{}", text.empty() ? "" : separator, number);
  return text;
}

std::string LayoutText(std::span<const int64_t> minor_to_major, std::string early_details,
                       int64_t element_bits, int64_t memory_space, std::string_view late_details) {
  std::string parts = std::move(early_details);
  if (element_bits != 0) parts += Format("E({})", element_bits);
  if (memory_space != 0) parts += Format("S({})", memory_space);
  parts += late_details;
  if (minor_to_major.empty() && parts.empty()) return "";
  return Format("{{{}{}{}}}", JoinInts(minor_to_major, ","), parts.empty() ? "" : ":", parts);
}

std::string_view ElementText(const Module& module, ElementId element) {
  if (element >= element::kCount) {
    return module.Text(module.own_element_names[element - element::kCount]);
  }
  const ElementInfo& info = Elements()[element];
  return module.dialect == Dialect::kHlo && !info.hlo_name.empty() ? info.hlo_name : info.mlir_name;
}

std::string ArrayText(const Module& module, ElementId element, std::span<const int64_t> dims,
                      uint64_t dynamic_dims) {
  if (module.dialect == Dialect::kHlo) {
    return Format("{}[{}]", ElementText(module, element), HloDims(dims, dynamic_dims));
  }
  return MlirShaped(module, "tensor", element, dims, dynamic_dims);
}

std::string TypeText(const Module& module, TypeId type, LayoutId layout, size_t most_members) {
  return TypeSpeller(module, most_members).Spell(type, layout);
}

}  // namespace hlocheck
