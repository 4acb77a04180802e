#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

// The stages of one compilation, as XLA names them when it dumps every pass.
constexpr const char* kDumpStages[] = {
    "before_optimizations",
    "0000.spmd.after_pipeline-start.before_inliner",
    "0001.spmd.after_inliner.before_partitioner",
    "0002.cleanup.after_pipeline-start.before_dce",
    "0003.spmd.after_partitioner.before_pipeline-end",
    "0004.after_spmd.after_pipeline-start.before_algsimp",
    "0005.after_spmd.after_layout-assignment.before_copy-insertion",
    "0006.copy-insertion.after_adding_copies",
    "0007.after_spmd.after_copy-insertion.before_pipeline-end",
    "sm_9.0a_gpu_after_optimizations",
};
constexpr int kDumpCount = std::size(kDumpStages);

std::string DumpPath(int stage) {
  return std::string("dump/module_0003.jit_f.1234.") + kDumpStages[stage] + ".txt";
}

// Passes renumber ops, so the name differs in each dump.
std::string DumpText(int stage, const std::string& op) {
  return "HloModule jit_f\nENTRY main {\n  x = f32[4] parameter(0)\n  ROOT y." +
         std::to_string(stage) + " = " + op + "\n}\n";
}

// The dumps from `first` to `last` have `op` as their root.
void WriteDumps(const Workspace& here, int first, int last = kDumpCount,
                const std::string& op = "f32[5] negate(x)") {
  for (int i = 0; i < kDumpCount; ++i) {
    here.Write(DumpPath(i), DumpText(i, i >= first && i <= last ? op : "f32[4] negate(x)"));
  }
}

}  // namespace

TEST_CASE("a folder's modules are found by name or content, and its other files are counted") {
  const Workspace here;
  here.Write("dump/a.hlo", kCleanModule);
  here.Write("dump/deeper/b.txt", kCleanModule);
  here.Write("dump/module_0000.f.cpu_after_optimizations-buffer-assignment.txt", "Buffers:\n");
  here.Write("dump/kernel.ll", kWrongShapeModule);
  here.Write("dump/.git/c.hlo", kWrongShapeModule);
  const Outcome run = here.Run("ln -s .. dump/deeper/loop && hlocheck dump");
  CHECK(run.status == 0);
  CHECK(run.out == "no findings in 2 files (4 ops); 2 other files skipped\n");
  CHECK(here.Run("hlocheck --format json dump | jq -c '[.files[].path, .skipped]'").out ==
        "[\"dump/a.hlo\",\"dump/deeper/b.txt\",2]\n");

  const Outcome none = here.Run("rm -r dump/a.hlo dump/deeper && hlocheck --format json dump");
  CHECK(none.status == 2);
  CHECK(none.err.Has("no module found in `dump`"));
  CHECK(none.out.empty());
  CHECK(here.Run("hlocheck dump --shard 1/2").status == 2);
}

TEST_CASE("a dump that a crash left empty is a finding") {
  const Workspace here;
  here.Write(DumpPath(2), "");
  CHECK(here.Run("hlocheck dump").out.Has("the file is empty"));
}

TEST_CASE("a finding in consecutive dumps is printed once, with its range") {
  const Workspace here;
  WriteDumps(here, 0, 3);
  here.Write(DumpPath(9), DumpText(9, "f32[5] negate(x)"));
  here.Write("dump/module_0004.jit_g.before_optimizations.txt", kWrongShapeModule);
  const Outcome run = here.Run("hlocheck dump");
  CHECK(run.status == 1);
  CHECK(run.out.starts_with(DumpPath(0)));
  CHECK(run.out.Count("[shape.result]") == 3);
  CHECK(run.out.Count("also in") == 1);
  CHECK(run.out.Has("also in the next 3 dumps, through module_0003.jit_f.1234.0002.cleanup."));
  CHECK(run.out.Has("6 errors in 11 files (22 ops); 3 repeated from the dump before\n"));
  CHECK(here.Run("hlocheck --jobs 1 dump").out == here.Run("hlocheck --jobs 5 dump").out);
  CHECK(here.Run("hlocheck --format json dump").out.Count("shape.result") == 6);
}

