#include "host/tools/baseline/baseline_file.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <tuple>
#include <utility>
#include <vector>

#include "core/ir/locate.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/support/json_writer.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr unsigned kBaselineVersion = 2;

constexpr std::pair<const char*, std::string BaselineEntry::*> kBaselineFields[] = {
    {"rule", &BaselineEntry::rule},       {"computation", &BaselineEntry::computation},
    {"op", &BaselineEntry::op},           {"opcode", &BaselineEntry::opcode},
    {"message", &BaselineEntry::message},
};

// Throws Error unless `object` has a member `key` that `is_of_kind`.
const rapidjson::Value& RequiredMember(const rapidjson::Value& object, const char* key,
                                       bool (rapidjson::Value::*is_of_kind)() const) {
  if (!object.IsObject() || !object.HasMember(key) || !(object[key].*is_of_kind)()) {
    throw Error(Format("`{}` is missing, or of the wrong type", key));
  }
  return object[key];
}

std::string RequiredString(const rapidjson::Value& object, const char* key) {
  const rapidjson::Value& value = RequiredMember(object, key, &rapidjson::Value::IsString);
  return {value.GetString(), value.GetStringLength()};
}

BaselineContents ReadBaselineDocument(std::string_view text) {
  rapidjson::Document document;
  document.Parse<rapidjson::kParseIterativeFlag>(text.data(), text.size());
  if (document.HasParseError()) {
    const Position at = LineIndex(text).Find(static_cast<uint32_t>(document.GetErrorOffset()));
    throw Error(Format("line {} is not JSON: {}", at.line,
                       rapidjson::GetParseError_En(document.GetParseError())));
  }
  const unsigned version = RequiredMember(document, "version", &rapidjson::Value::IsUint).GetUint();
  if (version == 0 || version > kBaselineVersion) {
    throw Error(Format("it has version {}, and this hlocheck reads versions 1 to {}", version,
                       kBaselineVersion));
  }
  BaselineContents contents;
  for (const rapidjson::Value& item :
       RequiredMember(document, "accepted", &rapidjson::Value::IsArray).GetArray()) {
    BaselineEntry entry;
    for (const auto& [key, field] : kBaselineFields) entry.*field = RequiredString(item, key);
    if (item.HasMember("subject")) entry.subject = RequiredString(item, "subject");
    if (item.HasMember("magnitude")) {
      entry.magnitude = RequiredMember(item, "magnitude", &rapidjson::Value::IsUint64).GetUint64();
    }
    contents[RequiredString(item, "file")][std::move(entry)] +=
        RequiredMember(item, "count", &rapidjson::Value::IsUint).GetUint();
  }
  return contents;
}

}  // namespace

BaselineContents ParseBaseline(std::string_view text, std::string_view path) {
  try {
    return ReadBaselineDocument(text.substr(ByteOrderMarkSize(text)));
  } catch (const Error& error) {
    throw Error(Format("cannot use `{}` as a baseline: {}", path, error.what()));
  }
}

std::string BaselineText(const BaselineContents& contents) {
  std::vector<std::string> lines;
  for (const auto& [file, accepted] : contents) {
    for (const auto& [entry, count] : accepted) {
      JsonWriter json;
      json.BeginObject().Field("file", file);
      for (const auto& [key, field] : kBaselineFields) json.Field(key, entry.*field);
      if (entry.subject) json.Field("subject", *entry.subject);
      if (entry.magnitude != 0) json.Field("magnitude", entry.magnitude);
      lines.push_back('\n' + json.Field("count", count).EndObject().Take());
    }
  }
  return Format("{{\"version\":{},\"accepted\":[{}\n]}}\n", kBaselineVersion, Join(lines, ","));
}

}  // namespace hlocheck
