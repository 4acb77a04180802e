#include "core/analysis/backend_config.h"

#include <rapidjson/document.h>

#include <charconv>

#include "core/formats/read.h"
#include "core/ir/abi_views.h"
#include "core/ir/attribute_view.h"
#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

constexpr Config kAbsentConfig{sizeof(Config), HLOCHECK_ATTRIBUTE_ABSENT};

Config IntegerConfig(int64_t number, uint32_t kind = HLOCHECK_ATTRIBUTE_INT) {
  return {sizeof(Config), kind, {}, number, static_cast<double>(number)};
}

Config FloatConfig(double number) {
  return {sizeof(Config), HLOCHECK_ATTRIBUTE_FLOAT, {}, 0, number};
}

}  // namespace

const Config& EntryOf(const Config& dictionary, std::string_view key) {
  for (const Config& entry : ItemsOf<Config>(dictionary.items)) {
    if (FromAbi(entry.key) == key) return entry;
  }
  return kAbsentConfig;
}

const Config& BackendConfigs::Of(OpId op) {
  const Range entries = module_.ops[op].attributes;
  AttributeView written = AttributeView::Find(module_, entries, "mhlo.backend_config");
  if (!written) written = AttributeView::Find(module_, entries, key::kBackendConfig);
  if (!written) return kAbsentConfig;
  const auto [found, is_new] = read_.try_emplace(written.id());
  if (is_new) {
    found->second = written.is(AttributeKind::kString) ? FromText(written.string())
                                                       : FromAttribute(module_, written.id(), 0);
  }
  return found->second;
}

Config BackendConfigs::FromText(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) return kAbsentConfig;
  if (text[first] != '{') return String(text);
  rapidjson::Document json;
  json.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseNanAndInfFlag>(text.data(),
                                                                              text.size());
  if (!json.HasParseError()) return FromJson<rapidjson::Value>(json, 0);
  // HLO holds a typed FFI call's dictionary as MLIR's text.
  const auto holder = ReadModule(Input::FromBytes(
      Format("module {{ \"config.holder\"() {{config = {}}} : () -> () }}", text)));
  if (!holder->findings.empty() || holder->ops.size() != 1) return String(text);
  return FromAttribute(*holder,
                       AttributeView::Find(*holder, holder->ops[0].attributes, "config").id(), 0);
}

template <class JsonValue>
Config BackendConfigs::FromJson(const JsonValue& value, uint32_t depth) {
  if (value.IsBool()) return IntegerConfig(value.GetBool() ? 1 : 0, HLOCHECK_ATTRIBUTE_BOOL);
  if (value.IsInt64()) return IntegerConfig(value.GetInt64());
  if (value.IsNumber()) return FloatConfig(value.GetDouble());
  if (value.IsString()) return String({value.GetString(), value.GetStringLength()});
  if (value.IsNull() || depth > kMaxAttributeDepth) return kAbsentConfig;
  std::vector<Config> items;
  if (value.IsArray()) {
    for (const auto& item : value.GetArray()) items.push_back(FromJson(item, depth + 1));
    return Collection(HLOCHECK_ATTRIBUTE_LIST, std::move(items));
  }
  for (const auto& member : value.GetObject()) {
    items.push_back(FromJson(member.value, depth + 1));
    items.back().key = FromJson(member.name, depth).string;
  }
  return Collection(HLOCHECK_ATTRIBUTE_DICTIONARY, std::move(items));
}

Config BackendConfigs::FromAttribute(const Module& module, AttributeId id, uint32_t depth) {
  if (id == kNone || depth > kMaxAttributeDepth || parts_left_ == 0) return kAbsentConfig;
  --parts_left_;
  const Attribute& attribute = module.attributes[id];
  const auto kind = static_cast<uint32_t>(attribute.kind);
  std::vector<Config> items;
  switch (attribute.kind) {
    case AttributeKind::kBool:
    case AttributeKind::kInt:
      return IntegerConfig(attribute.integer, kind);
    case AttributeKind::kFloat:
      return FloatConfig(attribute.real);
    case AttributeKind::kString:
    case AttributeKind::kSymbol:
      return String(AttributeView(module, id).string());
    case AttributeKind::kOpaque:
      return String(module.Text(attribute.text));
    case AttributeKind::kInts:
      for (const int64_t number : module.Ints(attribute.items))
        items.push_back(IntegerConfig(number));
      return Collection(HLOCHECK_ATTRIBUTE_LIST, std::move(items));
    case AttributeKind::kList:
    case AttributeKind::kDictionary:
      for (const Entry& entry : module.Entries(attribute.items)) {
        items.push_back(FromAttribute(module, entry.value, depth + 1));
        items.back().key = String(module.KeyName(entry.key)).string;
      }
      return Collection(kind, std::move(items));
    default:
      return kAbsentConfig;
  }
}

Config BackendConfigs::String(std::string_view text) {
  int64_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ptr != text.end()) number = 0;
  Config config = IntegerConfig(number, HLOCHECK_ATTRIBUTE_STRING);
  config.string = ToAbi(strings_.emplace_back(text));
  return config;
}

Config BackendConfigs::Collection(uint32_t kind, std::vector<Config> items) {
  return {.size = sizeof(Config),
          .kind = kind,
          .items = ArrayOf(lists_.emplace_back(std::move(items)))};
}

}  // namespace hlocheck
