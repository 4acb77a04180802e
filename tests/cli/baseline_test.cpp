#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

// `ops` may read `x`, and the root reads them by `names`.
std::string ModuleAround(const std::string& ops, const std::string& names,
                         const std::string& computation = "main") {
  return "ENTRY " + computation + " {\n  x = f32[4] parameter(0)\n" + ops +
         "\n  ROOT all = f32[] custom-call(" + names + "), custom_call_target=\"sink\"\n}\n";
}

constexpr const char* kUpdateBaseline = "hlocheck --baseline base.json --update-baseline ";
constexpr const char* kUseBaseline = "hlocheck --format concise --baseline base.json ";

Outcome RunWith(const Workspace& here, const char* command, const std::string& rest) {
  return here.Run(command + rest);
}

}  // namespace

TEST_CASE("a baseline outlives renumbering, and lets only new findings fail") {
  const Workspace here;
  here.Write("m.hlo", ModuleAround("abs.1 = f32[5] abs(x)", "abs.1", "main.4"));
  CHECK(RunWith(here, kUpdateBaseline, "m.hlo").status == 0);
  const Output first = here.Read("base.json");

  here.Write("m.hlo", ModuleAround("\n\nabs.27.clone = f32[5] abs(x)", "abs.27.clone", "main.31"));
  const Outcome same = RunWith(here, kUseBaseline, "m.hlo");
  CHECK(same.status == 0);
  CHECK(same.out.Has("no findings in 1 file (3 ops); 1 suppressed"));
  CHECK(here.Run("mkdir sub && cd sub && hlocheck --baseline ../base.json $PWD/../m.hlo").status ==
        0);
  RunWith(here, kUpdateBaseline, "./m.hlo");
  CHECK(here.Read("base.json") == first);

  // The new one comes first, and differs only in its message.
  here.Write("m.hlo", ModuleAround("abs.1 = f32[6] abs(x)\nabs.2 = f32[5] abs(x)", "abs.1, abs.2"));
  const Outcome more = RunWith(here, kUseBaseline, "m.hlo");
  CHECK(more.status == 1);
  CHECK(more.out.Count("error:") == 1);
  CHECK(more.out.Has("`f32[6]`"));
  CHECK(
      here.Run("cp m.hlo other.hlo; hlocheck --baseline base.json other.hlo").out.Has("2 errors"));
}

TEST_CASE("a baseline holds for a module's dumps whatever their ids and stages") {
  const Workspace here;
  here.Write("dump/module_0001.jit_f.0000.p.after_a.before_b.txt", kWrongShapeModule);
  here.Write("dump/module_0001.jit_f.0001.p.after_b.before_c.txt", kWrongShapeModule);
  RunWith(here, kUpdateBaseline, "dump");
  CHECK(here.Run("jq -jc '.accepted[] | [.file, .count]' base.json").out ==
        R"(["dump/module_*.jit_f.*",1])");
  here.Write("dump/1700000.module_0042.jit_f.0007.q.after_d.before_e.txt", kWrongShapeModule);
  CHECK(RunWith(here, kUseBaseline, "dump").status == 0);
  here.Write("dump/module_0001.jit_g.before_optimizations.txt", kWrongShapeModule);
  CHECK(RunWith(here, kUseBaseline, "dump").status == 1);
}

TEST_CASE("a finding that sums up cases is new when they grow") {
  const Workspace here;
  here.Write("hlocheck.toml", "[plugins.policy]\nforbidden-types = ['f64']");
  const std::string first = "a = f64[4] convert(x)\n";
  here.Write("m.hlo", ModuleAround(first, "a"));
  RunWith(here, kUpdateBaseline, "m.hlo");
  here.Write("m.hlo", ModuleAround("b = f64[] constant(0)", "b"));
  CHECK(RunWith(here, kUseBaseline, "m.hlo").status == 0);
  here.Write(
      "m.hlo",
      ModuleAround("// hlocheck: ignore[policy]\n" + first + "b = f64[] constant(0)", "a, b"));
  CHECK(RunWith(here, kUseBaseline, "m.hlo").status == 1);
}

