// The policy plugin's table, and its care with mistyped names. tests/cases/policy has its rules.
#include "tests/cli/harness.h"

namespace hlocheck::testing {

TEST_CASE("in a pattern, only `*` is special") {
  const Workspace here;
  here.Write(
      "m.hlo",
      "HloModule m\nENTRY e {\n  ROOT c = f32[] custom-call(), custom_call_target=\"k[1]_aba\"\n}");
  const auto forbids = [&](const std::string& pattern) {
    return here.Run("hlocheck m.hlo --set 'plugins.policy.forbidden-custom-calls=[\"" + pattern +
                    "\"]'")
               .status == 1;
  };
  for (const char* fitting : {"k[1]_aba", "k[1]_*", "*", "*a", "k*a*a", "k**_*ba", "k[1]_aba*"}) {
    CHECK_MESSAGE(forbids(fitting), fitting);
  }
  for (const char* other : {"k[1]", "k?1*", "[j-l]*", "*ab*ba", "k[1]_ab*ba", "*b"}) {
    CHECK_MESSAGE(!forbids(other), other);
  }
}

TEST_CASE("what a back end cannot run is one table, with counts and first places") {
  const Workspace here;
  std::string module = "HloModule m\nENTRY main {\n  v0 = f64[4] parameter(0)\n";
  for (int i = 0; i < 5000; ++i) {
    module += "  v" + std::to_string(i + 1) + " = f64[4] sine(v" + std::to_string(i) + ")\n";
  }
  here.Write("m.hlo", module + "}\n");
  here.Write("hlocheck.toml", "[plugins.policy]\nallowed-ops = ['add']\nallowed-types = ['f32']\n");
  const Outcome text = here.Run("hlocheck m.hlo");
  CHECK(text.status == 1);
  CHECK(
      text.out.Has("m.hlo:\n"
                   "  count  severity  finding                    rule                 first at\n"
                   "   5001  error     type `f64` is not allowed  policy.element-type  line 3\n"
                   "   5000  error     op `sine` is not allowed   policy.op            line 4\n"));
  CHECK(here.Run("hlocheck --format concise m.hlo").out.Has("is not allowed (first of 5000)"));
  CHECK(here.Run("hlocheck --format json m.hlo").out.Has("\"occurrences\":5000"));
}

TEST_CASE("a mistyped op or type in a policy is trouble, not a rule that never fires") {
  const Workspace here;
  here.Write("m.hlo", kCleanModule);
  for (const std::string key : {"allowed-ops", "forbidden-ops", "forbidden-types"}) {
    const Outcome run = here.Run("hlocheck m.hlo --set 'plugins.policy." + key + "=[\"sorrt\"]'");
    CHECK(run.status == 2);
    CHECK(run.err.Has("`sorrt` in `plugins.policy." + key + "`"));
  }
}

}  // namespace hlocheck::testing
