#include "core/formats/hlo/text/names.h"

#include <array>

#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "core/support/word_index.h"

namespace hlocheck::hlo {
namespace {

struct Keyword {
  std::string_view word;
};

constexpr std::array<Keyword, 19> kKeywords{{
    {"ENTRY"},       {"FileLocations"},
    {"FileNames"},   {"FunctionNames"},
    {"HloModule"},   {"ROOT"},
    {"StackFrames"}, {"false"},
    {"inf"},         {"last_tile_dim_replicate"},
    {"manual"},      {"maximal"},
    {"nan"},         {"replicated"},
    {"shard_as"},    {"shard_like"},
    {"true"},        {"unknown"},
    {"unreduced"},
}};
constexpr WordIndex kKeywordIndex(kKeywords, &Keyword::word);

}  // namespace

const char* FindNameFault(std::string_view name, bool has_percent) {
  if (name.starts_with("__") && !name.starts_with("__xla_")) return "starts with `__`";
  char bits = 0;
  for (const char c : name) bits = static_cast<char>(bits | c);
  if ((bits & 0x80) != 0) return "has a character outside ASCII";
  if (FindElement(Dialect::kHlo, name) != kNone || name == "token" || name == "opaque") {
    return "is a type";
  }
  return !has_percent && kKeywordIndex.Find(name) != kNone ? "is a keyword" : nullptr;
}

Span ExpectTitle(Parser& in, std::string_view wanted) {
  const bool has_percent = in.Peek() == '%';
  const Span name = in.ExpectName(wanted);
  const bool has_colon = in.offset() == name.end && in.Eat(':');
  if (!has_percent && !has_colon && kKeywordIndex.Find(in.Text(name)) != kNone) {
    in.Report(ReaderRule::kName, name,
              Format("{} is a keyword, so it cannot be {}", in.Quote(name), wanted));
  }
  return name;
}

}  // namespace hlocheck::hlo
