#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

// Has the plugin of tests/abi/unruly_plugin.cpp turned on, and modules for it.
class UnrulyWorkspace : public Workspace {
 public:
  UnrulyWorkspace() {
    Write("hlocheck.toml", "[plugins.unruly]");
    Write("clean.hlo", kCleanModule);
    Write("trap.hlo", "HloModule trap\nENTRY main {\n  ROOT x = f32[] parameter(0)\n}\n");
    Write("wrong.hlo", kWrongShapeModule);
  }

  Outcome RunWith(const std::string& deed, const std::string& arguments) const {
    return Run("UNRULY=" + deed + " hlocheck --plugin-dir $BUILD/tests/abi " + arguments);
  }

  // What hlocheck says, as it gives up.
  Output Trouble(const std::string& deed) const {
    CAPTURE(deed);
    const Outcome run = RunWith(deed, "trap.hlo");
    CHECK(run.status == 2);
    CHECK(run.err.Has("plugin `unruly`"));
    return run.err;
  }
};

}  // namespace

TEST_CASE("a plugin's structs may be shorter or longer than the host's") {
  const UnrulyWorkspace here;
  for (const std::string size : {"same", "shorter", "longer"}) {
    CAPTURE(size);
    const Outcome run = here.RunWith(size, "clean.hlo");
    CHECK(run.status == 0);
    CHECK(run.out.Has("warning: seen [unruly.second]"));
    CHECK(run.out.Count("relax") == (size == "shorter" ? 0 : 1));
    CHECK(here.RunWith(size, "rules unruly.second").out.Count("Why.") ==
          (size == "shorter" ? 0 : 1));
  }
}

TEST_CASE("a check can want an op by its spelling, whether or not the host knows it") {
  const UnrulyWorkspace here;
  here.Write("ops.mlir", R"(func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.negate %x : tensor<f32>
  %1 = stablehlo.abs %0 : tensor<f32>
  %2 = "acme.known"(%1) : (tensor<f32>) -> tensor<f32>
  %3 = "acme.other"(%2) : (tensor<f32>) -> tensor<f32>
  return %3 : tensor<f32>
})");
  CHECK(here.RunWith("by-spelling", "ops.mlir clean.hlo").out.Count("seen [unruly") == 2);
}

TEST_CASE("a check sees no op like one that it has vouched for, until it takes that back") {
  const UnrulyWorkspace here;
  here.Write("ops.hlo", R"(HloModule m
ENTRY main {
  x = f32[] parameter(0)
  a = f32[] negate(x)
  b = f32[] negate(a)
  c = f32[] abs(b)
  d = f32[] negate(c)
  ROOT e = f32[] negate(d)
})");
  CHECK(here.RunWith("every-op", "ops.hlo").out.Count("seen [unruly") == 6);
  CHECK(here.RunWith("vouch", "ops.hlo").out.Count("seen [unruly") == 3);
  CHECK(here.RunWith("take-back", "ops.hlo").out.Count("seen [unruly") == 4);
}

TEST_CASE("a large file that shrinks while it is checked is said to have shrunk") {
  const UnrulyWorkspace here;
  here.Write("trap.hlo", here.Read("trap.hlo") + std::string(1 << 20, '\n'));
  const Outcome run = here.RunWith("truncate", "trap.hlo");
  CHECK(run.status == 2);
  CHECK(run.err.Has("trap.hlo: the file shrank"));
}

TEST_CASE("a plugin for another ABI is refused, with the side to upgrade") {
  const UnrulyWorkspace here;
  CHECK(here.Trouble("newer").Has("needs plugin ABI 1.999, and this hlocheck has 1."));
  CHECK(here.Trouble("newer").Has("upgrade hlocheck"));
  CHECK(here.Trouble("older").Has("upgrade the plugin"));
}

TEST_CASE("a plugin that goes wrong while it loads is named") {
  const UnrulyWorkspace here;
  CHECK(here.Trouble("misnamed").Has("it calls itself `shape`"));
  CHECK(here.Trouble("same-rule").Has("declares rule `unruly.first` twice"));
  CHECK(here.Trouble("same-alias").Has("declares rule `unruly.first` twice"));
  CHECK(here.Trouble("foreign-rule").Has("the rule name `shape.result`"));
  CHECK(here.Trouble("refuse").Has("it refused to load: no licence"));
  CHECK(here.Trouble("throw-early").Has("exception escape: no can do"));
  CHECK(here.Trouble("crash-early").Has("crashed with SIGABRT"));
}

TEST_CASE("every id that a plugin passes is checked") {
  const UnrulyWorkspace here;
  for (const std::string what :
       {"name",   "spelling", "label",     "element", "type",  "layout",   "array",
        "owner",  "list",     "attribute", "literal", "users", "callers",  "passed",
        "rule",   "option",   "place",     "note",    "edit",  "sharding", "shards",
        "result", "node",     "instance",  "config"}) {
    const Output said = here.Trouble("wrong-" + what);
    CHECK(said.Has("trap.hlo: plugin `unruly` failed in rule `unruly.second`"));
    CHECK(said.Has("123456"));
  }
  CHECK(here.Trouble("undeclared-rule").Has("which it did not declare"));
}

TEST_CASE("a table that would make bad JSON is refused") {
  const UnrulyWorkspace here;
  CHECK(here.Trouble("short-row").Has("do not suit its columns"));
  CHECK(here.Trouble("same-column").Has("repeats the name `a`"));
  CHECK(here.Trouble("same-key").Has("repeats the name `b`"));
}

