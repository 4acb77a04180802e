#include <array>

#include "core/support/format.h"
#include "host/support/escape.h"
#include "host/support/json_writer.h"
#include "host/support/table.h"
#include "host/support/words.h"
#include "host/tools/shards/shard_list.h"

namespace hlocheck {
namespace {

std::string ShardBytesText(int64_t bytes) {
  if (bytes < 1024) return Format("{} B", bytes);
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double amount = static_cast<double>(bytes) / 1024;
  size_t unit = 0;
  for (; amount >= 1023.95; ++unit) amount /= 1024;
  return Format("{:.1f} {}", amount, kUnits[unit]);
}

TableRow ShardTableRow(const ShardRow& row, std::string_view noun) {
  std::vector<std::string> steps;
  steps.reserve(row.index.size());
  for (const int64_t step : row.index) steps.push_back(std::to_string(step));
  const auto or_dash = [](const std::string& text) { return text.empty() ? "-" : text; };
  return {Format("{} {}{}", noun, row.number, steps.empty() ? "" : " {" + Join(steps, ",") + "}"),
          or_dash(row.name),
          or_dash(row.global.text),
          row.sharding.empty() ? std::string(row.sharding_kind) : row.sharding,
          or_dash(row.local.text),
          row.local.bytes ? ShardBytesText(*row.local.bytes) : Format("({})", row.why_unsized)};
}

std::string ShardTotalText(const ShardSection& section) {
  std::string text =
      Format("{}s: {} per device", section.noun, ShardBytesText(section.local_bytes));
  if (section.global_bytes) text += Format(", of {}", ShardBytesText(*section.global_bytes));
  if (section.unsized != 0) text += Format(", and {} of unknown size", section.unsized);
  return text + "\n";
}

void WriteShardBytes(JsonWriter& json, std::string_view key, std::optional<int64_t> bytes) {
  bytes ? json.Field(key, *bytes) : json.Key(key).Null();
}

void WriteShardDims(JsonWriter& json, std::string_view key,
                    const std::optional<std::vector<int64_t>>& dims) {
  json.Key(key);
  if (!dims) {
    json.Null();
    return;
  }
  json.BeginArray();
  for (const int64_t size : *dims) size != HLOCHECK_UNBOUNDED ? json.Value(size) : json.Null();
  json.EndArray();
}

void WriteShardRows(JsonWriter& json, const ShardSection& section) {
  json.Key(Format("{}s", section.noun)).BeginArray();
  for (const ShardRow& row : section.rows) {
    json.BeginObject().Field("number", row.number);
    WriteShardDims(json, "index", row.index);
    json.FieldOrNull("name", row.name).FieldOrNull("element_type", row.element);
    WriteShardDims(json, "global_shape", row.global.dims);
    json.FieldOrNull("sharding", row.sharding).Field("sharding_kind", row.sharding_kind);
    WriteShardDims(json, "local_shape", row.local.dims);
    WriteShardBytes(json, "global_bytes", row.global.bytes);
    WriteShardBytes(json, "local_bytes", row.local.bytes);
    json.FieldOrNull("unsized", row.why_unsized).EndObject();
  }
  json.EndArray();
}

std::string ShardListText(const ShardList& list) {
  std::vector<TableRow> rows{{"", "name", "global", "sharding", "local", "per device"}};
  bool has_sharded = false;
  bool has_unsharded = false;
  for (const ShardSection* section : {&list.parameters, &list.results}) {
    for (const ShardRow& row : section->rows) {
      rows.push_back(ShardTableRow(row, section->noun));
      has_sharded |= row.sharding_kind == "tiled";
      has_unsharded |= row.sharding_kind == "none";
    }
  }
  std::string text = TableText(std::move(rows)) + "\n" + ShardTotalText(list.parameters) +
                     ShardTotalText(list.results);
  if (list.is_partitioned) {
    return text + "the module is already partitioned: its own types are the local ones\n";
  }
  const bool is_mixed = has_unsharded && has_sharded;
  return is_mixed
             ? text + "what has no sharding is counted whole, though the compiler may split it\n"
             : text;
}

void WriteShardList(JsonWriter& json, const ShardList& list) {
  json.FieldOrNull("module", list.module);
  json.Field("computation", list.computation).Field("partitioned", list.is_partitioned);
  WriteShardRows(json, list.parameters);
  WriteShardRows(json, list.results);
  json.Key("totals").BeginObject();
  for (const ShardSection* section : {&list.parameters, &list.results}) {
    json.Key(Format("{}s", section->noun)).BeginObject();
    WriteShardBytes(json, "global_bytes", section->global_bytes);
    json.Field("local_bytes", section->local_bytes).Field("unsized", section->unsized).EndObject();
  }
  json.EndObject();
}

}  // namespace

std::string ShardListsText(std::span<const ShardList> lists) {
  if (lists.size() == 1) return ShardListText(lists.front());
  std::vector<std::string> texts;
  for (const ShardList& list : lists) {
    texts.push_back(Format("module {} of {}{}:\n{}", texts.size() + 1, lists.size(),
                           list.module.empty() ? "" : Format(", `{}`", Printable(list.module)),
                           ShardListText(list)));
  }
  return Join(texts, "\n");
}

std::string ShardListsJson(std::span<const ShardList> lists, std::string_view path,
                           std::string_view format) {
  JsonWriter json;
  json.BeginObject().Field("version", 1).Field("path", path).Field("format", format);
  WriteShardList(json, lists.front());
  json.Key("further_modules").BeginArray();
  for (const ShardList& list : lists.subspan(1)) {
    WriteShardList(json.BeginObject(), list);
    json.EndObject();
  }
  return json.EndArray().EndObject().Take() + "\n";
}

}  // namespace hlocheck
