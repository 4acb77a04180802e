#include "core/rewrite/diff.h"

#include <doctest/doctest.h>

#include "core/rewrite/scan.h"
#include "tests/unit/property.h"

namespace hlocheck {
namespace {

void Substitute(Revision& revision, std::string_view old, std::string text) {
  const auto at = static_cast<uint32_t>(revision.text().find(old));
  const Splice splice{{at, at + static_cast<uint32_t>(old.size())}, std::move(text)};
  revision.Apply({&splice, 1});
}

}  // namespace

TEST_CASE("a diff spans all rounds, with a hunk for each group of near changes") {
  Revision revision(Input::FromBytes("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\n"));
  CHECK(UnifiedDiff(revision, "f").empty());
  Substitute(revision, "b\n", "");
  Substitute(revision, "l", "L\nLL");
  Substitute(revision, "c", "cc");
  CHECK(UnifiedDiff(revision, "f") ==
        "--- f\n+++ f\n"
        "@@ -1,6 +1,5 @@\n a\n-b\n-c\n+cc\n d\n e\n f\n"
        "@@ -9,5 +8,6 @@\n i\n j\n k\n-l\n+L\n+LL\n m\n");
}

TEST_CASE("a diff sees lines that are joined or extended, and a missing last line end") {
  Revision joined(Input::FromBytes("a\nb\nc"));
  Substitute(joined, "\n", " ");
  CHECK(UnifiedDiff(joined, "f") ==
        "--- f\n+++ f\n@@ -1,3 +1,2 @@\n-a\n-b\n+a b\n c\n\\ No newline at end of file\n");
  Revision emptied(Input::FromBytes("a\r\n"));
  Substitute(emptied, "a\r\n", "");
  CHECK(UnifiedDiff(emptied, "f") == "--- f\n+++ f\n@@ -1,1 +0,0 @@\n-a\r\n");
}

TEST_CASE("a revision has the spliced text and the original after any rounds") {
  CheckProperty([] {
    const std::string original = std::string("the quick brown fox jumps").substr(AnyIndex(26));
    std::string expected = original;
    Revision revision(Input::FromBytes(original));
    for (size_t round = AnyIndex(4); round > 0; --round) {
      std::vector<Splice> splices;
      for (size_t at = AnyIndex(4); at <= expected.size(); at += AnyIndex(6)) {
        const size_t end = std::min(at + AnyIndex(5), expected.size());
        splices.push_back({{static_cast<uint32_t>(at), static_cast<uint32_t>(end)},
                           std::string("012345", AnyIndex(7))});
        at = end;
        if (splices.size() == 8) break;
      }
      expected = Spliced(expected, splices);
      revision.Apply(splices);
    }
    RC_ASSERT(std::string(revision.text()) == expected);
    RC_ASSERT(revision.Original(SIZE_MAX) == original);
    RC_ASSERT(revision.Original(3) == original.substr(0, 3));
    RC_ASSERT(revision.changed() == (expected != original));
  });
}

TEST_CASE("a list splits only at commas outside brackets, strings and comments") {
  const std::string_view text =
      "f32[<=2,3]{1,0}, /*a,b*/ \"c,\\\"(\" , (d, e) -> f<g, h> // i, j\n, k";
  std::string items;
  for (const Span item : SplitList(text, Whole(text))) items.append(Slice(text, item)) += '|';
  CHECK(items == "f32[<=2,3]{1,0}|\"c,\\\"(\"|(d, e) -> f<g, h>|k|");
}

}  // namespace hlocheck