TEST_CASE("the accepted cases of one kind do not pay for another kind") {
  const Workspace here;
  here.Write("hlocheck.toml", "[plugins.policy]\nforbidden-types = ['f64', 's64']");
  here.Write("m.hlo", ModuleAround("a = f64[4] convert(x)", "a"));
  RunWith(here, kUpdateBaseline, "m.hlo");
  here.Run("sed -i 's/is not allowed/is worded otherwise/' base.json");
  CHECK(RunWith(here, kUseBaseline, "m.hlo").status == 0);
  here.Write("m.hlo", ModuleAround("a = s64[4] convert(x)", "a"));
  CHECK(RunWith(here, kUseBaseline, "m.hlo").out.Has("type `s64` is not allowed"));
}

TEST_CASE("a file that cannot be read as a module is never accepted, and keeps its entries") {
  const Workspace here;
  here.Write("in/m.hlo", kWrongShapeModule);
  here.Write("in/named.by-hand", kWrongShapeModule);
  RunWith(here, kUpdateBaseline, "in in/named.by-hand");
  const Output before = here.Read("base.json");
  here.Write("in/m.hlo", "");
  CHECK(RunWith(here, kUpdateBaseline, "in").status == 1);
  CHECK(here.Read("base.json") == before);
}

TEST_CASE("an update drops what is mended or removed, and keeps what it did not check") {
  const Workspace here;
  for (const char* name : {"in/mended.hlo", "in/removed.hlo", "in/stays.hlo", "in2/apart.hlo"}) {
    here.Write(name, kWrongShapeModule);
  }
  const std::string files = "jq -j '.accepted[].file + \" \"' base.json";
  RunWith(here, kUpdateBaseline, "in in2");
  here.Write("in/mended.hlo", kCleanModule);
  here.Run("rm in/removed.hlo");
  RunWith(here, kUpdateBaseline, "in");
  CHECK(here.Run(files).out == "in/stays.hlo in2/apart.hlo ");
  RunWith(here, kUpdateBaseline, "--select dead-ops .");
  CHECK(here.Run(files).out == "in/stays.hlo in2/apart.hlo ");
}

TEST_CASE("a baseline is left whole when the run or the write fails") {
  const Workspace here;
  here.Write("m.hlo", kWrongShapeModule);
  RunWith(here, kUpdateBaseline, "m.hlo");
  const Output before = here.Read("base.json");
  here.Write("m.hlo", kCleanModule);
  CHECK(RunWith(here, kUpdateBaseline, "m.hlo absent.hlo").status == 2);
  CHECK(RunWith(here, kUpdateBaseline, "m.hlo --shard 1/2").status == 2);
  CHECK(here.Run("(ulimit -f 0; " + std::string(kUpdateBaseline) + "m.hlo) 2>&1 | cat")
            .out.Has("cannot write `base.json`"));
  CHECK(here.Read("base.json") == before);
  CHECK(here.Run("ls -A").out == "base.json\nm.hlo\n");
}

TEST_CASE("a file that is no baseline of this version is refused, and never overwritten") {
  const Workspace here;
  here.Write("m.hlo", kWrongShapeModule);
  CHECK(RunWith(here, kUseBaseline, "m.hlo").err.Has("--update-baseline makes one"));
  CHECK(here.Run("hlocheck --update-baseline m.hlo").status == 2);
  const std::pair<std::string, const char*> refusals[] = {
      {R"({"version":3})", "it has version 3"},
      {"{\n<<<<<<< HEAD", "line 2 is not JSON"},
      {"[]", "`version` is missing"},
      {R"({"version":1,"accepted":[{"rule":3}]})", "`rule` is missing, or of the wrong type"},
      {std::string(100000, '['), "is not JSON"},
  };
  for (const auto& refusal : refusals) {
    here.Write("base.json", refusal.first);
    const Outcome run = RunWith(here, kUpdateBaseline, "m.hlo");
    CHECK(run.status == 2);
    CHECK(run.err.Has(refusal.second));
    CHECK(here.Read("base.json") == refusal.first);
  }
}

