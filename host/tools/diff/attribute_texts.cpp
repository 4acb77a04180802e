#include "host/tools/diff/attribute_texts.h"

#include <rapidjson/document.h>

#include <algorithm>
#include <charconv>

#include "core/ir/attribute_view.h"
#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/error.h"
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

// XLA sorts the keys when it prints text, but not in a proto.
std::string SortedJson(const rapidjson::Value& value, uint32_t depth) {
  if (value.IsString())
    return Format("\"{}\"", Replaced({value.GetString(), value.GetStringLength()}, "\"", "\"\""));
  if (value.IsBool() || value.IsNull())
    return value.IsNull() ? "null" : Format("{}", value.GetBool());
  if (value.IsNumber())
    return value.IsUint64()  ? Format("{}", value.GetUint64())
           : value.IsInt64() ? Format("{}", value.GetInt64())
                             : Format("{}", value.GetDouble());
  if (depth > kMaxAttributeDepth)
    throw Error("a `backend_config` is nested too deeply to be compared");
  std::vector<std::string> items;
  if (value.IsArray()) {
    for (const auto& item : value.GetArray()) items.push_back(SortedJson(item, depth + 1));
    return Format("[{}]", Join(items, ","));
  }
  for (const auto& member : value.GetObject())
    items.push_back(SortedJson(member.name, depth) + ':' + SortedJson(member.value, depth + 1));
  std::ranges::sort(items);
  return Format("{{{}}}", Join(items, ","));
}

// Empty unless it is JSON.
std::string JsonText(const std::string& text) {
  rapidjson::Document json;
  json.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(text.data(),
                                                                                  text.size());
  return json.HasParseError() || !json.IsObject() ? "" : Abbreviated(SortedJson(json, 0));
}

