#include "core/formats/pasted_text.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/ir/locate.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

constexpr size_t kAbsent = std::string_view::npos;

struct StrayCharacter {
  std::string_view bytes;
  std::string_view name;
};

constexpr StrayCharacter kStrayCharacters[] = {{"\xc2\xa0", "a no-break space (U+00A0)"},
                                               {"\xe2\x80\xaf", "a no-break space (U+202F)"},
                                               {"\xe2\x80\x87", "a no-break space (U+2007)"},
                                               {"\xe2\x80\x82", "a wide space (U+2002)"},
                                               {"\xe2\x80\x83", "a wide space (U+2003)"},
                                               {"\xe3\x80\x80", "a wide space (U+3000)"},
                                               {"\xe2\x80\x89", "a thin space (U+2009)"},
                                               {"\xe2\x80\x8b", "a zero-width space (U+200B)"},
                                               {"\xe2\x80\x9c", "a curly quote (U+201C)"},
                                               {"&nbsp;", "HTML's `&nbsp;`"},
                                               {"&gt;", "HTML's `&gt;`"},
                                               {"&lt;", "HTML's `&lt;`"},
                                               {"&quot;", "HTML's `&quot;`"},
                                               {"\x1b[", "a terminal's colour code"}};

// Where a module's text first shows in `text`.
size_t FindModuleStart(std::string_view text) {
  size_t first = kAbsent;
  for (const std::string_view start : {"HloModule ", "ENTRY ", "module @", "module {", "#loc",
                                       "module attributes", "func.func "}) {
    first = std::min(first, text.find(start));
  }
  return first;
}

// `I0102 15:04:05.123`, `2026-01-02 15:04:05` or `[15:04:05]`.
bool HasTimeOfDay(std::string_view start) {
  const auto is_digit = [&](size_t at) { return start[at] >= '0' && start[at] <= '9'; };
  for (size_t at = 0; at + 8 <= start.size(); ++at) {
    if (start[at + 2] == ':' && start[at + 5] == ':' &&
        std::ranges::all_of(std::array<size_t, 6>{0, 1, 3, 4, 6, 7},
                            [&](size_t step) { return is_digit(at + step); })) {
      return true;
    }
  }
  return false;
}

class PastedText {
 public:
  PastedText(std::string_view text, uint32_t failure) : text_(text) {
    const size_t before = text.substr(0, failure).rfind('\n');
    const size_t begin = before == kAbsent ? ByteOrderMarkSize(text) : before + 1;
    line_ = text.substr(begin, text.find('\n', begin) - begin);
    code_ = line_.substr(0, std::min(line_.find('"'), line_.find("//")));
  }

  std::optional<Refusal> Describe() const {
    if (auto escaped = EscapedLineEnds()) return escaped;
    for (const auto& [bytes, name] : kStrayCharacters) {
      if (const size_t at = FindUnquoted(bytes); at != kAbsent) {
        return At(line_.substr(at, bytes.size()), Format("the text has {}", name),
                  "save it again from its source, or put plain ASCII in place of each");
      }
    }
    if (auto fence = Fence()) return fence;
    return Prefix();
  }

 private:
  Refusal At(std::string_view part, std::string message, std::string help) const {
    const auto begin = static_cast<uint32_t>(part.data() - text_.data());
    return {std::move(message),
            std::move(help),
            ReaderRule::kPastedText,
            {begin, begin + static_cast<uint32_t>(part.size())}};
  }

  size_t FindUnquoted(std::string_view bytes) const {
    bool is_quoted = false;
    for (size_t at = 0; at < line_.size() && (is_quoted || !line_.substr(at).starts_with("//"));
         ++at) {
      if (!is_quoted && line_.substr(at).starts_with(bytes)) return at;
      if (line_[at] == '"') is_quoted = !is_quoted;
      if (is_quoted && line_[at] == '\\') ++at;
    }
    return kAbsent;
  }

  // A string's representation may still have its quotes.
  std::optional<Refusal> EscapedLineEnds() const {
    const size_t start = FindModuleStart(line_);
    const size_t escape = start != kAbsent ? line_.find("\\n", start) : code_.find("\\n");
    const bool is_whole_module = start != kAbsent && line_.find("\\n}") != kAbsent;
    if (escape == kAbsent || (escape >= code_.size() && !is_whole_module)) return {};
    return At(line_.substr(escape, 2), "the text has `\\n` in place of its line ends",
              "write the string itself to the file, and not its `repr` or its JSON");
  }

  // Words may come before a fence, and are then what fails.
  std::optional<Refusal> Fence() const {
    constexpr size_t kLongestPreamble = 8192;
    const std::string_view rest = text_.substr(line_.data() - text_.data(), kLongestPreamble);
    const size_t at = std::min(rest.find("```"), rest.find("~~~"));
    if (at == kAbsent) return {};
    const std::string_view before = rest.substr(0, at);
    const size_t module = FindModuleStart(text_);
    const bool is_on_line = before.find_first_not_of(" \t") == kAbsent;
    const bool precedes_module =
        before.ends_with('\n') && module != kAbsent && text_.data() + module > rest.data() + at;
    if (!is_on_line && !precedes_module) return {};
    return At(rest.substr(at, 3), "the text has a Markdown fence",
              "keep only the lines between the fences");
  }

  std::optional<Refusal> Prefix() const {
    constexpr size_t kLongestPrefix = 200;

    const size_t module = FindModuleStart(text_);
    if (module == kAbsent) return {};
    // A line that a module starts on shows where its prefix ends. Other lines may come before it.
    const size_t before = text_.substr(0, module).rfind('\n');
    const size_t first = before == kAbsent ? ByteOrderMarkSize(text_) : before + 1;
    std::string_view prefix = text_.substr(first, module - first);
    if (text_.data() + first < line_.data() || prefix.size() > kLongestPrefix) {
      prefix = line_.substr(0, line_.starts_with('[') && line_.substr(0, 40).find("]: ") != kAbsent
                                   ? line_.find("]: ") + 3
                                   : 0);
    }
    if (prefix.find_first_not_of(" \t") != kAbsent && prefix.find("//") == kAbsent &&
        prefix.find("/*") == kAbsent && !prefix.ends_with("loc(") &&
        std::isalnum(static_cast<unsigned char>(prefix.back())) == 0) {
      return At(prefix,
                Format("the line starts with {}, as if it came from a log", Excerpt(prefix)),
                "cut the prefix off each line, or dump the module with `--xla_dump_to`");
    }
    if (!HasTimeOfDay(code_.substr(0, 60))) return {};
    return At(line_, "this line is one of a log",
              "keep only the module's own text, or dump it with `--xla_dump_to`");
  }

  std::string_view text_;
  std::string_view line_;
  std::string_view code_;  // The line up to its first string or comment.
};

}  // namespace

std::optional<Refusal> DescribePastedText(std::string_view text, uint32_t failure) {
  return PastedText(text, failure).Describe();
}

}  // namespace hlocheck
