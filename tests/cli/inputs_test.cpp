// Binary and compressed inputs, and files that are no modules.
#include <protozero/pbf_writer.hpp>
#include <random>
#include <string>
#include <vector>

#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

std::string Fixture(const Workspace& workspace, const std::string& name) {
  workspace.Run("cp \"$SOURCE\"/tests/binary/" + name + " .");
  return workspace.Read(name);
}

std::string WithReplaced(std::string bytes, std::string_view old_part, std::string_view new_part) {
  const size_t at = bytes.find(old_part);
  REQUIRE(at != std::string::npos);
  return bytes.replace(at, old_part.size(), new_part);
}

// A protocol buffer's fields. XLA itself cannot write most of the mistakes below.
struct Proto {
  Proto Int(uint32_t field, int64_t value) const {
    Proto longer = *this;
    protozero::pbf_writer(longer.bytes).add_int64(field, value);
    return longer;
  }
  Proto Text(uint32_t field, const std::string& value) const {
    Proto longer = *this;
    protozero::pbf_writer(longer.bytes).add_string(field, value);
    return longer;
  }
  Proto Child(uint32_t field, const Proto& child) const { return Text(field, child.bytes); }

  std::string bytes;
};

// As newer releases of XLA number ops.
constexpr int64_t IdIn(int64_t computation, int64_t op) { return computation << 32 | op; }

Proto F32(int64_t size) { return Proto().Int(2, 11).Int(3, size); }

Proto ProtoOp(const std::string& name, const std::string& opcode, int64_t id,
              const std::vector<int64_t>& operands = {}, const Proto& shape = F32(4)) {
  Proto op = Proto().Text(1, name).Text(2, opcode).Child(3, shape).Int(35, id);
  for (const int64_t operand : operands) op = op.Int(36, operand);
  return op;
}

Proto ProtoComputation(const std::string& name, int64_t id, const std::vector<Proto>& ops) {
  Proto computation = Proto().Text(1, name);
  for (const Proto& op : ops) computation = computation.Child(2, op);
  return computation.Int(5, id).Int(6, IdIn(id, std::ssize(ops) - 1));
}

// Its entry has the id 2, and maps `f32[4]` to `f32[4]`.
Proto ProtoModule(const std::vector<Proto>& computations) {
  Proto module = Proto().Text(1, "m");
  for (const Proto& computation : computations) module = module.Child(3, computation);
  return module.Child(4, Proto().Child(1, F32(4)).Child(2, F32(4))).Int(6, 2);
}

// `x`, then `middle`, and a root that reads both.
Proto ModuleAround(const Proto& middle) {
  return ProtoModule(
      {ProtoComputation("main", 2,
                        {ProtoOp("x", "parameter", IdIn(2, 0)), middle,
                         ProtoOp("sum", "add", IdIn(2, 2), {IdIn(2, 0), IdIn(2, 1)})})});
}

Proto Negation(int64_t operand = IdIn(2, 0)) {
  return ProtoOp("minus", "negate", IdIn(2, 1), {operand});
}

// `inner` reads `inner_operand`, and the entry's root `outer_operand`.
Proto ModuleCalling(const Proto& caller, int64_t inner_operand, int64_t outer_operand) {
  return ProtoModule(
      {ProtoComputation("body", 1,
                        {ProtoOp("p", "parameter", IdIn(1, 0)),
                         ProtoOp("inner", "add", IdIn(1, 1), {IdIn(1, 0), inner_operand})}),
       ProtoComputation("main", 2,
                        {ProtoOp("x", "parameter", IdIn(2, 0)), caller.Int(38, 1),
                         ProtoOp("outer", "add", IdIn(2, 2), {IdIn(2, 1), outer_operand})})});
}

Outcome CheckBytes(const std::string& bytes, const std::string& flags = "") {
  const Workspace workspace;
  workspace.Write("input", bytes);
  return workspace.Run("hlocheck input " + flags);
}

void CheckOneError(const std::string& bytes, const std::string& rule, std::string_view words) {
  const Outcome outcome = CheckBytes(bytes);
  CHECK(outcome.status == 1);
  CHECK(outcome.out.Has("[" + rule + "]"));
  CHECK(outcome.out.Has(words));
  CHECK(outcome.out.Has("\n1 error"));
}

