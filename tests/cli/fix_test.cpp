#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kWithoutDeadOp = R"(HloModule dead
ENTRY main {
  x = f32[4] parameter(0)
  ROOT minus = f32[4] negate(x)
}
)";

std::string ScriptedFix(const std::string& script) {
  return "hlocheck fix --plugin-dir $BUILD/tests --set plugins.scripted-edits.script=" + script;
}

}  // namespace

TEST_CASE("fix rewrites in place, says what went, and then has nothing to do") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  const Outcome first = here.Run("hlocheck fix m.hlo");
  CHECK(first.status == 0);
  CHECK(first.out.Has("m.hlo: removed 1 op\n"));
  CHECK(here.Read("m.hlo") == kWithoutDeadOp);
  const Outcome second = here.Run("ls -i m.hlo && hlocheck fix -q m.hlo && ls -i m.hlo");
  CHECK(second.out.Count(second.out.substr(0, second.out.find('\n'))) == 2);
}

TEST_CASE("fix --diff writes nothing, and patch applies what it prints") {
  const Workspace here;
  here.Write("my model.hlo", kDeadOpModule);
  const Outcome run = here.Run("hlocheck fix --diff 'my model.hlo' >change.diff");
  CHECK(run.status == 1);
  CHECK(run.err.Has("would remove 1 op"));
  CHECK(here.Read("my model.hlo") == kDeadOpModule);
  CHECK(here.Run("patch -p0 <change.diff").status == 0);
  CHECK(here.Read("my model.hlo") == kWithoutDeadOp);
  const Outcome again = here.Run("hlocheck fix --diff 'my model.hlo'");
  CHECK(again.status == 0);
  CHECK(again.out.empty());
}

TEST_CASE("fix works in a pipe, and writes elsewhere with -o") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  here.Write("clean.hlo", kCleanModule);
  CHECK(here.Run("cat m.hlo | hlocheck fix - -o -").out == kWithoutDeadOp);
  CHECK(here.Run("hlocheck fix - <clean.hlo").out == kCleanModule);
  CHECK(here.Run("hlocheck fix m.hlo -o new.hlo").status == 0);
  CHECK(here.Read("new.hlo") == kWithoutDeadOp);
  CHECK(here.Run("hlocheck fix m.hlo clean.hlo -o new.hlo").err.Has("-o takes one module"));
  CHECK(here.Run("hlocheck fix m.hlo --diff -o new.hlo").status == 2);
  CHECK(here.Read("m.hlo") == kDeadOpModule);
}

TEST_CASE("fix keeps a file's mode, and writes through a symbolic link") {
  const Workspace here;
  here.Write("real/m.hlo", kDeadOpModule);
  CHECK(here.Run("chmod 640 real/m.hlo && ln -s real/m.hlo link.hlo && hlocheck fix link.hlo")
            .status == 0);
  CHECK(here.Run("readlink link.hlo; stat -c %a real/m.hlo; ls -A real").out ==
        "real/m.hlo\n640\nm.hlo\n");
  CHECK(here.Read("real/m.hlo") == kWithoutDeadOp);
}

TEST_CASE("a module with errors is not rewritten, whichever rules are chosen") {
  const Workspace here;
  std::string wrong(kDeadOpModule);
  wrong.replace(wrong.find("[4] negate"), 3, "[5]");
  here.Write("m.hlo", wrong);
  for (const std::string flags :
       {"", "--select dead-ops", "--ignore shape", "--fail-on never", "-o new.hlo"}) {
    CAPTURE(flags);
    const Outcome run = here.Run("hlocheck fix m.hlo " + flags);
    CHECK(run.status == 1);
    CHECK(run.out.Has("[shape.result]"));
    CHECK(run.out.Has("m.hlo: not fixed, because it has errors"));
    CHECK(here.Read("m.hlo") == wrong);
  }
  CHECK(here.Run("test -e new.hlo").status == 1);
}

TEST_CASE("a finding that a profile makes an error is still fixed") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  here.Write("hlocheck.toml", "[severity]\n\"dead-ops.unused-op\" = \"error\"\n");
  CHECK(here.Run("hlocheck m.hlo").status == 1);
  CHECK(here.Run("hlocheck fix m.hlo").status == 0);
  CHECK(here.Read("m.hlo") == kWithoutDeadOp);
}

TEST_CASE("fix warns of a lost effect as it removes the call") {
  const Workspace here;
  const Outcome run =
      here.Run("hlocheck fix $SOURCE/tests/cases/dead_ops/lost_effect.hlo -o new.hlo");
  CHECK(run.status == 0);
  CHECK(run.out.Has("warning: this call of `log` will be dropped"));
}

TEST_CASE("a full disk leaves the original whole") {
  const Workspace here;
  const std::string large = std::string(kDeadOpModule) + "// " + std::string(8192, '.') + "\n";
  here.Write("in/m.hlo", large);
  const Outcome run = here.Run("ulimit -f 2; hlocheck fix in/m.hlo");
  CHECK(run.status == 2);
  CHECK(run.err.Has("cannot write `in/m.hlo`: File too large"));
  CHECK(here.Read("in/m.hlo") == large);
  CHECK(here.Run("ls -A in").out == "m.hlo\n");
  CHECK(here.Run("hlocheck fix in/m.hlo -o - >/dev/full").err.Has("No space left on device"));
}

TEST_CASE("a kill between rounds leaves the original whole") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  CHECK(here.Run(ScriptedFix("kill") + " m.hlo; echo $?").out == "137\n");
  CHECK(here.Read("m.hlo") == kDeadOpModule);
}

TEST_CASE("faulty edits leave the original whole, and the message names the cause") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  const std::pair<std::string, std::string_view> faults[] = {
      {"conflict", "a fix of `scripted-edits.edit` changes `minus` in two ways that conflict"},
      {"dangle", "a fix of `scripted-edits.edit` erases `minus`, which `main` still returns"},
      {"break", "a fix of `scripted-edits.edit` would break it: "},
      {"idle", "a fix of `scripted-edits.edit` changes nothing"},
      {"endless", "the fixes of `scripted-edits.edit` still change it after 64 rounds"},
      {"bad-id", "plugin `scripted-edits` failed in rule `scripted-edits.edit`"},
  };
  for (const auto& [script, cause] : faults) {
    for (const char* flags : {" m.hlo", " --select scripted-edits m.hlo"}) {
      const Outcome run = here.Run(ScriptedFix(script) + flags);
      CHECK(run.status == 2);
      CHECK(run.err.Has(cause));
      CHECK(here.Read("m.hlo") == kDeadOpModule);
    }
  }
}

TEST_CASE("a plugin can build new ops, and dead-ops cleans up in the same run") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  CHECK(here.Run(ScriptedFix("subtract") + " m.hlo")
            .out.Has("removed 1 op, replaced 1 op, inserted 2 ops"));
  CHECK(here.Read("m.hlo") == R"(HloModule dead
ENTRY main {
  x = f32[4] parameter(0)
  constant_1 = f32[] constant(0.0)
  broadcast_2 = f32[4] broadcast(constant_1), dimensions={}
  ROOT minus = f32[4] subtract(broadcast_2, x)
}
)");
}

}  // namespace hlocheck::testing