TEST_CASE("dumps are ordered by their numbers, also past 9999") {
  const Workspace here;
  here.Write("dump/17.module_0000.f.9999.p.after_a.before_b.txt", kCleanModule);
  here.Write("dump/17.module_0000.f.10000.p.after_b.before_c.txt", kWrongShapeModule);
  CHECK(here.Run("hlocheck blame dump").out.Has("new after pass `b`"));
}

TEST_CASE("shards share out the files, each to one") {
  const Workspace here;
  WriteDumps(here, kDumpCount);
  for (const char* name : {"dump/a.o", "dump/b.o", "dump/c.o", "dump/d.o"}) here.Write(name, "");
  const std::string list = " --format json | jq -r '.files[].path'";
  const std::string each = "for k in 1 2 3; do hlocheck dump --shard $k/3";
  CHECK(here.Run(each + list + "; done | sort").out ==
        here.Run("hlocheck dump" + list + " | sort").out);
  CHECK(here.Run(each + " --format json | jq -c '[(.files | length), .skipped]'; done").out ==
        "[4,2]\n[3,1]\n[3,1]\n");
  CHECK(here.Run("hlocheck dump --shard 99/99").status == 0);
  for (const std::string wrong : {"0/3", "4/3", "1", "1/2/3", "1/x", "1/99999999999999999999"}) {
    CHECK(here.Run("hlocheck dump --shard " + wrong).err.Has("--shard takes K/N"));
  }
}

TEST_CASE("--files-from takes lines, or names ended by zeros") {
  const Workspace here;
  here.Write("a b.hlo", kWrongShapeModule);
  here.Write("odd/line\nbreak.hlo", kWrongShapeModule);
  here.Write("list",
             "\xef\xbb\xbf"
             "a b.hlo\r\n\r\nodd\r\n");
  CHECK(here.Run("hlocheck --files-from list").out.Has("2 errors in 2 files"));
  CHECK(
      here.Run("find . -name '*.hlo' -print0 | hlocheck --files-from -").out.Has("2 errors in 2"));
  CHECK(here.Run("hlocheck --files-from absent").status == 2);
  CHECK(here.Run("hlocheck --files-from -").err.Has("no module found"));
}

TEST_CASE("a long run shows its progress, but only on a terminal") {
  const Workspace here;
  here.Write("clean.hlo", kCleanModule);
  // The pause starts when hlocheck opens the pipe.
  here.Write("slow.sh", "(sleep 0.6; cat clean.hlo) >pipe & hlocheck --jobs 1 pipe clean.hlo");
  const Outcome piped = here.Run("mkfifo pipe && bash slow.sh");
  CHECK(piped.status == 0);
  CHECK(piped.err.empty());
  const Output shown = here.Run("script -qc 'bash slow.sh' /dev/null").out;
  CHECK(shown.Has("checked 1 of 2 files\r" + std::string(21, ' ') + '\r'));
}

TEST_CASE("blame names the pass, the files to compare, and where the finding ends") {
  const Workspace here;
  WriteDumps(here, 6, 7);
  const Outcome run = here.Run("hlocheck blame dump");
  CHECK(run.status == 1);
  CHECK(run.out.Has("new after pass `layout-assignment` of pipeline `after_spmd`\n  before: " +
                    DumpPath(5) + "\n  after:  " + DumpPath(6) + '\n'));
  CHECK(run.out.Has("gone after pass `copy-insertion`"));
  CHECK(run.out.Has("1 finding traced through 10 dumps of 1 module\n"));
  CHECK(here.Run("hlocheck blame --format json dump | "
                 "jq -r '.modules[].changes[] | .pass, .before, .after, .findings[].last'")
            .out ==
        "layout-assignment\n" + DumpPath(5) + '\n' + DumpPath(6) + '\n' + DumpPath(7) + '\n');
}

