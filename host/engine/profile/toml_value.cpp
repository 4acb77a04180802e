#include "host/engine/profile/toml_value.h"

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::string_view KindName(TomlValue::Kind kind) {
  switch (kind) {
    case TomlValue::Kind::kBool:
      return "true or false";
    case TomlValue::Kind::kInteger:
      return "an integer";
    case TomlValue::Kind::kString:
      return "a string";
    case TomlValue::Kind::kList:
      return "a list";
    default:
      return "a table";
  }
}

}  // namespace

void TomlValue::Reject(std::string_view reason) const {
  throw Error(Format("{}: {}", origin, reason));
}

const TomlValue& TomlValue::Expect(Kind wanted, std::string_view name) const {
  if (kind != wanted) Reject(Format("`{}` must be {}, not {}", name, KindName(wanted), Text()));
  return *this;
}

const std::vector<TomlValue>& TomlValue::ExpectStrings(std::string_view name) const {
  if (kind != Kind::kList) {
    Reject(Format("`{}` must be a list of strings, such as [\"a\", \"b\"], not {}", name, Text()));
  }
  for (const TomlValue& item : items) {
    if (item.kind != Kind::kString) {
      item.Reject(Format("each item of `{}` must be a string, not {}", name, item.Text()));
    }
  }
  return items;
}

std::string TomlValue::Text() const {
  std::vector<std::string> parts;
  for (const TomlValue& item : items) {
    parts.push_back(kind == Kind::kList ? item.Text()
                                        : Format("{} = {}", TomlQuoted(item.key), item.Text()));
  }
  switch (kind) {
    case Kind::kBool:
      return integer != 0 ? "true" : "false";
    case Kind::kInteger:
      return std::to_string(integer);
    case Kind::kString:
      return TomlQuoted(string);
    case Kind::kList:
      return Format("[{}]", Join(parts, ", "));
    case Kind::kTable:
      return Format("{{{}}}", Join(parts, ", "));
    default:
      return string;
  }
}

std::string TomlQuoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
      quoted += Format("\\u{:04x}", static_cast<int>(letter));
    } else {
      quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    }
  }
  return quoted + '"';
}

}  // namespace hlocheck
