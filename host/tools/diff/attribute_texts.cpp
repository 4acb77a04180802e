#include "host/tools/diff/attribute_texts.h"

#include <algorithm>

#include "core/ir/abi_views.h"
#include "core/ir/attribute_view.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "host/support/hash.h"
#include "host/support/words.h"

namespace hlocheck::diff {
namespace {

// A long text is cut short, and its hash keeps it apart from others.
std::string Abbreviated(std::string text) {
  constexpr size_t kLongest = 400;
  if (text.size() <= kLongest) return text;
  return Format("{}... #{:016x}", text.substr(0, kLongest / 2), StableHash(text));
}

std::string ConfigText(const Config& config) {
  if (config.kind == HLOCHECK_ATTRIBUTE_STRING) return Format("\"{}\"", FromAbi(config.string));
  if (config.kind == HLOCHECK_ATTRIBUTE_FLOAT) return Format("{}", config.real);
  if (config.kind == HLOCHECK_ATTRIBUTE_INT || config.kind == HLOCHECK_ATTRIBUTE_BOOL)
    return std::to_string(config.integer);
  std::vector<std::string> items;
  for (const Config& item : ItemsOf<Config>(config.items)) {
    items.push_back(
        Format("{}{}{}", FromAbi(item.key), item.key.size != 0 ? "=" : "", ConfigText(item)));
  }
  if (config.kind == HLOCHECK_ATTRIBUTE_DICTIONARY) std::ranges::sort(items);
  return Format("{{{}}}", Join(items, ", "));
}

template <class Number>
std::string NumbersText(const std::vector<Number>& numbers) {
  constexpr size_t kMostShown = 8;
  const std::string_view bytes(reinterpret_cast<const char*>(numbers.data()),
                               numbers.size() * sizeof(Number));
  if (bytes.substr(sizeof(Number)) == bytes.substr(0, bytes.size() - sizeof(Number)))
    return Format("{}", numbers[0]);
  std::vector<std::string> shown;
  for (size_t i = 0; i < std::min(numbers.size(), kMostShown); ++i)
    shown.push_back(Format("{}", numbers[i]));
  if (numbers.size() > kMostShown) shown.push_back(Format("... #{:016x}", StableHash(bytes)));
  return Format("{{{}}}", Join(shown, ", "));
}

}  // namespace

AttributeTexts::AttributeTexts(const Module& module) : module_(module), configs_(module) {
  for (const Op& op : module.ops) {
    if (op.opcode != opcode::kSdyMesh) continue;
    const AttributeView name = AttributeView::Find(module, op.attributes, "sym_name");
    if (name)
      meshes_.emplace(module.Text(module.attributes[name.id()].text),
                      AttributeView::Find(module, op.attributes, "mesh").id());
  }
}

std::string_view AttributeTexts::OfType(ValueId id) {
  const Value& value = module_.values[id];
  const auto [found, is_new] = types_.try_emplace(uint64_t{value.type} << 32U | value.layout);
  if (is_new) found->second = Abbreviated(TypeText(module_, value.type, value.layout));
  return found->second;
}

bool AttributeTexts::IsIncidental(KeyId key, OpId op) const {
  if (key >= key::kCount) {
    const std::string_view name = module_.KeyName(key);
    return name == "sym_name" || name == "jax.result_info" || name == "jax.arg_info" ||
           name == "mhlo.original_value" || name == "parameter_attributes" ||
           name == "result_attributes" || name == "callee" || name == "decomposition" ||
           name == "called_computations" || name == "origin_recovery_table" ||
           (name == "name" && op != kNone &&
            module_.ops[op].opcode == opcode::kSdyNamedComputation);
  }
  return key == key::kOrigin || key == key::kControlPredecessors || key == key::kParameterNumber ||
         key == key::kEntryComputationLayout || key == key::kParameterTypes ||
         key == key::kResultTypes;
}

void AttributeTexts::Add(Range entries, OpId op, std::vector<Property>& properties) {
  for (const Entry& entry : module_.Entries(entries)) {
    if (entry.value == kNone || IsIncidental(entry.key, op)) continue;
    std::string_view value;
    if (entry.key == key::kChannelId && op != kNone &&
        (Opcodes()[module_.ops[op].opcode].traits & HLOCHECK_TRAIT_COLLECTIVE) != 0) {
      value =
          module_.attributes[entry.value].integer > 0 ? "set" : "0";  // A counter hands them out.
    } else if (entry.key == key::kBackendConfig && op != kNone &&
               module_.dialect == Dialect::kHlo) {
      const Config& config = configs_.Of(op);
      const auto [found, is_new] = config_texts_.try_emplace(&config);
      if (is_new) found->second = Abbreviated(ConfigText(config));
      value = found->second;
    } else {
      value = Of(entry.value);
    }
    properties.push_back({module_.KeyName(entry.key), value});
  }
}

std::string_view AttributeTexts::Of(AttributeId id) {
  if (id == kNone) return {};
  const auto [found, is_new] = attributes_.try_emplace(id);
  std::string& text = found->second;
  if (is_new) text = Abbreviated(Spell(id));
  return text;
}

std::string AttributeTexts::SpellLiteral(const Attribute& literal) {
  const Type& type = module_.types[literal.type];
  const std::string_view written = module_.Text(literal.text);
  if (type.kind == HLOCHECK_TYPE_ARRAY && type.element_count == 0) return "{}";
  if (type.kind == HLOCHECK_TYPE_ARRAY && type.element_count > 0) {
    // No spelling has less than a bit for each element, but that of a splat.
    const auto count =
        static_cast<size_t>(type.element_count) > written.size() * 8 ? 1 : type.element_count;
    const bool is_float = module_.elements[type.element].kind == HLOCHECK_ELEMENT_FLOAT;
    std::vector<int64_t> ints(is_float ? 0 : count);
    std::vector<double> reals(is_float ? count : 0);
    if (module_.details->ReadLiteral(module_, literal, ints, reals)) {
      if (!is_float) return NumbersText(ints);
      if (module_.elements[type.element].bits > 32) return NumbersText(reals);
      return NumbersText(std::vector<float>(reals.begin(), reals.end()));
    }
  }
  const bool has_no_numbers =
      type.element == kNone || module_.elements[type.element].kind == HLOCHECK_ELEMENT_COMPLEX;
  if (has_no_numbers && !written.empty() && written.find("...") == std::string_view::npos &&
      !written.starts_with("dense_resource")) {
    return std::string(written);
  }
  ++elided_count_;
  return "(elided)";
}

std::string AttributeTexts::Spell(AttributeId id) {
  const Attribute& attribute = module_.attributes[id];
  std::vector<std::string> items;
  switch (attribute.kind) {
    case AttributeKind::kBool:
      return attribute.integer != 0 ? "true" : "false";
    case AttributeKind::kInt:
      return std::to_string(attribute.integer);
    case AttributeKind::kFloat:
      return Format("{}", attribute.real);
    case AttributeKind::kString:
      return AttributeView(module_, id).string();
    case AttributeKind::kOpaque:
      return std::string(module_.Text(attribute.text));
    case AttributeKind::kType:
      return TypeText(module_, attribute.type, attribute.layout);
    case AttributeKind::kLiteral:
      return SpellLiteral(attribute);
    case AttributeKind::kSymbol: {
      const auto mesh = meshes_.find(module_.Text(attribute.text));
      return mesh != meshes_.end() ? std::string(Of(mesh->second))
                                   : '@' + AttributeView(module_, id).string();
    }
    case AttributeKind::kInts:
      for (const int64_t number : module_.Ints(attribute.items))
        items.push_back(std::to_string(number));
      break;
    case AttributeKind::kList:
      for (const Entry& item : module_.Entries(attribute.items)) items.emplace_back(Of(item.value));
      break;
    case AttributeKind::kDictionary:
      for (const Entry& entry : module_.Entries(attribute.items)) {
        items.push_back(Format("{}={}", module_.KeyName(entry.key), Of(entry.value)));
      }
      std::ranges::sort(items);
      break;
  }
  return Format("{{{}}}", Join(items, ", "));
}

}  // namespace hlocheck::diff
