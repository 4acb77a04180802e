// Modules as editors and other systems save them.
#include "tests/cli/harness.h"

namespace hlocheck::testing {

TEST_CASE("line ends, a byte-order mark, tabs and a non-ASCII path change no finding") {
  const Workspace here;
  // Every text case of every rule, with all but the columns and paths of its findings.
  const auto findings_after = [&](const std::string& edit, const std::string& folder) {
    return here
        .Run("mkdir " + folder + " && cp -r $SOURCE/tests/cases/* " + folder + " && find " +
             folder + " -name '*.hlo' -o -name '*.mlir' | xargs " + edit + " && cd " + folder +
             " && hlocheck --isolated --format concise -v --max-findings 0 ."
             " | sed -E 's/^([^:]*:[0-9]+):[0-9]+:/\\1:/'")
        .out;
  };
  const Output clean = findings_after("true", "clean");
  REQUIRE(clean.Count("error:") > 100);
  CHECK(findings_after(R"(sed -i 's/\r\?$/\r/')", "crlf") == clean);
  CHECK(findings_after(R"(sed -i '1s/^\(\xef\xbb\xbf\)\?/\xef\xbb\xbf/')", "marked") == clean);
  CHECK(findings_after(R"(sed -i 's/^  */\t/')", "tabs") == clean);
  CHECK(findings_after(R"(sed -i -z 's/\n$//')",
                       "Gr\xc3\xb6\xc3\x9f"
                       "e") == clean);
}

}  // namespace hlocheck::testing
