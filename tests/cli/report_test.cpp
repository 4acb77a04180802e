#include <algorithm>

#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr const char* kEveryFormat[] = {"text", "concise", "github", "json", "sarif", "junit"};

// `notes` dead ops, and after them `errors` wrong shapes.
std::string ModuleWithFindings(int notes, int errors) {
  std::string text = "ENTRY main {\n  x = f32[4] parameter(0)\n";
  for (int i = 0; i < notes; ++i) text += "  dead." + std::to_string(i) + " = f32[4] abs(x)\n";
  std::string wrong;
  for (int i = 0; i < errors; ++i) {
    text += "  wrong." + std::to_string(i) + " = f32[5] abs(x)\n";
    wrong += ", wrong." + std::to_string(i);
  }
  return text + "  ROOT all = f32[] custom-call(x" + wrong + "), custom_call_target=\"sink\"\n}\n";
}

}  // namespace

TEST_CASE("the concise report has a line for each finding") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  const Output out = here.Run("hlocheck -q --format concise wrong.hlo").out;
  CHECK(out.starts_with("wrong.hlo:4:16: error: negate "));
  CHECK(out.ends_with(" [shape.result]\n"));
  CHECK(out.Count("\n") == 1);
}

TEST_CASE("the github report annotates findings and failures") {
  const Workspace here;
  here.Write("50%,a:b.hlo", kWrongShapeModule);
  here.Write("dead.hlo", kDeadOpModule);
  const Output out = here.Run("hlocheck -v --format github . absent.hlo").out;
  CHECK(out.Has("::error title=shape.result,file=50%25%2Ca%3Ab.hlo,line=4,col=16,endColumn=22::"));
  CHECK(out.Has("%0A./50%25,a:b.hlo:3:3: note: "));
  CHECK(out.Has("\n::notice title=dead-ops."));
  CHECK(out.Has("\n::error title=hlocheck::cannot read `absent.hlo`"));
}

TEST_CASE("the SARIF report has results, their rules, and failures") {
  const Workspace here;
  here.Write(
      "a b.hlo",
      "ENTRY main {\n  x = f32[4] parameter(0)\n  /*\u00e9\u20ac*/ ROOT y = f32[5] abs(x)\n}\n");
  CHECK(here.Run("hlocheck --format sarif -o out.sarif 'a b.hlo' absent.hlo").status == 2);
  const auto query = [&](const std::string& filter) {
    return here.Run("jq -jc '.runs[0] | " + filter + "' out.sarif").out;
  };
  CHECK(query("[.results[] | .ruleId, .level]") == R"(["shape.result","error"])");
  CHECK(query(".results[0].locations[0].physicalLocation") ==
        R"({"artifactLocation":{"uri":"a%20b.hlo"},)"
        R"("region":{"startLine":3,"startColumn":19,"endColumn":25}})");
  CHECK(query(".tool.driver.rules[].id") == "shape.result");
  CHECK(query(".invocations[0].executionSuccessful") == "false");
  CHECK(query(".invocations[0].toolExecutionNotifications[].message.text").Has("absent.hlo"));
}

TEST_CASE("the JUnit report fails a test for each finding that fails the run") {
  const Workspace here;
  here.Write("dead.hlo", kDeadOpModule);
  here.Write("wrong.hlo", ModuleWithFindings(0, 2));
  CHECK(here.Run("hlocheck --format junit . absent.hlo >out.xml").status == 2);
  const auto count = [&](const std::string& path) {
    return here.Run("xmllint --xpath 'count(/testsuites/" + path + ")' out.xml").out;
  };
  CHECK(count("testsuite") == "3\n");
  CHECK(count(R"(testsuite[@failures="2"]/testcase/failure[@type="shape.result"])") == "2\n");
  CHECK(count(R"(testsuite[@name="./dead.hlo"]/testcase[not(*)])") == "1\n");
  CHECK(count(R"(testsuite/system-out[contains(., "dead-ops.")])") == "1\n");
  CHECK(count(R"(testsuite[@errors="1"]/testcase/error)") == "1\n");
}

