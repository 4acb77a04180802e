#include "tests/cli/harness.h"

namespace hlocheck::testing {

TEST_CASE("plugin test reports what is missing and what is unexpected") {
  const Workspace here;
  here.Write("case.hlo", "// EXPECT error [shape.result]: gone\n" + std::string(kWrongShapeModule));
  const Outcome run = here.Run("hlocheck plugin test .");
  CHECK(run.status == 1);
  CHECK(run.out.Has("case.hlo:1: missing: error [shape.result]: gone"));
  CHECK(run.out.Has("case.hlo:5: unexpected: error [shape.result]"));
}

TEST_CASE("plugin test --update rewrites the expectations and nothing else") {
  const Workspace here;
  here.Write("case.hlo", "// EXPECT error [shape.result]: gone\n" + std::string(kWrongShapeModule));
  here.Write("before", kWrongShapeModule);
  REQUIRE(here.Run("sed -i 's/$/\\r/' case.hlo before").status == 0);
  CHECK(here.Run("hlocheck plugin test --update .").out.Has("updated ./case.hlo"));
  CHECK(here.Read("case.hlo").Has("\r\n  // EXPECT error [shape.result]: "));
  CHECK(here.Run("grep -v EXPECT case.hlo | cmp - before").status == 0);
  CHECK(here.Run("hlocheck plugin test --update .").out == "1 passed, 0 failed\n");
}

TEST_CASE("plugin test --update leaves a compressed file alone") {
  const Workspace here;
  here.Write("case.hlo", kWrongShapeModule);
  const Outcome run =
      here.Run("gzip case.hlo; cp case.hlo.gz before; hlocheck plugin test --update case.hlo.gz");
  CHECK(run.status == 2);
  CHECK(here.Read("case.hlo.gz") == here.Read("before"));
}

TEST_CASE("a test case cannot choose where plugins come from") {
  const Workspace here;
  here.Write("case.hlo", "// RUN: --plugin-dir .\n" + std::string(kCleanModule));
  const Outcome run = here.Run("hlocheck plugin test .");
  CHECK(run.status == 2);
  CHECK(run.err.Has("cannot say where plugins come from"));
}

TEST_CASE("a RUN line for another tool is refused") {
  const Workspace here;
  here.Write("case.hlo", "// RUN: hlo-opt %s | FileCheck %s\n" + std::string(kCleanModule));
  const Outcome run = here.Run("hlocheck plugin test .");
  CHECK(run.status == 2);
  CHECK(run.err.Has("a RUN line holds only flags"));
}

namespace {

Outcome TestSlipsPlugin(const Workspace& here, const std::string& flags = "") {
  here.Write("hlocheck.toml", "[plugins.slips]\n");
  return here.Run(
      "mkdir -p plugins && cp $BUILD/tests/slips.so plugins && "
      "hlocheck plugin test --plugin-dir plugins . " +
      flags);
}

}  // namespace

TEST_CASE("plugin test fails on a mistyped literal, even where no case reaches it") {
  const Workspace here;
  here.Write("case.mlir", "func.func @main() attributes {acme.tile = 8} { return }\n");
  const Outcome run = TestSlipsPlugin(here);
  CHECK(run.status == 1);
  CHECK(
      run.out ==
      "plugin `slips`: `brodcast` is no known opcode, and matches nothing; did you mean "
      "`broadcast`?\n"
      "plugin `slips`: `acme.tiel` is no known key, and no case has it; did you mean `acme.tile`?\n"
      "plugin `slips`: `dimenssions` is no known key, and no case has it; did you mean "
      "`dimensions`?\n"
      "plugin `slips`: `bf61` is no known element type, and matches nothing; did you mean `bf16`?\n"
      "1 passed, 1 failed\n");
  CHECK(run.err.Has("`acme.untested` is no known key"));
  CHECK(run.err.Count("\n") == 1);
}

TEST_CASE("plugin test fails on a finding that vouching hides, even with --update") {
  const Workspace here;
  here.Write("case.hlo", R"(ENTRY main {
  x = f32[] parameter(0)
  one = f32[] negate(x)
  two = f32[] negate(one)
  bad = f32[] negate(two)
  ROOT last = f32[] abs(bad)
})");
  for (const std::string flags : {"", "--update"}) {
    const Outcome run = TestSlipsPlugin(here, flags);
    CHECK(run.out.Has("case.hlo:5: only with vouching off: warning [slips.named-bad]: it is bad"));
    CHECK(run.out.Has("0 passed"));
  }
}

TEST_CASE("a rule stays quiet only in a case that its check looks at") {
  const Workspace here;
  here.Write("fires.hlo", "ENTRY e {\n  x = f32[] parameter(0)\n  ROOT bad = f32[] negate(x)\n}\n");
  here.Write("unrelated.hlo",
             "ENTRY e {\n  x = f32[2,2] parameter(0)\n  ROOT y = f32[2,2] cholesky(x)\n}\n");
  CHECK(TestSlipsPlugin(here, "--every-rule").out.Has("`slips.named-bad` stays quiet in no case"));
  here.Write("quiet.hlo", kCleanModule);
  CHECK(TestSlipsPlugin(here, "--every-rule").out.Count("stays quiet") == 0);
}

TEST_CASE("the rules and the plugins can be listed") {
  const Workspace here;
  CHECK(here.Run("hlocheck plugin list | tr -s ' '").out.Has("\nshape 1."));
  CHECK(here.Run("hlocheck rules shape.result").out.Has("For example, it reports:"));
  CHECK(here.Run("hlocheck rules shape.reslt").err.Has("did you mean `shape.result`?"));
  CHECK(here.Run("hlocheck rules --format sarif").err.Has("`hlocheck rules` writes only text"));
}

TEST_CASE("plugin new overwrites nothing, and takes only a name that can be loaded") {
  const Workspace here;
  here.Write("mine/plugin.cpp", "precious");
  CHECK(here.Run("hlocheck plugin new mine").err.Has("`mine` already exists"));
  CHECK(here.Read("mine/plugin.cpp") == "precious");
  CHECK(here.Run("hlocheck plugin new My_Rules").err.Has("cannot name a plugin"));
  CHECK(here.Run("hlocheck plugin new test").err.Has("is taken by Meson"));
  CHECK(here.Run("hlocheck plugin new shape").err.Has("is taken"));
  CHECK(here.Run("hlocheck plugin new mine/plugin.cpp/inner").err.Has("cannot write"));
  CHECK(here.Run("hlocheck plugin new deep/ours/ --lang c").status == 0);
  CHECK(here.Read("deep/ours/tests/hlocheck.toml").Has("[plugins.ours]"));
  CHECK(here.Run("ls deep/ours").out == "meson.build\nplugin.c\ntests\n");
}

}  // namespace hlocheck::testing