TEST_CASE("a proto is read bare, in an HloProto and in a snapshot") {
  Proto proto = ModuleAround(Negation());
  for (int envelopes = 0; envelopes < 3; ++envelopes, proto = Proto().Child(1, proto)) {
    CHECK(CheckBytes(proto.bytes).out.Has("no findings in 1 file (3 ops)"));
  }
}

TEST_CASE("a finding in a proto names its computation, op and Python line") {
  const Proto frames = Proto()
                           .Text(1, "model.py")
                           .Text(2, "forward")
                           .Child(3, Proto().Int(1, 1).Int(2, 1).Int(3, 12))
                           .Child(4, Proto().Int(1, 1));
  const Proto wrong = ProtoOp("flat", "reshape", IdIn(2, 1), {IdIn(2, 0)}, F32(5));
  const std::string bytes =
      ModuleAround(wrong.Child(7, Proto().Int(15, 1))).Child(17, frames).bytes;
  const Output json = CheckBytes(bytes, "--format json").out;
  CHECK(json.Has(R"("line":null,"column":null,"op":"flat","computation":"main")"));
  CHECK(json.Has(R"("origin":[{"file":"model.py","line":12,"function":"forward"}])"));
  const Output text = CheckBytes(bytes).out;
  CHECK(text.Has("error: `flat` in `main`: "));
  CHECK(text.Has("note: `x` in `main`: "));
  CHECK(text.Has("model.py:12"));
}

TEST_CASE("an operand id that points into another computation is traced as a leak") {
  const Proto fusion = ProtoOp("fused", "fusion", IdIn(2, 1), {IdIn(2, 0)}).Text(11, "kLoop");
  const Proto composite =
      ProtoOp("named", "call", IdIn(2, 1), {IdIn(2, 0)})
          .Int(89, 1)
          .Child(68, Proto().Child(1, Proto().Text(1, "composite.name").Text(2, "demo.twice")));
  for (const Proto& caller : {fusion, composite}) {
    CHECK(CheckBytes(ModuleCalling(caller, IdIn(1, 0), IdIn(2, 0)).bytes).out.Has("no findings"));
  }
  CheckOneError(ModuleCalling(fusion, IdIn(2, 0), IdIn(2, 0)).bytes, "fusion.captured-value",
                "`x`");
  CheckOneError(ModuleCalling(fusion, IdIn(1, 0), IdIn(1, 1)).bytes, "fusion.escaping-value",
                "`inner`");
  CheckOneError(ModuleCalling(composite, IdIn(2, 0), IdIn(2, 0)).bytes, "composite.captured-value",
                "demo.twice");
  CheckOneError(ModuleCalling(composite, IdIn(1, 0), IdIn(1, 1)).bytes, "composite.escaping-value",
                "demo.twice");
}

TEST_CASE("each mistake that only a proto can hold is one error") {
  const auto check = [](const Proto& middle, const std::string& rule, std::string_view words) {
    CheckOneError(ModuleAround(middle).bytes, rule, words);
  };
  check(Negation(77), "syntax.undefined-value", "no op has the id 77");
  check(Negation(IdIn(2, 2)), "syntax.undefined-value", "`sum` is used before it is defined");
  check(Negation().Int(36, IdIn(2, 0)), "syntax.operand-count", "takes 1 operand, but has 2");
  check(Negation().Text(1, "x"), "syntax.redefinition", "`x` is already defined");

  check(Negation().Text(2, "call"), "syntax.attribute-value",
        "must call 1 computation, but calls 0");
  check(Negation().Text(2, "call").Int(38, 9), "syntax.undefined-computation", "the id 9");

  check(Negation().Child(3, F32(-4)), "syntax.shape", "the size -4");
  check(Negation().Child(3, F32(4).Child(5, Proto().Int(1, 1))), "syntax.layout", "`{1}`");
  check(ProtoOp("c", "constant", IdIn(2, 1)).Child(8, Proto().Child(1, F32(4)).Text(8, "four")),
        "syntax.literal", "has 1 element, but `f32[4]` has 4");
  check(ProtoOp("t", "after-all", IdIn(2, 1)), "syntax.shape", "produces `token[]`");
  Proto deep = F32(4);
  for (int depth = 0; depth < 100; ++depth) deep = Proto().Int(2, 13).Child(4, deep);
  check(Negation().Child(3, deep), "limit.tuple-depth", "64");
  CheckOneError(ModuleAround(Negation()).Int(6, 9).bytes, "syntax.undefined-computation",
                "the entry");
}

