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
