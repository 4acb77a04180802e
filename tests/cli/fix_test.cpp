#include <array>

#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kWithoutDeadOp = R"(HloModule dead
ENTRY main {
  x = f32[4] parameter(0)
  ROOT minus = f32[4] negate(x)
}
)";

// One program in each format: the text around its dead ops, and the pattern of one of those.
struct DeadChain {
  // `v1` reads `v0`, and so on.
  std::string Text(size_t length) const {
    std::string text(head);
    for (size_t i = 0; i < length; ++i) {
      text.append(link[0]).append(std::to_string(i + 1));
      text.append(link[1]).append(std::to_string(i)).append(link[2]);
    }
    return text.append(tail);
  }

  std::string_view head;
  std::array<std::string_view, 3> link;
  std::string_view tail;
};

constexpr std::array kDeadChains = {
    DeadChain{"HloModule m\nENTRY main {\n  v0 = f32[] parameter(0)  // größe\n",
              {"  v", " = f32[] abs(v", ")\n"},
              "  ROOT minus = f32[] negate(v0)\n}"},
    DeadChain{"func.func @main(%v0: tensor<f32>) -> tensor<f32> {  // größe\n",
              {"  %v", " = stablehlo.abs %v", " : tensor<f32>\n"},
              "  %minus = stablehlo.negate %v0 : tensor<f32>\n  return %minus : tensor<f32>\n}"},
};

std::string AsSavedOnWindows(std::string_view text) {
  std::string saved = "\xef\xbb\xbf";
  for (const char letter : text) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  return saved;
}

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

TEST_CASE("fix and its diff keep CRLF, a byte-order mark and a last line with no end") {
  const Workspace here;
  for (const DeadChain& chain : kDeadChains) {
    here.Write("fixed", AsSavedOnWindows(chain.Text(2)));
    here.Write("patched", AsSavedOnWindows(chain.Text(2)));
    CHECK(here.Run("hlocheck fix fixed && hlocheck fix --diff patched | patch -p0").status == 0);
    CHECK(here.Read("fixed") == AsSavedOnWindows(chain.Text(0)));
    CHECK(here.Read("patched") == AsSavedOnWindows(chain.Text(0)));
  }
}

TEST_CASE("a dead chain of 200,000 ops goes as one finding") {
  const Workspace here;
  for (const DeadChain& chain : kDeadChains) {
    here.Write("m", chain.Text(200'000));
    const Outcome run = here.Run("hlocheck fix -v m");
    CHECK(run.out.Count("[dead-ops.unused-op]") == 1);
    CHECK(run.out.Has("m: removed 200000 ops\n"));
    CHECK(here.Read("m") == chain.Text(0));
  }
}

TEST_CASE("fix refuses compressed and binary files, and says why") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  here.Write("m.pb", std::string_view("\x0a\x01m\x00", 4));
  const Outcome run = here.Run("gzip m.hlo && cp m.hlo.gz copy && hlocheck fix m.hlo.gz m.pb");
  CHECK(run.status == 2);
  CHECK(run.err.Has("m.hlo.gz was not fixed: it is compressed; unpack it with `gunzip` first"));
  CHECK(run.err.Has("m.pb was not fixed: it is a binary file, and only text can be edited"));
  CHECK(here.Read("m.hlo.gz") == here.Read("copy"));
}

TEST_CASE("fix -o overwrites no profile") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  here.Write("settings", "fail-on = 'note'");
  here.Write("other.toml", "");
  CHECK(here.Run("hlocheck fix m.hlo --config settings -o ./settings").status == 2);
  CHECK(here.Run("hlocheck fix m.hlo -o other.toml").err.Has("may be a profile"));
  CHECK(here.Read("settings") == "fail-on = 'note'");
}

TEST_CASE("fix's JSON is whole beside a diff, and tells fixed findings from the rest") {
  const Workspace here;
  here.Write("m.hlo", kDeadOpModule);
  const Outcome run = here.Run(
      "hlocheck fix --diff m.hlo --format json --set "
      "'severity.\"dead-ops.unused-op\"=\"warning\"'");
  CHECK(run.err.Has(R"("fixed":true)"));
  CHECK_FALSE(run.err.Has("would remove"));
}

