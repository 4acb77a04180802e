#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

// What hlocheck says about a profile that it must refuse.
Output Refusal(std::string_view profile) {
  const Workspace here;
  here.Write("clean.hlo", kCleanModule);
  here.Write("hlocheck.toml", profile);
  const Outcome run = here.Run("hlocheck clean.hlo");
  CHECK(run.status == 2);
  CHECK(run.out.empty());
  return run.err;
}

}  // namespace

TEST_CASE("the nearest hlocheck.toml above each input applies") {
  const Workspace here;
  here.Write("hlocheck.toml", "ignore = ['shape']");
  here.Write("lax/deep/wrong.hlo", kWrongShapeModule);
  here.Write("picky/hlocheck.toml", "");
  here.Write("picky/wrong.hlo", kWrongShapeModule);
  const Output out = here.Run("hlocheck .").out;
  CHECK(out.Has("picky/wrong.hlo:4"));
  CHECK_FALSE(out.Has("lax/"));
  CHECK(here.Run("hlocheck --isolated lax").status == 1);
  CHECK(here.Run("hlocheck --config hlocheck.toml picky").status == 0);
}

TEST_CASE("a profile wins over what it extends, and flags win over both") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  here.Write("team/base.toml", "fail-on = 'warning'\nignore = ['shape.result']");
  here.Write("hlocheck.toml", "extends = 'team/base.toml'\n[severity]\n'shape.result' = 'warning'");
  const Outcome run = here.Run("hlocheck wrong.hlo");
  CHECK(run.status == 1);
  CHECK(run.out.Has("wrong.hlo:4:16: warning:"));
  CHECK(here.Run("hlocheck --set fail-on=error wrong.hlo").status == 0);
  CHECK(here.Run("hlocheck --set severity.shape.result=error wrong.hlo").out.Has(": error:"));
  CHECK(here.Run("hlocheck --ignore fusion,shape wrong.hlo").out.Has("no findings"));
}

TEST_CASE("an override applies to the files that it matches") {
  const Workspace here;
  here.Write("hlocheck.toml",
             "[[override]]\nfiles = ['old/**/*.hlo', '*.draft.hlo']\nignore = ['shape']");
  for (const char* name : {"old/a.hlo", "old/x/y/b.hlo", "new/c.draft.hlo", "new/old/d.hlo"}) {
    here.Write(name, kWrongShapeModule);
  }
  const Output out = here.Run("cd new && hlocheck ..").out;
  CHECK(out.Has("new/old/d.hlo:4"));
  CHECK(out.Has("1 error in 4 files"));
}

TEST_CASE("--select keeps the reader's findings") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  here.Write("garbled.hlo", "ENTRY main { x = f32[4 }");
  CHECK(here.Run("hlocheck --select fusion wrong.hlo").status == 0);
  CHECK(here.Run("hlocheck --select shape.result wrong.hlo").status == 1);
  CHECK(here.Run("hlocheck --select fusion garbled.hlo").status == 1);
}

TEST_CASE("a mistake in a profile is named, with its line") {
  CHECK(Refusal("\nfail_on = 'note'")
            .Has("hlocheck.toml:2: unknown key `fail_on`; did you mean `fail-on`?"));
  CHECK(Refusal("[target]\nmixed-precision = 'yes'")
            .Has(":2: `target.mixed-precision` must be true or false"));
  CHECK(Refusal("ignore = [\n'shape.reslt']")
            .Has(":2: there is no rule or plugin `shape.reslt`; did you mean `shape.result`?"));
  CHECK(Refusal("ignore = 'shape'").Has("`ignore` must be a list of strings"));
  CHECK(Refusal("[severity]\nshape = 'fatal'").Has("`severity.shape` cannot be `fatal`"));
  CHECK(Refusal("[plugins.shape]\nenable = false")
            .Has(":2: unknown key `plugins.shape.enable`; did you mean `enabled`?"));
  CHECK(
      Refusal("[plugins.fusoin]").Has(":1: there is no plugin `fusoin` (did you mean `fusion`?)"));
  CHECK(Refusal("[plugins.'../evil']").Has("never by path"));
  CHECK(Refusal("extends = 'strikt'").Has("did you mean `strict`?"));
  CHECK(Refusal("extends = 'absent.toml'").Has("there is no profile file"));
  CHECK(Refusal("extends = 'hlocheck.toml'").Has("ends up extending itself"));
  CHECK(Refusal("fail-on = ").Has(":1: not valid TOML"));
  CHECK(Refusal("[[override]]\nignore = []").Has("an override needs `files`"));
  CHECK(Refusal("[[override]]\nfiles = ['none']\nignor = []").Has(":3: unknown key `ignor`"));
}