// `(1, 2)` for `(1.0,2e0)`.
std::string WithPlainNumbers(std::string_view text) {
  std::string plain;
  for (const char* at = text.begin(); at != text.end();) {
    double number = 0;
    const char* end = std::from_chars(at, text.end(), number).ptr;
    if (end != at) {
      plain += Format("{}", number);
    } else if (*end++ != ' ') {
      plain += *at;
    }
    at = end;
  }
  return plain;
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

AttributeTexts::AttributeTexts(const Module& module, bool is_other_text)
    : module_(module), is_other_text_(is_other_text) {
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
  // The first two are options of the compiler, which a proto does not hold.
  return key == key::kAllowSpmdShardingPropagationToOutput ||
         key == key::kAllowSpmdShardingPropagationToParameters || key == key::kOrigin ||
         key == key::kControlPredecessors || key == key::kParameterNumber ||
         key == key::kEntryComputationLayout || key == key::kParameterTypes ||
         key == key::kResultTypes;
}

// One container writes a default out, and another leaves it away.
bool AttributeTexts::IsDefault(const Entry& entry, OpId op) {
  const AttributeView value(module_, entry.value);
  const std::string_view name = module_.KeyName(entry.key);
  const auto has_only = [&](int64_t number) {
    return value.is(AttributeKind::kInts) &&
           std::ranges::count(value.ints(), number) == std::ssize(value.ints());
  };
  if (value.is(AttributeKind::kBool))
    return value.integer() == (op != kNone && module_.ops[op].opcode == opcode::kTopk ? 1 : 0);
  if (name.ends_with("num_partitions") || name == "replica_count" || name == "mhlo.num_replicas")
    return value.integer() == 1;
  switch (entry.key) {
    case key::kCompositeVersion:
      return Of(entry.value) == "0";
    case key::kApiVersion:
      return value.string() == "API_VERSION_ORIGINAL";
    case key::kWindowStrides:
    case key::kWindowDilations:
    case key::kBaseDilations:
      return has_only(1);
    case key::kPaddingLow:
    case key::kPaddingHigh:
    case key::kWindowReversal:
      return has_only(0);
    case key::kOperandPrecision:
      return Of(entry.value) == "{\"default\", \"default\"}" || Of(entry.value) == "{}";
    default:
      return entry.key != key::kLiteral && (Of(entry.value) == "{}" || Of(entry.value) == "\"\"");
  }
}

std::string AttributeTexts::NumberTypes(AttributeId id, int depth) const {
  constexpr int kMostDepth = 4;
  if (id == kNone) return {};
  const Attribute& attribute = module_.attributes[id];
  const bool is_number =
      attribute.kind == AttributeKind::kInt || attribute.kind == AttributeKind::kFloat;
  if (is_number && attribute.encoding != 0)
    return Format(" {}", ElementText(module_, attribute.encoding - 1));
  if (attribute.kind == AttributeKind::kLiteral) return ' ' + TypeText(module_, attribute.type);
  std::vector<std::string> types;
  if (depth < kMostDepth &&
      (attribute.kind == AttributeKind::kList || attribute.kind == AttributeKind::kDictionary)) {
    std::vector<Entry> entries(module_.Entries(attribute.items).begin(),
                               module_.Entries(attribute.items).end());
    std::ranges::stable_sort(entries, {},
                             [&](const Entry& entry) { return module_.KeyName(entry.key); });
    for (const Entry& entry : entries) types.push_back(NumberTypes(entry.value, depth + 1));
  }
  return Abbreviated(Join(types, ""));
}

void AttributeTexts::Add(Range entries, OpId op, std::vector<Property>& properties) {
  for (const Entry& entry : module_.Entries(entries)) {
    if (entry.value == kNone || IsIncidental(entry.key, op) || IsDefault(entry, op)) continue;
    std::string_view value;
    if (entry.key == key::kChannelId && op != kNone &&
        (Opcodes()[module_.ops[op].opcode].traits & HLOCHECK_TRAIT_COLLECTIVE) != 0) {
      value =
          module_.attributes[entry.value].integer > 0 ? "set" : "0";  // A counter hands them out.
    } else if (entry.key == key::kCompositeAttributes ||
               module_.KeyName(entry.key).ends_with("backend_config")) {
      // Here a number's type is the user's choice.
      const auto [found, is_new] = typed_.try_emplace(entry.value);
      if (is_new) found->second = JsonText(AttributeView(module_, entry.value).string());
      if (found->second.empty())
        found->second = std::string(Of(entry.value)) + NumberTypes(entry.value, 0);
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
    const int64_t count = IsWrittenOnce(literal, type.element_count) ? 1 : type.element_count;
    const bool is_float = module_.elements[type.element].kind == HLOCHECK_ELEMENT_FLOAT;
    std::vector<int64_t> ints(is_float ? 0 : count);
    std::vector<double> reals(is_float ? count : 0);
    if (module_.details->ReadLiteral(module_, literal, ints, reals)) {
      if (module_.elements[type.element].kind == HLOCHECK_ELEMENT_UNSIGNED)
        return NumbersText(std::vector<uint64_t>(ints.begin(), ints.end()));
      if (!is_float) return NumbersText(ints);
      if (module_.elements[type.element].bits > 32) return NumbersText(reals);
      return NumbersText(std::vector<float>(reals.begin(), reals.end()));
    }
  }
  const bool has_no_numbers =
      type.element == kNone || module_.elements[type.element].kind == HLOCHECK_ELEMENT_COMPLEX;
  const bool is_whole = has_no_numbers && !written.empty() &&
                        written.find("...") == std::string_view::npos &&
                        !written.starts_with("dense_resource");
  if (is_whole && module_.is_text)
    return written.find("0x") == std::string_view::npos ? WithPlainNumbers(written)
                                                        : std::string(written);
  if (is_whole && !is_other_text_) return Format("#{:016x}", StableHash(written));
  ++elided_count_;
  return std::string(kElided);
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
      return '"' +
             Replaced(Replaced(AttributeView(module_, id).string(), "\\", "\\\\"), "\"", "\\\"") +
             '"';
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