TEST_CASE("a proto's schedule has each op once, after its operands") {
  const auto scheduled = [](const std::vector<int64_t>& order) {
    Proto sequence;
    for (const int64_t op : order) sequence = sequence.Int(1, IdIn(2, op));
    return ModuleAround(Negation())
        .Child(7, Proto().Child(1, Proto().Int(1, 2).Child(2, sequence)))
        .bytes;
  };
  CHECK(CheckBytes(scheduled({0, 1, 2})).out.Has("no findings"));
  CheckOneError(scheduled({0, 2, 1}), "syntax.schedule", "`minus` is scheduled after");
  CheckOneError(scheduled({0, 2}), "syntax.schedule", "leaves out `minus`");
  CheckOneError(scheduled({0, 1, 1, 2}), "syntax.schedule", "has `minus` twice");
  CheckOneError(scheduled({0, 1, 2, 3}), "syntax.schedule", "none of its ops");
}

TEST_CASE("a fault planted in bytecode is found, with its Python lines") {
  const Workspace workspace;
  for (const std::string name :
       {"model.plain.mlirbc", "model.1.0.0.mlirbc", "model.1.17.0.mlirbc"}) {
    CAPTURE(name);
    const std::string bytes = Fixture(workspace, name);
    CHECK(CheckBytes(bytes).status == 0);
    // The list of dimensions [42] becomes [43].
    const std::string wrong = WithReplaced(bytes, "\x03\xa9", "\x03\xad");
    const Outcome outcome = CheckBytes(wrong);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.Has("tensor<43xf32>"));
    CHECK(outcome.out.Has("`%arg0` is `tensor<6x7xf32>`"));
    CHECK(outcome.out.Has("from layers.py:30, called from model.py:12"));
    CHECK(CheckBytes(wrong, "--format json")
              .out.Has(R"("line":null,"column":null,"op":"0","computation":"main")"));
  }
}

TEST_CASE("a name that a proto has and hlocheck lacks is a warning, and its op is counted") {
  for (const Proto& op : {Negation().Text(2, "softplus"), Negation().Text(2, "fft").Int(31, 9),
                          Negation().Child(3, Proto().Int(2, 99).Int(3, 4))}) {
    const Outcome outcome = CheckBytes(ModuleAround(op).bytes);
    CHECK(outcome.status == 0);
    CHECK(outcome.out.Count("[syntax.newer-name]") == 1);
    CHECK(outcome.out.Has(" not checked ("));
  }
}

TEST_CASE("each module of an XProf trace is checked, and named") {
  const auto event = [](const Proto& module) {
    return Proto().Int(1, 7).Child(2, Proto().Child(5, Proto().Child(6, Proto().Child(1, module))));
  };
  const Proto host = Proto().Text(2, "/host:CPU");
  const Proto metadata =
      Proto()
          .Text(2, "/host:metadata")
          .Child(4, event(ModuleAround(Negation())))
          .Child(4, event(ModuleAround(Negation().Text(2, "reverse").Int(14, 3))));
  const std::string trace = Proto().Child(1, host).Child(1, metadata).bytes;
  CheckOneError(trace, "shape.dimension-list", "in the module `m`");
  CHECK(CheckBytes(trace).out.Has("(6 ops)"));
  CheckOneError(trace.substr(0, trace.size() - 9), "syntax.damaged", "XProf");
  CheckOneError(Proto().Child(1, host).bytes, "syntax.not-a-module", "holds no module");
}

TEST_CASE("a serialized jax.export is opened, with its derivative") {
  const Workspace workspace;
  const std::string exported = Fixture(workspace, "exported.bin");
  const Outcome outcome = CheckBytes(exported, "--format json");
  CHECK(outcome.status == 0);
  CHECK(outcome.out.Count(R"("target":)") == 2);
  CheckOneError(exported.substr(0, exported.size() / 2), "syntax.damaged", "`jax.export`");
}