TEST_CASE("a profile that would silently check less than it says is refused") {
  CHECK(Refusal("select = []").Has("an empty `select` would check nothing"));
  CHECK(Refusal("[severity]\n'policy.op' = 'error'")
            .Has(":2: `policy.op` has a severity, but its plugin is not on"));
  CHECK(Refusal("plugins.fusoin.enabled = false").Has("did you mean `fusion`?"));
}

TEST_CASE("in a profile, a letter outside ASCII is no white space") {
  for (const std::string letter : {"é", "Ж", "あ", "\uFEBF"}) {
    CHECK(Refusal(letter + " = 1").Has(":1: not valid TOML"));
    CHECK(Refusal("fail-on = \"\"\"\\\n  " + letter + "\"\"\"").Has(letter));
  }
}

TEST_CASE("a key of very many parts is refused") {
  std::string key = "a";
  for (int i = 0; i < 100000; ++i) key += ".a";
  CHECK(Refusal("\n" + key + " = 1").Has(":2: a line can have at most 512 dots"));
}

TEST_CASE("a profile is a regular file, unless --config names it") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  for (const std::string layout :
       {"mkfifo base.toml; echo 'extends = \"base.toml\"' >hlocheck.toml",
        "mkdir base.toml; echo 'extends = \"base.toml\"' >hlocheck.toml", "mkfifo hlocheck.toml",
        "ln -s gone.toml hlocheck.toml"}) {
    CAPTURE(layout);
    const Outcome run = here.Run("rm -rf *.toml; " + layout + "; timeout 60 hlocheck wrong.hlo");
    CHECK(run.status == 2);
    CHECK(run.err.Has("there is no profile file"));
  }
  CHECK(here.Run("echo 'ignore = [\"shape\"]' | hlocheck --config /dev/stdin wrong.hlo").status ==
        0);
}

TEST_CASE("a pattern that ends in a slash matches all that is in the folder") {
  const Workspace here;
  here.Write("hlocheck.toml", "[[override]]\nfiles = ['old/']\nignore = ['shape']");
  here.Write("old/deep/a.hlo", kWrongShapeModule);
  here.Write("older/a.hlo", kWrongShapeModule);
  CHECK(here.Run("hlocheck old").status == 0);
  CHECK(here.Run("hlocheck older").status == 1);
}

TEST_CASE("ignoring all syntax rules does not pass a file that is no module") {
  const Workspace here;
  here.Write("prose.hlo", "Dear reader,");
  CHECK(here.Run("hlocheck --ignore syntax prose.hlo").status == 1);
  CHECK(here.Run("hlocheck --ignore syntax.not-a-module prose.hlo").status == 0);
}

TEST_CASE("a plugin that is not installed can be turned off") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  here.Write("hlocheck.toml", "[plugins.house]\nlimit = 1\n[severity]\n'house.rule' = 'error'");
  CHECK(here.Run("hlocheck wrong.hlo").status == 2);
  CHECK(here.Run("hlocheck --set plugins.house.enabled=false wrong.hlo").status == 1);
}

TEST_CASE("a slip on the command line is not passed over") {
  const Workspace here;
  here.Write("dead.hlo", kDeadOpModule);
  here.Write("fix/clean.hlo", kCleanModule);
  CHECK(here.Run("hlocheck *").err.Has("the command `fix` must come before the paths"));
  CHECK(here.Read("dead.hlo") == kDeadOpModule);
  CHECK(here.Run("hlocheck check *").out.Has("in 2 files"));
  CHECK(here.Run("hlocheck --config '' dead.hlo").err.Has("--config is given an empty value"));
  for (const std::string command :
       {"rules shape", "plugin list", "plugin new a", "--include-dir"}) {
    CHECK(here.Run("hlocheck " + command + " dead.hlo").err.Has("`dead.hlo` is one word too many"));
  }
}

TEST_CASE("a profile with a byte-order mark and CRLF reads the same") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  here.Write("hlocheck.toml",
             "\xef\xbb\xbf# Gr\xc3\xb6\xc3\x9f"
             "e\r\nignore = ['shape']\r\n");
  CHECK(here.Run("hlocheck wrong.hlo").status == 0);
}

