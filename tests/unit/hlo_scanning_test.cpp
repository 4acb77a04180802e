// The parts of the HLO reader that look at many bytes at once.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "core/formats/hlo/text/attributes/printed_fields.h"
#include "core/formats/hlo/text/scanner.h"
#include "core/formats/scanning/spelling_table.h"
#include "core/ir/input.h"

namespace hlocheck::hlo {
namespace {

bool TakesTextAndNumber(std::string_view text) {
  const Input input = Input::FromBytes(text);
  PrintedFields fields(input.bytes().data());
  if (fields.EatKey("text")) fields.TakeString();
  if (fields.EatKey("number")) fields.TakeNumber();
  return fields.End() == input.bytes().data() + text.size();
}

}  // namespace

TEST_CASE("an HLO word ends at the first byte that is of no word, wherever that is") {
  for (int byte = 0; byte < 256; ++byte) {
    const auto c = static_cast<char>(byte);
    for (const size_t place : {1, 15, 16, 17, 32}) {
      const Input input = Input::FromBytes(std::string(place, 'a') + c + "z");
      CHECK(Scanner(input.bytes(), 0).PeekWord().size() == (Is(c, kInWord) ? place + 2 : place));
    }
  }
}

TEST_CASE("spellings are told apart by any one byte, and not by what follows them") {
  for (uint32_t size = 1; size <= 50; ++size) {
    std::string text;
    std::vector<Span> spellings;
    for (const char follower : {',', ')'}) {
      for (uint32_t odd = 0; odd < size; ++odd) {
        const auto begin = static_cast<uint32_t>(text.size());
        spellings.push_back({begin, begin + size});
        text += std::string(size, 'a') + follower;
        text[begin + odd] = 'b';
      }
    }
    const Input input = Input::FromBytes(text);
    SpellingTable table(input.bytes(), spellings);
    for (Id id = 0; id < size; ++id) CHECK(table.Add(id) == kNone);
    for (Id id = 0; id < size; ++id) CHECK(table.Find(spellings[size + id]) == id);
    table.Clear();
    CHECK(table.Find(spellings[0]) == kNone);
  }
}

TEST_CASE("the shortcut through printed fields leaves all that is unusual to the full reader") {
  CHECK(TakesTextAndNumber(R"({text="longer than sixteen bytes" number=999999999})"));
  CHECK(TakesTextAndNumber("{number=0}"));
  CHECK(TakesTextAndNumber(R"({text="a[\'b\'] \" \\"})"));
  for (const char* unusual :
       {"{number=4294967296}", "{number=}", "{number=1x}", "{number=1 number=2}", "{numbers=1}",
        R"({text="\q"})", "{text=\"a\nb\"}", R"({text="open)", "{text=1}", "(number=1}"}) {
    CHECK_FALSE(TakesTextAndNumber(unusual));
  }
}

}  // namespace hlocheck::hlo