TEST_CASE("an artifact's version is reported, and a newer one is read as far as it is known") {
  const Workspace workspace;
  const std::string artifact = Fixture(workspace, "model.1.17.0.mlirbc");
  CHECK(CheckBytes(artifact).out.Has("StableHLO 1.17.0"));
  CHECK(CheckBytes(artifact, "--format json").out.Has(R"("artifact_version":"1.17.0")"));
  CHECK(CheckBytes(WithReplaced(artifact, "v1.17.0", "v1.20.9")).status == 0);
  const std::string newer = WithReplaced(artifact, "v1.17.0", "v1.100.0");
  CHECK(CheckBytes(newer).out.Has("notes in 1 file (23 ops)\n"));
  const Outcome revised = CheckBytes(WithReplaced(newer, "add_v1", "add_v2"));
  CHECK(revised.status == 0);
  CHECK(revised.out.Count("unknown op `vhlo.add_v2` [syntax.newer-name]") == 1);
  CHECK(revised.out.Has("not checked"));
  CheckOneError(WithReplaced(artifact, "R\x0d", "R\x0f"), "syntax.newer-version",
                "format version 7");
}

TEST_CASE("no changed byte in a binary file stops the run") {
  constexpr int kCopies = 150;
  const Workspace workspace;
  std::mt19937 random(7);
  for (const std::string name : {"attributes.pb", "model.1.17.0.mlirbc", "sharded.plain.mlirbc"}) {
    const std::string bytes = Fixture(workspace, name);
    for (int copy = 0; copy < kCopies; ++copy) {
      std::string changed = bytes;
      changed[random() % bytes.size()] ^= static_cast<char>(1U << random() % 8);
      workspace.Write("changed/" + std::to_string(copy) + name, changed);
    }
  }
  const Outcome outcome = workspace.Run("hlocheck --format json changed/*");
  CHECK(outcome.status == 1);
  CHECK(outcome.out.Count(R"("failure":null)") == 3 * kCopies);
}

TEST_CASE("gzip may be around any input") {
  const Workspace workspace;
  workspace.Write("wrong.hlo", kWrongShapeModule);
  CHECK(workspace.Run("gzip -c wrong.hlo | hlocheck -").out.Has("<stdin>:4:"));
  CHECK(workspace.Run("(head -n 2 wrong.hlo | gzip; tail -n +3 wrong.hlo | gzip) | hlocheck -")
            .out.Has("<stdin>:4:"));
  for (const std::string name : {"attributes.pb", "model.1.0.0.mlirbc"}) {
    Fixture(workspace, name);
    CHECK(workspace.Run("gzip -c " + name + " | hlocheck -").out ==
          workspace.Run("hlocheck - <" + name).out);
  }
}

TEST_CASE("every truncation of a gzip file is said to be one") {
  const Workspace workspace;
  workspace.Write("clean.hlo", kCleanModule);
  const std::string bytes = workspace.Run("gzip -c clean.hlo").out;
  for (size_t size = 2; size < bytes.size(); ++size) {
    workspace.Write("cut/" + std::to_string(size), bytes.substr(0, size));
  }
  CHECK(workspace.Run("hlocheck --format json cut/*").out.Count("the gzip file is cut short") ==
        bytes.size() - 2);
  std::string changed = bytes;
  changed[bytes.size() - 6] ^= 1;
  CheckOneError(changed, "syntax.damaged", "incorrect data check");
  CheckOneError(bytes + "more", "syntax.damaged", "other bytes after");
}

TEST_CASE("a decompression bomb meets a limit") {
  const Workspace workspace;
  const std::string member = workspace.Run("head -c 4194304 /dev/zero | gzip").out;
  std::string bomb;
  for (int i = 0; i < 300; ++i) bomb += member;
  CheckOneError(bomb, "limit.input-size", "the limit of 256 MiB");
}