// Never regenerate this fixture: users have baselines like it.
TEST_CASE("the baseline that release 1.0 wrote still holds") {
  const Workspace here;
  const std::string check =
      "cd $SOURCE/tests/cli/baseline_v1 && hlocheck --isolated --fail-on note .";
  CHECK(here.Run(check).status == 1);
  const Outcome run = here.Run(check + " --baseline baseline.json");
  CHECK(run.status == 0);
  CHECK(run.out.Has("no findings in 3 files"));
}

TEST_CASE("an ignore comment covers its own line, or else the next line of code") {
  const Workspace here;
  const auto errors = [&](const std::string& ops, const std::string& flags = "") {
    here.Write("m.hlo", ModuleAround(ops + "\r\nb = f32[5] abs(x)", "a, b"));
    return here.Run("hlocheck m.hlo " + flags).out.Count("error: abs");
  };
  const std::string wrong = "a = f32[5] abs(x)";
  const std::string comment = " // hlocheck: ignore[shape.result]";
  CHECK(errors(wrong) == 2);
  CHECK(errors(wrong + comment) == 1);
  CHECK(errors(comment + " on purpose\r\n\r\n// more words\r\n" + wrong) == 1);
  CHECK(errors(comment + "\na =\n  f32[5] abs(x)") == 1);
  CHECK(errors(wrong + " // hlocheck: ignore[dead-ops, shape]") == 1);
  CHECK(errors(wrong + " // hlocheck: ignore[shape.operand]") == 2);
  CHECK(errors(wrong + " // hlocheck: ignore[]") == 2);
  CHECK(errors(wrong + ", metadata={op_name=\"\\\"" + comment + "\"}") == 2);
  CHECK(errors(wrong + comment, "--set allow-ignore-comments=false") == 2);
}

TEST_CASE("baselines and comments may call a renamed rule by its old id") {
  const Workspace here;
  here.Write("m.hlo", ModuleAround("a = f32[4] negate(x)\n// hlocheck: "
                                   "ignore[scripted-edits.former-edit]\nb = f32[4] negate(x)",
                                   "a, b"));
  here.Write("base.json",
             R"({"version":1,"accepted":[{"file":"m.hlo","rule":"scripted-edits.former-edit",
      "computation":"main","op":"a","opcode":"negate","message":"worded otherwise","count":1}]})");
  CHECK(RunWith(here, kUseBaseline,
                "--plugin-dir $BUILD/tests --set plugins.scripted-edits.script=idle m.hlo")
            .out.Has("no findings in 1 file (4 ops); 2 suppressed"));
}

TEST_CASE("fix leaves alone an ignored dead op, and what it reads") {
  const Workspace here;
  const std::string kept = "a = f32[4] abs(x)\nb = f32[4] abs(a) // hlocheck: ignore[dead-ops]";
  here.Write("m.hlo", ModuleAround(kept + "\nc = f32[4] negate(x)", "x"));
  CHECK(here.Run("hlocheck fix m.hlo").status == 0);
  CHECK(here.Read("m.hlo") == ModuleAround(kept, "x"));
}

TEST_CASE("an entry stands for one fault, and not for another at a like-named op") {
  const Workspace here;
  here.Write("m.hlo", ModuleAround("add.1 = f32[5] add(x, x)", "add.1"));
  RunWith(here, kUpdateBaseline, "m.hlo");
  // An entry of version 1 has only its message to go by.
  here.Run("jq '.version = 1 | del(.accepted[].subject)' base.json >old.json");
  here.Run("jq '.accepted[].message = \"worded otherwise\"' base.json >reworded.json");
  for (const std::string baseline : {"base.json", "old.json", "reworded.json"}) {
    CAPTURE(baseline);
    here.Write("m.hlo", ModuleAround("add.7 = f32[5] add(x, x)", "add.7"));
    CHECK(here.Run("hlocheck m.hlo --baseline " + baseline).status == 0);
    here.Write("m.hlo", ModuleAround("add.2 = s8[7,7] add(x, x)", "add.2"));
    CHECK(here.Run("hlocheck m.hlo --baseline " + baseline).status == 1);
  }
}

