#include "host/support/escape.h"

#include <doctest/doctest.h>

namespace hlocheck {

TEST_CASE("well-formed text passes through") {
  CHECK(Printable("Größe 形状 🙂") == "Größe 形状 🙂");
  CHECK(ValidUtf8("a\n\x1b") == "a\n\x1b");
}

TEST_CASE("bytes that are not UTF-8 are spelled out") {
  CHECK(ValidUtf8("a\xffz") == R"(a\xffz)");
  CHECK(ValidUtf8("cut \xe5\xbd") == R"(cut \xe5\xbd)");
  CHECK(ValidUtf8("\xc0\xaf") == R"(\xc0\xaf)");
  CHECK(ValidUtf8("\xed\xa0\x80") == R"(\xed\xa0\x80)");
}

TEST_CASE("nothing that a terminal acts on is printable") {
  CHECK(Printable("\x1b[2J\r\n") == R"(\x1b[2J\x0d\x0a)");
  CHECK(Printable("\xc2\x9b") == R"(\xc2\x9b)");
  CHECK(Printable(std::string_view("a\0b", 3)) == R"(a\x00b)");
}

}  // namespace hlocheck