TEST_CASE("fix refuses a binary or compressed file, and leaves it as it is") {
  const Workspace workspace;
  workspace.Write("dead.hlo", kDeadOpModule);
  workspace.Run("gzip dead.hlo");
  const std::pair<std::string, std::string> refused[] = {
      {"attributes.pb", "binary"}, {"model.1.0.0.mlirbc", "binary"}, {"dead.hlo.gz", "compressed"}};
  for (const auto& [name, why] : refused) {
    const std::string before = Fixture(workspace, name);
    const Outcome outcome = workspace.Run("hlocheck fix " + name);
    CHECK(outcome.status == 2);
    CHECK(outcome.err.Has(why));
    CHECK(workspace.Read(name) == before);
  }
}

TEST_CASE("a file that is no module is called what it is") {
  using namespace std::string_literals;
  const std::pair<std::string, std::string_view> files[] = {
      {"", "is empty"},
      {"\xff\xfeH\0l\0o\0"s, "UTF-16"},
      {"H\0l\0o\0"s, "UTF-16"},
      {"PK\x03\x04\0"s, "a zip archive"},
      {"; ModuleID = 'kernel'\n", "LLVM IR"},
      {"BufferAssignment:\nallocation 0: size 512\n", "a buffer assignment"},
      {"Dear reader,\n", "is text, but"},
      {Proto().Child(1, Proto().Int(1, 3740).Int(2, 0)).bytes, "is binary, but"},
      {"\x1c\0\0\0\0\0ML\xefR"s, "save the bytecode alone"},
  };
  for (const auto& [bytes, words] : files) CheckOneError(bytes, "syntax.not-a-module", words);
}

}  // namespace
TEST_CASE("what a folder holds and cannot be opened is named, and fails if it is a module") {
  const Workspace here;
  here.Write("good.hlo", kCleanModule);
  const auto run_with = [&](const std::string& making) {
    return here.Run("rm -rf d; mkdir d; cp good.hlo d; " + making + "; hlocheck d 2>&1");
  };
  for (const auto& [making, name, status] : {
           std::tuple{"ln -s gone d/a.hlo", "d/a.hlo", 2},
           {"ln -s gone d/notes", "d/notes", 0},
           {"mkdir -p e; ln -s ../e d/linked", "d/linked", 0},
           {"printf '\\050\\265\\057\\375' >d/a.hlo.zst", "d/a.hlo.zst", 1},
           {"echo 7z >d/a.hlo.7z", "d/a.hlo.7z", 0},
           {"printf 'func.func @f() {\\n %%0 = arith.constant 1 : i32\\n' >d/cut.mlir",
            "d/cut.mlir", 1},
           {"iconv -t UTF-16 good.hlo >d/a.txt", "d/a.txt", 1},
       }) {
    const Outcome run = run_with(making);
    CHECK(run.out.Has(name));
    CHECK(run.status == status);
  }
}

TEST_CASE("pasted text gets one finding, which names the cause") {
  const Workspace here;
  here.Write("good.hlo", kCleanModule);
  here.Write("good.mlir", "module @m {\n  func.func @main() {\n    return\n  }\n}\n");
  for (const auto& [change, cause] : {
           std::pair{"awk '{printf \"%s\\\\n\", $0}'", "`\\n` in place of its line ends"},
           {"sed 's/  /\\xc2\\xa0 /'", "no-break space"},
           {"sed 's/^/I0102 15:04:05.123 7 dump.cc:9] /'", "log"},
           {"sed '1s/.*/starting\\n[rank0]: &/'", "log"},
           {"sed '1i```\n$a```'", "Markdown fence"},
       }) {
    for (const std::string file : {"good.hlo", "good.mlir"}) {
      CAPTURE(file);
      const Outcome run = here.Run(change + (" " + file) + " | hlocheck --format concise -");
      CHECK(run.out.Count("error:") == 1);
      CHECK(run.out.Has(cause));
      CHECK(run.out.Has("[syntax.pasted-text]"));
    }
  }
}

TEST_CASE("a mistyped command is named as one") {
  const Workspace here;
  here.Write("a.hlo", kCleanModule);
  const Outcome run = here.Run("hlocheck chekc a.hlo");
  CHECK(run.status == 2);
  CHECK(run.err.Has("did you mean `check`?"));
  CHECK(here.Run("hlocheck run a.hlo").err.Has("`python -m hlocheck run`"));
}

}  // namespace hlocheck::testing