TEST_CASE("fix does not recommend itself for a module that it refuses") {
  const Workspace here;
  here.Write("m.hlo",
             "HloModule m\nENTRY e {\n  x = f32[] parameter(0)\n  y = f32[] abs(x)\n  ROOT z = "
             "f32[2] abs(x)\n}");
  const Outcome run = here.Run("hlocheck fix m.hlo");
  CHECK(run.out.Has("not fixed, because it has errors"));
  CHECK_FALSE(run.out.Has("can mend"));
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
  CHECK(here.Run("ln -s real/new.hlo ahead.hlo && hlocheck fix link.hlo -o ahead.hlo").status == 0);
  CHECK(here.Read("real/new.hlo") == kWithoutDeadOp);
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

TEST_CASE("an ignore comment keeps a dead op, and what it reads") {
  const Workspace here;
  // `shared` goes together with `first` or not at all, so both stay.
  const std::string kept =
      "ENTRY main {\n"
      "  ROOT x = f32[] parameter(0)\n"
      "  shared = f32[] abs(x)\n"
      "  first = f32[] sine(shared)\n"
      "  probe = f32[] cosine(shared)  // hlocheck: ignore[dead-ops]\n";
  here.Write("m.hlo", kept + "  stray = f32[] negate(x)\n}\n");
  CHECK(here.Run("hlocheck fix m.hlo").status == 0);
  CHECK(here.Read("m.hlo") == kept + "}\n");
}

TEST_CASE("an ignore comment keeps what only other dead code needs") {
  const Workspace here;
  const std::string kept =
      "// hlocheck: ignore[dead-ops]\n"
      "spare {\n"
      "  ROOT p = f32[] parameter(0)\n"
      "}\n"
      "ENTRY main {\n"
      "  ROOT x = f32[] parameter(0)\n"
      "  probe = f32[] abs(x)  // hlocheck: ignore[dead-ops]\n"
      "  reader = f32[] sine(probe)\n"
      "  caller = f32[] call(x), to_apply=spare\n";
  here.Write("m.hlo", kept + "  stray = f32[] negate(x)\n}\n");
  CHECK(here.Run("hlocheck fix m.hlo").status == 0);
  CHECK(here.Read("m.hlo") == kept + "}\n");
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
      {"outline-and-erase", "outlines ops, but is not its finding's only edit"},
      {"outline-nothing", "outlines no op"},
      {"outline-to-map", "outlines ops into what is no composite, call or fusion"},
      {"outline-nameless", "would break it: composite has no name [composite.name]"},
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

TEST_CASE("the same plugin builds ops in StableHLO, and cannot break it either") {
  const Workspace here;
  here.Write("m.mlir", kDeadChains[1].Text(1));
  for (const char* script : {"conflict", "dangle", "break", "endless"}) {
    CHECK(here.Run(ScriptedFix(script) + " m.mlir").err.Has("`scripted-edits.edit`"));
    CHECK(here.Read("m.mlir") == kDeadChains[1].Text(1));
  }
  CHECK(here.Run(ScriptedFix("subtract") + " m.mlir").status == 0);
  CHECK(here.Read("m.mlir") == std::string(kDeadChains[1].head) +
                                   R"(  %constant_1 = stablehlo.constant dense<0.0> : tensor<f32>
  %broadcast_2 = stablehlo.broadcast_in_dim %constant_1, dims = [] : (tensor<f32>) -> tensor<f32>
  %minus = stablehlo.subtract %broadcast_2, %v0 : tensor<f32>
  return %minus : tensor<f32>
})");
}

TEST_CASE("a new op can have several results, a dictionary, and an operand's tiles") {
  const Workspace here;
  here.Write("m.hlo", R"(ENTRY main {
  x = f32[8,128]{0,1:T(8,128)S(1)} parameter(0)
  ROOT y = f32[8,128]{0,1:T(8,128)} negate(x)
})");
  CHECK(here.Run(ScriptedFix("kernel") + " m.hlo").status == 0);
  CHECK(here.Read("m.hlo") == R"(ENTRY main {
  x = f32[8,128]{0,1:T(8,128)S(1)} parameter(0)
  custom_call_1 = (u8[8,128]{0,1:T(8,128)S(1)}, f32[8,128]{0,1:T(8,128)}) custom-call(x), api_version=API_VERSION_TYPED_FFI, backend_config={tile = {rows = 8 : i64}}, custom_call_target="minus"
  ROOT custom_call_3 = f32[8,128]{0,1:T(8,128)} get-tuple-element(custom_call_1), index=1
})");
  here.Write("m.mlir", kDeadChains[1].Text(1));
  CHECK(
      here.Run(ScriptedFix("kernel") + " m.mlir -o -")
          .out.Has(
              "%custom_call_1, %custom_call_2 = stablehlo.custom_call @minus(%v0) {backend_config "
              "= {tile = {rows = 8 : i64}}, api_version = 4 : i32} : (tensor<f32>) -> "
              "(tensor<ui8>, tensor<f32>)\n  return %custom_call_2 "));
}

TEST_CASE("fix -o replaces its own earlier output, but no other module") {
  const Workspace here;
  here.Write("a.hlo", kCleanModule);
  here.Write("b.hlo", kDeadOpModule);
  const Outcome refused = here.Run("hlocheck fix -o *.hlo");
  CHECK(refused.status == 2);
  CHECK(refused.err.Has("holds another module"));
  CHECK(here.Read("a.hlo") == kCleanModule);
  CHECK(here.Run("sed -i 's/^/[log] /' a.hlo; hlocheck fix -o *.hlo").status == 2);
  CHECK(here.Run("hlocheck fix b.hlo -o c.hlo && hlocheck fix b.hlo -o c.hlo").status == 0);
}

TEST_CASE("fix finds the modules that check finds") {
  const Workspace here;
  here.Write("dump/module_0001.jit_f.before_optimizations.txt", kDeadOpModule);
  here.Write("dump/notes.txt", "words");
  CHECK(here.Run("hlocheck fix dump").status == 0);
  CHECK(here.Read("dump/module_0001.jit_f.before_optimizations.txt").Count("unused") == 0);
}

}  // namespace hlocheck::testing