TEST_CASE("a plugin that is turned off is not loaded") {
  const Workspace here;
  here.Write("clean.hlo", kCleanModule);
  // These build on `structure` and `shape`, which would then be loaded for them.
  here.Write("verifier.toml",
             "[plugins]\nnumerics.enabled = false\nindexing.enabled = false\n"
             "random.enabled = false\ncollectives.enabled = false");
  for (const std::string name : {"structure", "shape", "fusion", "composite", "dead-ops"}) {
    CAPTURE(name);
    const std::string file = "/" + name + ".so";
    here.Write(name + file, "loading this would fail");
    const std::string command = "hlocheck clean.hlo --config verifier.toml --plugin-dir " + name;
    const Outcome loaded = here.Run(command);
    CHECK(loaded.status == 2);
    CHECK(loaded.err.Has("cannot load plugin `" + name + "` as a shared object"));
    const std::string turn_off = " --set plugins." + name + ".enabled=false";
    CHECK(here.Run(command + turn_off).status == 0);
  }
}

TEST_CASE("config prints each setting with its origin, as a profile that means the same") {
  const Workspace here;
  here.Write("hlocheck.toml", "\nfail-on = 'note'\nignore = ['dead-ops']");
  const Output out = here.Run("hlocheck config --set target.mixed-precision=true | tr -s ' '").out;
  CHECK(out.Has("fail-on = \"note\" # " + here.path() + "/hlocheck.toml:2\n"));
  CHECK(out.Has("target.mixed-precision = true # --set target.mixed-precision=true\n"));
  CHECK(out.Has("severity.\"dead-ops\" = \"off\" #"));
  here.Write("printed.toml", out);
  const std::string without_origins = " | sed 's/ *#.*//'";
  CHECK(here.Run("hlocheck config --config printed.toml" + without_origins).out ==
        here.Run("cat printed.toml" + without_origins).out);
}

TEST_CASE("every profile in configs is valid") {
  const Workspace here;
  const Outcome run =
      here.Run("for p in $SOURCE/configs/*.toml; do hlocheck config --config $p || exit; done");
  CHECK(run.err == "");
  CHECK(run.status == 0);
}

TEST_CASE("a mistyped type in a contract is trouble, also where the composite does not occur") {
  const Workspace here;
  here.Write("m.hlo", kCleanModule);
  for (const std::string key : {"operand-types", "result-types"}) {
    here.Write("hlocheck.toml",
               "[plugins.composite.contracts.'acme.gelu']\n" + key + " = ['*', 'f32|bf61']\n");
    const Outcome run = here.Run("hlocheck m.hlo");
    CHECK(run.status == 2);
    CHECK(run.err.Has("`bf61` in the contract of `acme.gelu` is no element type"));
  }
}

TEST_CASE("the summary names each profile file that applied") {
  const Workspace here;
  here.Write("hlocheck.toml", "ignore = [\"shape\"]");
  here.Write("a/b/m.hlo", kWrongShapeModule);
  CHECK(here.Run("cd a/b; hlocheck m.hlo").out.Has("hlocheck.toml"));
  CHECK(here.Run("hlocheck a --format json | jq -j '.files[].profiles[]'").out == "hlocheck.toml");
}

TEST_CASE("an override's patterns mean what they do in .gitignore or a shell") {
  const Workspace here;
  for (const char* name : {"models/a.hlo", "models/deep/b.hlo", "old/models/c.hlo", "d.txt"}) {
    here.Write(name, kWrongShapeModule);
  }
  const auto left = [&](const std::string& patterns) {
    here.Write("hlocheck.toml", "[[override]]\nfiles = [" + patterns + "]\nignore = [\"shape\"]");
    return here
        .Run("hlocheck . --format json | jq -j '.files[] | select(.findings != []) | .path[-5:-4]'")
        .out;
  };
  CHECK(left(R"("models")") == "d");
  CHECK(left(R"("models/")") == "d");
  CHECK(left(R"("/models/*/")") == "dac");
  CHECK(left(R"("/models")") == "dc");
  CHECK(left(R"("/models/*.hlo")") == "dbc");
  CHECK(left(R"("./models/**")") == "dc");
  CHECK(left(R"("*.{hlo,mlir}")") == "d");
  CHECK(left(R"("*.hlo", "!b.hlo")") == "db");
}

}  // namespace hlocheck::testing