TEST_CASE("odd names leave every report well formed") {
  const Workspace here;
  const std::string odd = "::error::\"'<b>&]]>%0A\x1b[2J\xff\xef\xbf\xbf\r\n::warning::\\N\\";
  const std::string quoted = R"(::error::\"'<b>&]]>%0A\033[2J\377\357\277\277\r\n::warning::\\N\\)";
  const std::string module =
      "body {\n  p = f32[4] parameter(0)\n  ROOT leak = f32[4] add(p, x), "
      "metadata={source_file=\"" +
      quoted + "\" source_line=1} // \x1b[2J\xff\n}\nENTRY main {\n  x = f32[4] parameter(0)\n" +
      "  ROOT y = f32[4] call(x), to_apply=body, is_composite=true, " +
      "frontend_attributes={composite.name=\"a." + quoted + "\"}\n}\n";
  here.Write(odd + ".hlo", module);
  here.Write("dump/module_0000." + odd + ".0000.p.after_" + odd + ".before_b.txt", module);
  here.Write("dump/module_0000." + odd + ".0001.p.after_b.before_" + odd + ".txt", module);

  // Gives the output, after checking that it is UTF-8 with no control code but line ends.
  const auto run = [&](const std::string& command, const std::string& consumer) {
    CAPTURE(command);
    const Outcome outcome =
        here.Run("hlocheck " + command + " >out; iconv -f UTF-8 -t UTF-8 out && " + consumer +
                 " out >/dev/null");
    CHECK(outcome.status == 0);
    CHECK(outcome.out.Has("::error::"));
    const std::string all = outcome.out + outcome.err;
    CHECK(std::ranges::none_of(all, [](unsigned char c) { return c < ' ' && c != '\n'; }));
    return Output('\n' + all);
  };
  const std::string inputs = " *.hlo dump \"$(ls -d *.hlo).absent\"";
  CHECK_FALSE(run("--format text" + inputs, "cat").Has("\n::"));
  CHECK_FALSE(run("--format concise" + inputs, "cat").Has("\n::"));
  CHECK_FALSE(run("blame dump", "cat").Has("\n::"));
  const Output github = run("-q --format github --select composite.captured-value" + inputs, "cat");
  CHECK(github.Count("\n::") == 3);
  CHECK(github.Count("\n::error title=") == 3);
  CHECK(github.Has(">%250A"));
  run("--format json" + inputs, "jq .");
  run("--format sarif" + inputs, "jq .");
  run("--format junit" + inputs, "xmllint");
  run("blame --format json dump", "jq .");
  run("graph *.hlo", "dot -Tsvg");
  CHECK(here.Run("hlocheck graph *.hlo -o g.svg && xmllint --xpath 'string(/)' g.svg")
            .out.Has(R"(a.::error::"'<b>&]]>%0A\x1b[2J\xff\xef\xbf\xbf\x0d\x0a::warning::\N\)"));
  CHECK(here.Run("hlocheck . --baseline b.json --update-baseline && jq . b.json && "
                 "hlocheck . --baseline b.json")
            .status == 0);
}

TEST_CASE("a file's findings are capped, the most severe first, and the rest are counted") {
  const Workspace here;
  here.Write("many.hlo", ModuleWithFindings(5, 120));
  const Output text = here.Run("hlocheck -v many.hlo").out;
  CHECK(text.Count("[shape.result]") == 100);
  CHECK(text.Has("many.hlo: note: 25 more findings left out"));
  CHECK(text.Has("120 errors, 5 notes in 1 file"));
  CHECK(here.Run("hlocheck --max-findings 0 many.hlo").out.Count("[shape.result]") == 120);
  CHECK(here.Run("hlocheck --max-findings -1 many.hlo").status == 2);
  const std::string counts = " | jq -jc '.files[0] | [(.findings | length), .omitted]'";
  CHECK(here.Run("hlocheck --format json many.hlo" + counts).out == "[125,0]");
  CHECK(here.Run("hlocheck --format json --max-findings 3 many.hlo" + counts).out == "[3,122]");
}

TEST_CASE("--statistics counts each rule's findings, and keeps out of a program's report") {
  const Workspace here;
  here.Write("a.hlo", ModuleWithFindings(1, 2));
  here.Write("b.hlo", kWrongShapeModule);
  const std::string table =
      "findings  files  severity  rule\n"
      "3         2      error     shape.result\n"
      "1         1      note      dead-ops.unused-op\n";
  CHECK(here.Run("hlocheck --statistics --max-findings 1 .").out.Has(table));
  const Outcome json = here.Run("hlocheck --statistics --format json . | jq .version");
  CHECK(json.out == "1\n");
  CHECK(json.err == table);
}

TEST_CASE("--output takes the report, and never the place of an input") {
  const Workspace here;
  here.Write("in/wrong.txt", kWrongShapeModule);
  for (const std::string format : kEveryFormat) {
    const Outcome run = here.Run("hlocheck check in --output report --format " + format);
    CHECK(run.status == 1);
    CHECK(run.out.empty());
    CHECK(here.Read("report") == here.Run("hlocheck in -o - --format " + format).out);
  }
  CHECK(here.Run("hlocheck in -o in/report.txt; hlocheck in -o in/report.txt").status == 1);
  CHECK(here.Run("hlocheck in -o ./in/wrong.txt").err.Has("would overwrite `./in/wrong.txt`"));
  CHECK(here.Read("in/wrong.txt") == kWrongShapeModule);
  CHECK(here.Run("hlocheck in -o absent/report").err.Has("cannot write `absent/report`"));
  CHECK(here.Run("hlocheck in -o /dev/full").status == 2);
}

TEST_CASE("--output spares modules and profiles that the run does not read, but not a report") {
  const Workspace here;
  here.Write("a.hlo", kCleanModule);
  here.Write("stablehlo.mlir", kWrongShapeModule);
  here.Write("hlocheck.toml", "fail-on = 'error'");
  for (const std::string slip :
       {"-o a.hlo stablehlo.mlir", ". --shard 2/2 -o a.hlo", "- -o a.hlo <a.hlo",
        "graph stablehlo.mlir -o a.hlo", "a.hlo -o hlocheck.toml",
        "a.hlo --baseline new.json --update-baseline -o ./new.json"}) {
    CHECK(here.Run("hlocheck " + slip).err.Has("would overwrite"));
  }
  CHECK(here.Read("a.hlo") == kCleanModule);
  CHECK(here.Run("for i in 1 2; do hlocheck stablehlo.mlir -o report.txt; done").status == 1);
  CHECK(here.Run("hlocheck .").out.Has("1 error in 2 files"));
}

TEST_CASE("a closed pipe ends the run quietly") {
  const Workspace here;
  // More than a pipe holds.
  here.Write("many.hlo", ModuleWithFindings(0, 1000));
  for (const std::string before : {"", "trap '' PIPE; "}) {
    const Outcome run =
        here.Run(before + "hlocheck --max-findings 0 many.hlo | head -1; exit ${PIPESTATUS[0]}");
    CHECK(run.status == 141);
    CHECK(run.err.empty());
  }
}

TEST_CASE("a command refuses the flags and formats that are not its own") {
  const Workspace here;
  here.Write("dead.hlo", kDeadOpModule);
  CHECK(here.Run("hlocheck fix dead.hlo --shard 1/2").err.Has("--shard is a flag of `check`"));
  CHECK(here.Read("dead.hlo") == kDeadOpModule);
  CHECK(here.Run("hlocheck rules --format sarif").status == 2);
}

TEST_CASE("SARIF is fit for code scanning") {
  const Workspace here;
  const auto results = [&](const std::string& arguments, const std::string& query) {
    return here
        .Run("hlocheck --format sarif " + arguments + " | jq -jc '.runs[0].results | " + query +
             "'")
        .out;
  };
  here.Write(
      "a.hlo",
      "ENTRY main {\n  x = f32[4] parameter(0)\n  ROOT r = f32[4] reverse(x), dimensions={0,0}\n}");
  CHECK(results("a.hlo", ".[0].message.text").Has("{{0,0}}"));
  CHECK(results(".//a.hlo", ".[0].locations[0].physicalLocation.artifactLocation.uri") == "a.hlo");
  const Output fingerprint = results("a.hlo", ".[0].partialFingerprints[]");
  here.Run("sed -i '1i// moved down' a.hlo");
  CHECK(fingerprint.size() > 16);
  CHECK(results("a.hlo", ".[0].partialFingerprints[]") == fingerprint);

  here.Write("cut.mlirbc", "ML\xefR");
  CHECK(results("cut.mlirbc", ".[0].locations[0].physicalLocation.region.startLine") == "1");
  here.Write("dump/module_0001.jit_f.0000.p.after_a.before_b.txt", kDeadOpModule);
  here.Write("dump/module_0001.jit_f.0001.p.after_b.before_c.txt", kDeadOpModule);
  CHECK(results("dump", "length") == "1");
  CHECK(results("-q dump", "length") == "0");
}

TEST_CASE("a dumb terminal gets no colour") {
  const Workspace here;
  here.Write("m.hlo", kWrongShapeModule);
  const auto on = [&](const std::string& terminal) {
    return here.Run("TERM=" + terminal + " NO_COLOR= script -qc 'hlocheck m.hlo' /dev/null").out;
  };
  CHECK(on("xterm").Has("\x1b["));
  CHECK(on("dumb").Count("\x1b") == 0);
}

}  // namespace hlocheck::testing