TEST_CASE("an entry tells faults apart by attributes, undefined names and modules") {
  const Workspace here;
  const auto is_new = [&](const std::string& accepted, const std::string& later) {
    here.Write("m.hlo", accepted);
    RunWith(here, kUpdateBaseline, "m.hlo");
    REQUIRE(RunWith(here, kUseBaseline, "m.hlo").status == 0);
    here.Write("m.hlo", later);
    return RunWith(here, kUseBaseline, "m.hlo").status == 1;
  };
  const auto with = [](const std::string& op) { return ModuleAround("a = f32[4] " + op, "a"); };
  CHECK(is_new(with("abs(x), sharding={devices=[2,1]<=[2]}"),
               with("abs(x), sharding={devices=[1,1,2]<=[2]}")));
  CHECK(is_new(with("abs(foo)"), with("abs(bar)")));
  const std::string one = "HloModule one\n";
  const std::string two = "HloModule two\n";
  CHECK(is_new(one + with("not(x)") + two + with("abs(x)"),
               one + with("abs(x)") + two + with("not(x)")));
}

TEST_CASE("an entry accepts a size no larger than it recorded") {
  const Workspace here;
  const auto write = [&](const std::string& size) {
    here.Write("m.hlo", "ENTRY main {\n  ROOT w = f32[" + size + ",1024,1024] parameter(0)\n}\n");
  };
  here.Write("hlocheck.toml", "[plugins.policy]\nparameter-budget-per-device = \"1 GiB\"");
  write("300");
  RunWith(here, kUpdateBaseline, "m.hlo");
  here.Run("jq '.version = 1 | del(.accepted[] | .subject, .magnitude)' base.json >old.json");
  for (const std::string baseline : {"base.json", "old.json"}) {
    for (const auto& [size, status] : {std::pair{"300", 0}, {"290", 0}, {"301", 1}}) {
      write(size);
      CHECK(here.Run("hlocheck m.hlo --baseline " + baseline).status == status);
    }
  }
}

TEST_CASE("updates of a baseline that run at once all keep their entries") {
  const Workspace here;
  for (const char name : std::string("abcdefgh"))
    here.Write(name + std::string(".hlo"), kWrongShapeModule);
  here.Run(std::string("for m in *.hlo; do ") + kUpdateBaseline + "$m & done; wait");
  CHECK(here.Run("jq -j '.accepted | length' base.json").out == "8");
  CHECK(here.Run("ls -A | grep -v hlo$").out == "base.json\n");
}

TEST_CASE("an ignore comment with a slip gets a warning, and protects its op") {
  const Workspace here;
  for (const std::string comment :
       {"// hlocheck: ignore[dead-op]", "// hlocheck: ignore", "//hlocheck:ignore[dead-ops]",
        "/* hlocheck: ignore[dead-ops] */", "// hlocheck ignore[dead-ops]",
        "// HLOCHECK: IGNORE[dead-ops]", "// hlocheck: disable=dead-ops",
        "// keep; hlochek ignore[dead-ops]", "// hlocheck ignore shape, dead-ops",
        "// hlocheck allow[dead-ops]", "// hlocheck: ignore[shape][dead-ops]",
        "/*\n hlocheck: ignore[dead-ops]\n*/"}) {
    CAPTURE(comment);
    const std::string module = ModuleAround("kept = f32[4] abs(x) " + comment, "x");
    here.Write("m.hlo", module);
    CHECK(here.Run("hlocheck fix m.hlo").out.Has("[syntax.ignore-comment]"));
    CHECK(here.Read("m.hlo") == module);
  }
  here.Write("m.hlo", ModuleAround("kept = f32[4] abs(x) // hlocheck: ignore[dead-op]", "x"));
  CHECK(here.Run("hlocheck m.hlo").out.Has("did you mean `dead-ops`?"));
  here.Write("m.hlo", ModuleAround("// hlocheck finds nothing here", "x"));
  CHECK(here.Run("hlocheck m.hlo").out.Has("no findings"));
}

}  // namespace hlocheck::testing
