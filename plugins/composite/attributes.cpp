#include "attributes.h"

#include <algorithm>
#include <map>
#include <vector>

namespace hlocheck::composite {
namespace {

// A larger literal is not read, and so equals no other.
constexpr int64_t kMostElementsCompared = 256;

std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kPadding = " \t\r\n\"";
  text.remove_prefix(std::min(text.find_first_not_of(kPadding), text.size()));
  return text.substr(0, text.find_last_not_of(kPadding) + 1);
}

// The position of the quote that closes the string which opens at `at`, or the text's end.
size_t ClosingQuote(std::string_view text, size_t at) {
  for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
  return at;
}

// Looks at the outermost keys of a text such as `{axis = 1 : i32, sizes = [2, 3], fast}`.
bool TextHasKey(std::string_view text, std::string_view name) {
  int depth = 0;
  size_t key_start = std::string_view::npos;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (depth == 1 && (c == '=' || c == ',' || c == '}')) {
      if (key_start <= at && Trimmed(text.substr(key_start, at - key_start)) == name) return true;
      key_start = c == ',' ? at + 1 : std::string_view::npos;
    }
    if (c == '"') at = ClosingQuote(text, at);
    if (c == '-' && text.substr(at).starts_with("->")) ++at;
    if (c == '}' || c == ']' || c == ')' || c == '>') --depth;
    if ((c == '{' || c == '[' || c == '(' || c == '<') && ++depth == 1) key_start = at + 1;
  }
  return false;
}

template <class Item>
void AppendBytes(std::string& bytes, const Item* items, size_t count = 1) {
  if (count != 0) bytes.append(reinterpret_cast<const char*>(items), count * sizeof(Item));
}

template <class Number>
bool AppendElements(std::string& bytes, Attribute literal) {
  const int64_t count = literal.type() ? literal.type().element_count() : kUnbounded;
  if (count < 0 || count > kMostElementsCompared) return false;
  std::vector<Number> elements(count);
  if (!literal.ReadLiteral(elements)) return false;
  AppendBytes(bytes, elements.data(), elements.size());
  return true;
}

}  // namespace

bool HasAttribute(Op composite, std::string_view name) {
  const Attribute attributes = composite.attribute("composite_attributes"_key);
  if (attributes.kind() != HLOCHECK_ATTRIBUTE_DICTIONARY) {
    return TextHasKey(attributes.string(), name);
  }
  return static_cast<bool>(attributes[Key::Named(name)]);
}

size_t AttributeNumbering::NumberOf(Op composite) {
  const Attribute attributes = composite.attribute("composite_attributes"_key);
  const bool is_empty =
      attributes.size() == 0 && (attributes.string().empty() || attributes.string() == "{}");
  return is_empty ? 0 : Number(attributes);
}

size_t AttributeNumbering::Number(Attribute attribute) {
  if (const auto known = by_id_.find(attribute.id()); known != by_id_.end()) return known->second;
  std::string fingerprint = Fingerprint(attribute);
  const size_t fresh = by_fingerprint_.size() + 1;
  return by_id_[attribute.id()] =
             by_fingerprint_.try_emplace(std::move(fingerprint), fresh).first->second;
}

std::string AttributeNumbering::Fingerprint(Attribute attribute) {
  std::string bytes =
      Format("{} {} {} ", attribute.kind(), attribute.type().id(), attribute.integer());
  const double real = attribute.real();
  AppendBytes(bytes, &real);
  AppendBytes(bytes, attribute.ints().data(), attribute.ints().size());
  bytes += attribute.string();
  if (attribute.kind() == HLOCHECK_ATTRIBUTE_LITERAL &&
      !(AppendElements<int64_t>(bytes, attribute) && AppendElements<double>(bytes, attribute))) {
    return Format("unread {}", attribute.id());
  }
  // This sorts a dictionary's entries, and keeps a list's unnamed items in their order.
  std::multimap<std::string_view, size_t> items;
  for (size_t i = 0; i < attribute.size(); ++i)
    items.emplace(attribute.key(i), Number(attribute[i]));
  for (const auto& [key, number] : items) bytes += Format("{} {}={},", key.size(), key, number);
  return bytes;
}

}  // namespace hlocheck::composite