TEST_CASE("blame says no more than the dumps' names tell") {
  const Workspace here;
  const auto blame = [&](int first, const std::string& before = "") {
    WriteDumps(here, first);
    return here.Run(before + "\nhlocheck blame dump").out;
  };
  CHECK(blame(0).Has("new in the compiler's input"));
  CHECK(blame(2).Has("new after pass `inliner`"));
  CHECK(
      blame(3).Has("new between pass `inliner` and the start of pipeline `cleanup`, inside pass "
                   "`partitioner`\n"));
  CHECK(blame(5).Has("new between pass `partitioner` and the start of pipeline `after_spmd`\n"));
  CHECK(blame(7).Has("new after step `after_adding_copies` of pass `copy-insertion`"));
  CHECK(blame(9).Has("new between pass `copy-insertion` and the compiler's output"));
  CHECK(
      blame(6, "rm dump/*.0004.*").Has("between pass `partitioner` and pass `layout-assignment`"));
  CHECK(blame(2, "rm dump/*.000[01].* dump/*before_opt*").Has("new no later than the start of"));
  CHECK(blame(kDumpCount) == "0 findings traced through 10 dumps of 1 module\n");
}

TEST_CASE("blame does not accuse a pass when only some passes were dumped") {
  const Workspace here;
  here.Write("dump/module_0000.f.0000.p.after_a.before_dce.txt", kCleanModule);
  here.Write("dump/module_0000.f.0001.p.after_dce.before_b.txt", kCleanModule);
  here.Write("dump/module_0000.f.0002.p.after_e.before_dce.txt", kWrongShapeModule);
  here.Write("dump/module_0000.f.0003.p.after_dce.before_g.txt", kWrongShapeModule);
  CHECK(here.Run("hlocheck blame dump").out.Has("new between pass `dce` and pass `e`\n"));
}

TEST_CASE("blame traces an opcode, a type or a target") {
  const Workspace here;
  WriteDumps(here, 6, kDumpCount, R"((f64[4], s32[]) custom-call(x), custom_call_target="my\"op")");
  for (const std::string query :
       {"--op custom-call", "--op stablehlo.custom_call", "--op y.6", "--type f64", "--type i32",
        "--type 'f64[ 4]'", "--target 'my\"op'", "--op custom-call --type f64"}) {
    CAPTURE(query);
    const Outcome run = here.Run("hlocheck blame dump " + query);
    CHECK(run.status == 0);
    CHECK(run.out.Has("new after pass `layout-assignment`"));
    CHECK(run.out.Has("1 matching op traced"));
  }
  CHECK(here.Run("hlocheck blame dump --op negate --type f64").out.Has("0 matching ops traced"));
  CHECK(here.Run("hlocheck blame dump --type f46").status == 2);
}

TEST_CASE("blame doubts an opcode that it neither knows nor finds") {
  const Workspace here;
  WriteDumps(here, kDumpCount);
  CHECK(here.Run("hlocheck blame dump --op all-gahter").err.Has("did you mean `all-gather`?"));
  for (const std::string op : {"all-gather", "stablehlo.all_gather", "y.6"}) {
    CHECK(here.Run("hlocheck blame dump --op " + op).err.empty());
  }
}

TEST_CASE("blame leaves out a damaged dump, and concludes nothing from it") {
  const Workspace here;
  WriteDumps(here, 0);
  for (const std::string damaged : {"", "HloModule jit_f\nENTRY main {\n  x = f32[4] para"}) {
    here.Write(DumpPath(2), damaged);
    for (const std::string query : {"", "--op negate"}) {
      const Outcome run = here.Run("hlocheck blame dump " + query);
      CHECK(run.status == 2);
      CHECK(run.err.Has(DumpPath(2) + ": left out, since it cannot be read whole"));
      CHECK(run.out.Count(": new ") == 1);
      CHECK(run.out.Has("still there in the last dump"));
    }
  }
}

TEST_CASE("blame wants dumps") {
  const Workspace here;
  here.Write("plain/a.hlo", kCleanModule);
  const Outcome run = here.Run("hlocheck blame plain");
  CHECK(run.status == 2);
  CHECK(run.err.Has("--xla_dump_to"));
  CHECK(here.Run("hlocheck blame absent").err.Has("cannot read `absent`"));
}

}  // namespace hlocheck::testing