TEST_CASE("a plugin that fails or throws costs one file") {
  const UnrulyWorkspace here;
  for (const char* deed : {"fail", "throw"}) {
    CHECK(here.Trouble(deed).Has("no can do"));
    CHECK(here.RunWith(deed, "trap.hlo wrong.hlo").out.Has("[shape.result]"));
  }
}

TEST_CASE("a crash names the file, the plugin and the rule") {
  const UnrulyWorkspace here;
  CHECK(here.Trouble("segfault")
            .Has("trap.hlo: plugin `unruly` crashed with SIGSEGV in rule `unruly.second`"));
  CHECK(here.Trouble("abort").Has("crashed with SIGABRT"));
  CHECK(here.Trouble("overflow").Has("crashed with SIGSEGV"));
  CHECK(here.Trouble("exit").Has("trap.hlo: plugin `unruly` called exit() in rule"));
  for (const char* arguments : {"-j3 clean.hlo wrong.hlo trap.hlo", "fix trap.hlo"}) {
    const Outcome run = here.RunWith("overflow", arguments);
    CHECK(run.status == 2);
    CHECK(run.err.Has("trap.hlo: plugin `unruly` crashed"));
  }
}

TEST_CASE("with --isolate, a crash or a hang costs one file") {
  const UnrulyWorkspace here;
  const std::pair<const char*, std::string> deeds[] = {
      {"segfault", "crashed with SIGSEGV"}, {"overflow", "crashed with SIGSEGV"},
      {"abort", "crashed with SIGABRT"},    {"exit", "exited with status 0"},
      {"vanish", "exited with status 0"},   {"throw", "failed"}};
  for (const auto& [deed, said] : deeds) {
    const Outcome run = here.RunWith(deed, "--isolate -j1 clean.hlo trap.hlo wrong.hlo");
    CHECK(run.status == 2);
    CHECK(run.err.Has("trap.hlo: plugin `unruly` " + said + " in rule `unruly.second`"));
    CHECK(run.err.Count("error") == 1);
    CHECK(run.out.Count("clean.hlo:1") == 1);
    CHECK(run.out.Has("[shape.result]"));
  }
  const Outcome run =
      here.RunWith("hang", "--isolate --timeout 2 --format json -j2 trap.hlo wrong.hlo");
  CHECK(run.status == 2);
  CHECK(run.err.Has("trap.hlo: plugin `unruly` ran past the --timeout of 2 s in rule"));
  CHECK(run.out.Has("shape.result"));
  CHECK(run.out.ends_with("}\n"));
}

TEST_CASE("--isolate changes no report") {
  const Workspace here;
  for (const std::string flags : {"-v", "--format json", "--format sarif"}) {
    const std::string command =
        "hlocheck -j3 $SOURCE/tests/cases/fusion - <$SOURCE/docs/examples/faulty.hlo " + flags;
    const Outcome plain = here.Run(command);
    const Outcome isolated = here.Run(command + " --isolate");
    CHECK(plain.status == 1);
    CHECK(isolated.status == 1);
    CHECK(isolated.out == plain.out);
  }
}

TEST_CASE("a plugin beside an input, its profile or the working directory is never loaded") {
  const UnrulyWorkspace here;
  here.Write("sub/clean.hlo", kCleanModule);
  REQUIRE(here.Run("for to in . sub plugins lib/hlocheck/plugins; do\n"
                   "  mkdir -p $to; cp $BUILD/tests/abi/unruly.so $to; echo >$to/shape.so\n"
                   "done")
              .status == 0);
  for (const std::string setting : {"", "HLOCHECK_PLUGIN_PATH=:", "LD_LIBRARY_PATH=.:sub"}) {
    const Outcome run = here.Run(setting + " hlocheck sub/clean.hlo");
    CHECK(run.status == 2);
    CHECK(run.err.Has("there is no plugin `unruly`; to supply it, give the folder"));
    CHECK(here.Run(setting + " hlocheck --isolated sub/clean.hlo").status == 0);
  }
  CHECK(here.Run("HLOCHECK_PLUGIN_PATH=/none:$BUILD/tests/abi hlocheck sub").out.Has("seen"));
}

TEST_CASE("plugin test vets declarations") {
  const UnrulyWorkspace here;
  const Outcome run = here.RunWith("sloppy", "plugin test clean.hlo trap.hlo");
  CHECK(run.status == 1);
  CHECK(run.out.Has("rule `unruly.first` has no summary"));
  CHECK(run.out.Has("replaces `shape.reslt`, which is no rule"));
  CHECK(run.out.Has("wants `convolutoin`, which is no known opcode; did you mean `convolution`?"));
  CHECK(run.out.Has("2 passed, 1 failed"));
  CHECK(run.err.Has("rule `unruly.first` has no example"));
}

TEST_CASE("plugin test does not pass a plugin that no case runs") {
  const UnrulyWorkspace here;
  const Outcome run = here.RunWith("", "plugin test --isolated --every-rule clean.hlo");
  CHECK(run.status == 1);
  CHECK(run.out.Has("rule `unruly.second` fires in no case"));
  CHECK(run.err.Has("no case runs plugin `unruly`"));
}

TEST_CASE("a plugin that ends the process with status 0 does not pass the run") {
  const UnrulyWorkspace here;
  for (const std::string deed : {"vanish", "quick-exit"}) here.Trouble(deed);
}

}  // namespace hlocheck::testing
