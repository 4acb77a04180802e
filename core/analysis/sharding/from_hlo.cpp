#include "core/analysis/sharding/from_hlo.h"

#include <algorithm>

#include "core/formats/hlo/text/attributes/shardings.h"
#include "core/ir/builder.h"

namespace hlocheck {
namespace {

constexpr size_t kMostNumbersSpelled = 16;
constexpr size_t kMostElementsSpelled = 4;

uint32_t ShardingKindNamed(std::string_view word) {
  if (word == "tiled") return HLOCHECK_SHARDING_TILED;
  if (word == "replicated") return HLOCHECK_SHARDING_REPLICATED;
  if (word == "maximal") return HLOCHECK_SHARDING_MAXIMAL;
  if (word == "manual") return HLOCHECK_SHARDING_MANUAL;
  if (word == "unreduced") return HLOCHECK_SHARDING_UNREDUCED;
  return word == "tuple" ? HLOCHECK_SHARDING_TUPLE : HLOCHECK_SHARDING_NONE;
}

std::vector<int64_t> NumbersOf(AttributeView list) {
  return {list.ints().begin(), list.ints().end()};
}

std::string NumbersText(std::span<const int64_t> numbers) {
  std::string text;
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (i == kMostNumbersSpelled) return text + ",...";
    text.append(i == 0 ? "" : ",").append(std::to_string(numbers[i]));
  }
  return text;
}

void ReadGrid(AttributeView dictionary, Sharding& sharding) {
  sharding.grid = NumbersOf(dictionary["tile_dims"]);
  sharding.devices = NumbersOf(dictionary["devices"]);
  sharding.iota_dims = NumbersOf(dictionary["iota_dims"]);
  sharding.iota_permutation = NumbersOf(dictionary["iota_permutation"]);
  std::string& text = sharding.text;
  text = "devices=[" + NumbersText(sharding.grid) + "]" + NumbersText(sharding.devices);
  if (!sharding.iota_dims.empty()) text += "<=[" + NumbersText(sharding.iota_dims) + "]";
  if (sharding.iota_dims.size() > 1) text += "T(" + NumbersText(sharding.iota_permutation) + ")";

  const AttributeView subgroups = dictionary["last_tile_dims"];
  std::string words;
  for (size_t i = 0; i < subgroups.size(); ++i) {
    const std::string word = subgroups.item(i).string();
    sharding.subgroups.push_back(ShardingKindNamed(word));
    words.append(i == 0 ? "" : ", ").append(word);
  }
  if (words.empty()) return;
  text += words == "replicated" ? " last_tile_dim_replicate" : " last_tile_dims={" + words + "}";
}

void ReadElements(AttributeView list, Sharding& tuple) {
  tuple.text.clear();
  tuple.elements.reserve(list.size());
  for (size_t i = 0; i < list.size(); ++i) {
    const Sharding& element = tuple.elements.emplace_back(ShardingFromHlo(list.item(i)));
    if (i > kMostElementsSpelled) continue;
    tuple.text.append(i == 0 ? "" : ", ").append(i < kMostElementsSpelled ? element.text : "...");
  }
}

// TensorFlow writes a serialized OpSharding, which is empty or starts with a field's tag.
bool IsSerializedSharding(std::string_view text) {
  return text.empty() || text.front() == '\x08' || text.front() == '\x12' ||
         text.front() == '\x1a' || text.front() == '\x3a';
}

}  // namespace

Sharding ShardingFromHlo(AttributeView dictionary) {
  Sharding sharding;
  sharding.text = dictionary["kind"].string();
  sharding.kind = ShardingKindNamed(sharding.text);
  if (sharding.kind == HLOCHECK_SHARDING_TILED) {
    ReadGrid(dictionary, sharding);
  } else if (sharding.kind == HLOCHECK_SHARDING_TUPLE) {
    ReadElements(dictionary["elements"], sharding);
  } else if (sharding.kind == HLOCHECK_SHARDING_MAXIMAL) {
    sharding.devices = {dictionary["device"].integer()};
    sharding.text += " device=" + NumbersText(sharding.devices);
  }
  sharding.text = "{" + sharding.text + "}";
  sharding.Simplify();
  return sharding;
}

Sharding ShardingFromString(std::string_view text) {
  if (IsSerializedSharding(text)) return {};
  Module scratch(Input::FromBytes(text));
  Builder builder(scratch);
  hlo::Parser parser(builder);
  try {
    const AttributeId dictionary = hlo::ReadSharding(parser);
    if (!parser.AtEnd()) parser.Unexpected("nothing after the sharding");
    return ShardingFromHlo({scratch, dictionary});
  } catch (const hlo::Abandoned&) {
    std::string problem = scratch.findings.back().message;
    const std::string_view file_end = "the end of the file";
    if (problem.ends_with(file_end)) {
      problem.replace(problem.size() - file_end.size(), file_end.size(), "the end of the string");
    }
    return {.kind = HLOCHECK_SHARDING_UNREADABLE, .problem = problem};
  }
}

}  // namespace hlocheck
