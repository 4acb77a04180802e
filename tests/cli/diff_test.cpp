#include "tests/cli/harness.h"

namespace hlocheck::testing {

TEST_CASE("diff takes a module and its own binary form for the same") {
  const Workspace here;
  const std::string diff = "cd $SOURCE/tests/binary && hlocheck diff ";
  CHECK(here.Run(diff + "model.mlir model.1.17.0.mlirbc").out == "the same program\n");
  CHECK(here.Run(diff + "sharded.mlir sharded.plain.mlirbc").status == 0);
  CHECK(here.Run(diff + "model.mlir sharded.mlir").status == 1);
}

TEST_CASE("diff puts the signature first, folds repeats, and keeps names as text") {
  const Workspace here;
  const auto module = [](const std::string& header, const std::string& op) {
    const std::string line = ", metadata={source_file=\"a|<b>.py\" source_line=7}\n";
    return "HloModule m" + header + "\nENTRY e {\n  x = f32[4] parameter(0)\n  a = f32[4] " + op +
           "(x)" + line + "  b = f32[4] negate(a)\n  c = f32[4] " + op + "(b)" + line +
           "  ROOT d = f32[4] negate(c)\n}\n";
  };
  here.Write("a.hlo", module("", "tanh"));
  here.Write("b.hlo", module(", buffer_donor={ (0, {}) }", "sine"));
  const Output text = here.Run("hlocheck diff a.hlo b.hlo").out;
  CHECK(text.find("buffer_donor") < text.find("tanh a and 1 like it"));
  CHECK(text.Has("2 added, 2 removed, 1 changed"));
  CHECK(here.Run("hlocheck diff a.hlo b.hlo --format markdown").out.Has("| `a\\|<b>.py:7` |"));
  CHECK(here.Run("hlocheck diff a.hlo b.hlo --format json | jq -j '.added[].name'").out == "ac");
}

TEST_CASE("diff says when it cannot tell") {
  const Workspace here;
  here.Write("elided.hlo", "ENTRY e {\n  ROOT c = f32[99] constant({...})\n}\n");
  const Outcome run = here.Run("hlocheck diff elided.hlo elided.hlo");
  CHECK(run.status == 2);
  CHECK(run.out.Has("1 elided constant not compared"));
  CHECK(here.Run("hlocheck diff elided.hlo $SOURCE/tests/binary/model.mlir").status == 2);
}

TEST_CASE("diff sees every meaning, and no spelling") {
  const Workspace here;
  const auto status = [&](const std::string& start, const std::string& a, const std::string& b,
                          const std::string& end) {
    here.Write("a", start + a + end);
    here.Write("b", start + b + end);
    return here.Run("hlocheck diff a b").status;
  };
  const std::string call = "ENTRY e {\n  ROOT c = f32[] custom-call(), custom_call_target=\"k\"";
  CHECK(status(call, "", ", custom_call_has_side_effect=false", "\n}") == 0);
  CHECK(status(call + ", backend_config={a = dense<[1, ", "2", "3", "]> : tensor<2xi32>}\n}") == 1);
  CHECK(status(call + ", backend_config=", R"({"a":1,"b":2})", R"({"b":2, "a":1})", "\n}") == 0);
  CHECK(status(call + ", frontend_attributes={a=\"1", "\",b=\"", ", b=", "2\"}\n}") == 1);
  CHECK(status("ENTRY e {\n  ROOT c = c64[] constant(", "(1, 2)", "(1.0,2.0)", ")\n}") == 0);
  CHECK(status("HloModule m, entry_computation_layout={(f32[2,3]", "{1,0}", "{0,1}",
               ")->f32[2,3]{1,0}}\nENTRY e {\n  ROOT x = f32[2,3] parameter(0)\n}") == 1);
  CHECK(status("func.func @main() {\n  stablehlo.custom_call @k() {mhlo.backend_config = {a = 1 : ",
               "i32", "i64", "}} : () -> ()\n  return\n}") == 1);
}

TEST_CASE("diff counts a constant by its readers, however often it is written") {
  const Workspace here;
  const auto write = [&](const std::string& name, const std::string& constant,
                         const std::string& last) {
    here.Write(name,
               "ENTRY e {\n  x = f32[] parameter(0)\n  one = f32[] constant(1)\n"
               "  two = f32[] constant(2)\n" +
                   constant + "  a = f32[] add(x, one)\n  b = f32[] divide(a, two)\n" +
                   "  ROOT c = f32[] " + last + "\n}\n");
  };
  write("merged", "", "multiply(b, one)");
  write("repeated", "  again = f32[] constant(1)\n", "multiply(b, again)");
  write("unread", "  again = f32[] constant(1)\n", "multiply(b, one)");
  write("other-op", "", "subtract(b, one)");
  write("other-value", "", "multiply(b, two)");
  CHECK(here.Run("hlocheck diff repeated merged").status == 0);
  CHECK(here.Run("hlocheck diff unread merged").out.Has("1 removed"));
  CHECK(here.Run("hlocheck diff repeated other-op").out.Has("1 added, 1 removed\n"));
  CHECK(here.Run("hlocheck diff repeated other-value").out.Has("it reads other operands"));
  CHECK(here.Run("hlocheck diff other-value repeated").out.Has("it reads other operands"));
}

TEST_CASE("diff tells two draws from one draw that is read twice") {
  const Workspace here;
  const auto module = [](const std::string& reads) {
    return "ENTRY e {\n  x = f32[] parameter(0)\n  a = f32[] rng(x, x), distribution=rng_normal\n"
           "  b = f32[] rng(x, x), distribution=rng_normal\n  ROOT t = (f32[], f32[], f32[]) "
           "tuple(" +
           reads + ")\n}\n";
  };
  here.Write("a.hlo", module("a, a, b"));
  here.Write("renamed.hlo", module("b, b, a"));
  here.Write("other.hlo", module("a, b, b"));
  CHECK(here.Run("hlocheck diff a.hlo renamed.hlo").status == 0);
  CHECK(here.Run("hlocheck diff a.hlo other.hlo").status == 1);
}

TEST_CASE("diff tells two buffers apart, though the calls that make them are not marked") {
  const Workspace here;
  const auto module = [](const std::string& reads) {
    const std::string make = " = b(f32[4]) custom-call(), custom_call_target=\"CreateBuffer\"\n";
    return "ENTRY e {\n  a" + make + "  c" + make +
           "  ROOT t = (b(f32[4]), b(f32[4]), b(f32[4])) tuple(" + reads + ")\n}\n";
  };
  here.Write("a.hlo", module("a, a, c"));
  here.Write("renamed.hlo", module("c, c, a"));
  here.Write("other.hlo", module("a, c, c"));
  CHECK(here.Run("hlocheck diff a.hlo renamed.hlo").status == 0);
  CHECK(here.Run("hlocheck diff a.hlo other.hlo").status == 1);
}

}  // namespace hlocheck::testing
