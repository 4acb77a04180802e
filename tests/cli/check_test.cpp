#include "tests/cli/harness.h"

namespace hlocheck::testing {

TEST_CASE("the exit status tells clean, findings and trouble apart") {
  const Workspace here;
  here.Write("clean.hlo", kCleanModule);
  here.Write("wrong.hlo", kWrongShapeModule);
  here.Write("garbled.hlo", "ENTRY main { x = f32[4 }");
  CHECK(here.Run("hlocheck clean.hlo").status == 0);
  CHECK(here.Run("hlocheck check wrong.hlo").status == 1);
  CHECK(here.Run("hlocheck garbled.hlo").status == 1);
  CHECK(here.Run("hlocheck --fail-on never wrong.hlo").status == 0);
  CHECK(here.Run("hlocheck").status == 2);
  CHECK(here.Run("hlocheck --no-such-flag clean.hlo").status == 2);
  CHECK(here.Run("hlocheck clean.hlo >/dev/full").status == 2);
}

TEST_CASE("an unreadable path is trouble, and the other files are still checked") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  const Outcome run = here.Run("hlocheck absent.hlo wrong.hlo");
  CHECK(run.status == 2);
  CHECK(run.err.Has("cannot read `absent.hlo`: No such file"));
  CHECK(run.out.Has("wrong.hlo:4:16: error:"));
}

TEST_CASE("a folder with no module is trouble") {
  const Workspace here;
  here.Write("empty/notes.md", "nothing");
  const Outcome run = here.Run("hlocheck empty");
  CHECK(run.status == 2);
  CHECK(run.err.Has("no module found in `empty`"));
}

TEST_CASE("a command's name wins over a path, until --") {
  const Workspace here;
  here.Write("rules", kWrongShapeModule);
  CHECK(here.Run("hlocheck rules").status == 0);
  CHECK(here.Run("hlocheck check -- rules").status == 1);
}

TEST_CASE("a finding in HLO names the Python lines that made the op") {
  const Workspace here;
  here.Write("traced.hlo", R"hlo(HloModule m

FileNames
1 "model.py"

FunctionNames
1 "main"
2 "layer"

FileLocations
1 {file_name_id=1 function_name_id=1 line=30 end_line=30 column=4 end_column=9}
2 {file_name_id=1 function_name_id=2 line=12 end_line=12 column=4 end_column=9}

StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=2}

ENTRY main {
  x = f32[4] parameter(0)
  a = f32[5] negate(x), metadata={op_name="jit(f)/neg" stack_frame_id=2}
  ROOT b = f32[6] negate(x), metadata={source_file="old.py" source_line=7}
}
)hlo");
  const Outcome text = here.Run("hlocheck traced.hlo");
  CHECK(text.out.Has("from model.py:12, called from model.py:30"));
  CHECK(text.out.Has("from old.py:7"));
  CHECK(here.Run("hlocheck --format json traced.hlo")
            .out.Has(R"("origin":[{"file":"model.py","line":12,"function":"layer"},)"));
}

TEST_CASE("standard input is checked") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  CHECK(here.Run("cat wrong.hlo | hlocheck -").out.Has("<stdin>:4:16: error:"));
}

TEST_CASE("the text report marks the spot in its line") {
  const Workspace here;
  here.Write("wrong.hlo", kWrongShapeModule);
  const Output out = here.Run("hlocheck wrong.hlo").out;
  CHECK(
      out.Has("     4 |   ROOT minus = f32[5] negate(x)\n"
              "       |                ^^^^^^\n"));
  CHECK(out.Has("1 error in 1 file (2 ops)\n"));
  CHECK_FALSE(out.Has("\x1b"));
  CHECK(here.Run("hlocheck --color always wrong.hlo").out.Has("\x1b[1;31merror:\x1b[0m"));
}

TEST_CASE("a long line is trimmed around the spot") {
  const Workspace here;
  const std::string comment = "/*" + std::string(5000, '-') + "*/";
  here.Write("long.hlo", "ENTRY main {\n  x = f32[4] parameter(0)\n  ROOT minus = " + comment +
                             " f32[5] negate(x) " + comment + "\n}\n");
  const Output out = here.Run("hlocheck long.hlo").out;
  CHECK(out.Has("long.hlo:3:5021: error:"));
  CHECK(out.Has("--*/ f32[5] negate(x) /*--"));
  CHECK(out.size() < 1000);
}

TEST_CASE("notes are folded into a line unless they are asked for or fail the run") {
  const Workspace here;
  here.Write("dead.hlo", kDeadOpModule);
  const Outcome folded = here.Run("hlocheck dead.hlo");
  CHECK(folded.status == 0);
  CHECK(folded.out.Has("dead.hlo: note: 1 of dead-ops."));
  CHECK(here.Run("hlocheck -v dead.hlo").out.Has("dead.hlo:4:3: note:"));
  CHECK(here.Run("hlocheck -q dead.hlo").out.empty());
  const Outcome failing = here.Run("hlocheck --fail-on note dead.hlo");
  CHECK(failing.status == 1);
  CHECK(failing.out.Has("dead.hlo:4:3: note:"));
}

TEST_CASE("the JSON report has an entry for every file") {
  const Workspace here;
  here.Write("clean.hlo", kCleanModule);
  here.Write("wrong.hlo", kWrongShapeModule);
  const Output out = here.Run("hlocheck --format json clean.hlo wrong.hlo").out;
  CHECK(out.Has(R"({"version":1,"files":[{"path":"clean.hlo","format":"hlo","ops":2,)"));
  CHECK(out.Has(R"("findings":[{"rule":"shape.result","severity":"error","message":")"));
  CHECK(out.Has(R"("line":4,"column":16,"op":"minus","computation":"main")"));
}

TEST_CASE("the example's five faults get five findings") {
  const Workspace here;
  const Outcome run = here.Run("hlocheck --format json $SOURCE/docs/examples/faulty.hlo");
  CHECK(run.out.Count(R"("severity":"error")") == 5);
  for (const char* op : {"scores", "flipped", "shifted", "activated", "pooled"}) {
    CHECK(run.out.Has(R"("op":")" + std::string(op) + '"'));
  }
}

TEST_CASE("the report does not depend on --jobs") {
  const Workspace here;
  for (int i = 0; i < 300; ++i) {
    here.Write("many/" + std::to_string(i) + ".hlo", i % 3 == 0 ? kWrongShapeModule : kCleanModule);
  }
  const Output serial = here.Run("hlocheck --format json --jobs 1 many").out;
  CHECK(serial.Count("shape.result") == 100);
  CHECK(here.Run("hlocheck --format json --jobs 4 many").out == serial);
}

TEST_CASE("a path's control codes and invalid bytes are escaped") {
  const Workspace here;
  here.Write("odd/a\x1b[2J\xff.hlo", kWrongShapeModule);
  CHECK(here.Run("hlocheck odd").out.Has(R"(odd/a\x1b[2J\xff.hlo:4:16)"));
  CHECK(here.Run("hlocheck --format json odd").out.Has(R"("odd/a\u001B[2J\\xff.hlo")"));
}

TEST_CASE("rules are listed and explained") {
  const Workspace here;
  CHECK(here.Run("hlocheck rules").out.Has("\nshape.result "));
  CHECK(here.Run("hlocheck rules shape.result").out.Has("shape.result (error by default)"));
  const Outcome mistyped = here.Run("hlocheck rules shape.reslt");
  CHECK(mistyped.status == 2);
  CHECK(mistyped.err.Has("did you mean `shape.result`?"));
}

}  // namespace hlocheck::testing
