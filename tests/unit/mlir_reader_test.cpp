#include <doctest/doctest.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/formats/mlir/text/scanner.h"
#include "core/formats/read.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {
namespace {

std::unique_ptr<Module> ReadSoundMlir(const std::string& text) {
  std::unique_ptr<Module> module = ReadModule(Input::FromBytes(text));
  REQUIRE(module->findings.empty());
  return module;
}

// Empty if it cannot be decoded.
std::vector<double> MlirElements(const std::string& literal) {
  const auto module = ReadSoundMlir("%c = stablehlo.constant " + literal);
  const Attribute& value = *module->FindAttribute(module->ops[0].attributes, key::kLiteral);
  std::vector<double> reals(module->types[value.type].element_count);
  return module->details->ReadLiteral(*module, value, {}, reals) ? reals : std::vector<double>();
}

// All that plugins and `fix` can learn of the ops, with positions as the text that they hold.
std::string DescribeMlirOps(const Module& module) {
  std::string text;
  const auto add = [&](std::string_view part) { text.append(part).append("|"); };
  for (OpId id = 0; id < module.ops.size(); ++id) {
    const Op& op = module.ops[id];
    const OpSource& source = module.op_sources[id];
    for (const Span span : {source.whole, source.opcode, source.types, source.origin}) {
      add(module.Text(span));
    }
    for (uint32_t i = 0; i < op.operands.count; ++i) {
      add(std::to_string(module.Ids(op.operands)[i]));
      add(module.Text(module.operand_spans[source.first_operand + i]));
    }
    for (const ComputationId callee : module.Ids(op.callees)) add(std::to_string(callee));
    for (const Entry& entry : module.Entries(op.attributes)) {
      add(module.KeyName(entry.key));
      add(module.Text(entry.span));
      add(entry.span.begin >= source.whole.begin ? "in place" : "elsewhere");
    }
    for (uint32_t i = 0; i < op.results.count; ++i) {
      add(TypeText(module, module.values[op.results.first + i].type));
      add(module.details->Label(module, op.results.first + i));
    }
    text += '\n';
  }
  return text;
}

TEST_CASE("MLIR literals decode in each of their spellings") {
  using Reals = std::vector<double>;
  CHECK(MlirElements("dense<[[1, -2], [255, 0x10]]> : tensor<2x2xi8>") == Reals{1, -2, -1, 16});
  CHECK(MlirElements("dense<255> : tensor<2xui8>") == Reals{255, 255});
  CHECK(MlirElements("dense<[-2.5e-1, 0x3F800000]> : tensor<2xf32>") == Reals{-0.25, 1});
  CHECK(MlirElements("dense<0xFF80> : tensor<bf16>") == Reals{-HUGE_VAL});
  CHECK(MlirElements("dense<[true, false]> : tensor<2xi1>") == Reals{1, 0});
  CHECK(MlirElements("dense<\"0x0000803F000000C0\"> : tensor<2xf32>") == Reals{1, -2});
  CHECK(MlirElements("dense<\"0xFEFF\"> : tensor<3xi16>") == Reals{-2, -2, -2});
  CHECK(MlirElements("dense<\"0x05\"> : tensor<3xi1>") == Reals{1, 0, 1});
  CHECK(MlirElements("dense<\"0x010001\"> : tensor<3xi1>") == Reals{1, 0, 1});
  CHECK(MlirElements("dense_resource<__elided__> : tensor<2xf32>").empty());
}

TEST_CASE("a literal reads as a number of its type, in either format") {
  using Reals = std::vector<double>;
  const auto hlo = [](const std::string& op) {
    const auto module = ReadModule(Input::FromBytes("ENTRY e {\n  ROOT c = " + op + "\n}"));
    const Attribute& value = *module->FindAttribute(module->ops[0].attributes, key::kLiteral);
    Reals reals(1);
    REQUIRE(module->details->ReadLiteral(*module, value, {}, reals));
    return reals;
  };
  CHECK(hlo("bf16[] constant(0.1)") == Reals{0.10009765625});
  CHECK(MlirElements("dense<0.1> : tensor<bf16>") == Reals{0.10009765625});
  CHECK(hlo("f16[] constant(1e-10)") == Reals{0});
  CHECK(hlo("f32[] constant(0.1)") == Reals{0.1F});
  CHECK(hlo("u64[] constant(18446744073709551615)") == Reals{0x1p64});
  CHECK(MlirElements("dense<18446744073709551615> : tensor<ui64>") == Reals{0x1p64});
  CHECK(MlirElements(R"(dense_resource<blob> : tensor<2xf32>
      {-# dialect_resources: { builtin: { blob: "0x040000000000803F00000040" } } #-})") ==
        Reals{1, 2});
}

TEST_CASE("MLIR locations give labels and the program's lines") {
  const auto module = ReadSoundMlir(R"mlir(
    func.func @main(%w: tensor<f32> loc("params['w']")) -> (tensor<f32> {jax.result_info = "loss"}) {
      %0 = stablehlo.abs %w : tensor<f32> loc(#op)
      %1 = stablehlo.negate %0 : tensor<f32> loc(#cycle)
      return %1 : tensor<f32>
    }
    #inner = loc("layer"("model.py":12:4 to :20))
    #op = loc("abs:"("jit(f)/abs"(callsite(#inner at "train"("main.py":3:1)))))
    #cycle = loc(fused[#cycle])
  )mlir");
  const SourceDetails& details = *module->details;
  CHECK(details.Label(*module, 0) == "params['w']");
  CHECK(details.Label(*module, 1) == "jit(f)/abs");
  CHECK(details.Label(*module, 2) == "loss");
  const std::vector<Frame> frames = details.Origin(*module, 0);
  REQUIRE(frames.size() == 2);
  CHECK(frames[0].file == "model.py");
  CHECK(frames[0].function == "layer");
  CHECK(frames[0].line == 12);
  CHECK(frames[1].function == "train");
  CHECK(details.Origin(*module, 1).empty());
}

TEST_CASE("an MLIR line that repeats another gives the op that parsing it would") {
  const auto program = [](const std::string& line_end) {
    std::string text = "func.func @main(%x: tensor<4xf32>, %longer: tensor<4xf32>) {\n";
    for (const std::string name : {"x", "longer"}) {
      for (std::string line : {
               "%z$ = stablehlo.constant dense<0.0> : tensor<f32>",
               "%c$ = stablehlo.compare LT, %$, %x, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> "
               "tensor<4xi1> loc(#$)",
               "%r$ = stablehlo.reduce(%$ init: %z$) applies stablehlo.add across dimensions = [0] "
               ": (tensor<4xf32>, tensor<f32>) -> tensor<f32>",
               "call @main(%$, %$) {test.a = 1} : (tensor<4xf32>, tensor<4xf32>) -> ()",
           }) {
        while (line.find('$') != std::string::npos) line.replace(line.find('$'), 1, name);
        text.append(line).append(line_end);
      }
    }
    return text + "return\n}\n#x = loc(\"first\")\n#longer = loc(\"second\")\n";
  };
  // A line that ends in a comment is never taken for a repeat.
  const auto parsed = ReadSoundMlir(program(" // parsed\n"));
  for (const char* line_end : {"\n", "\r\n"}) {
    const auto repeated = ReadSoundMlir(program(line_end));
    CHECK(repeated->attributes.size() < parsed->attributes.size());
    CHECK(DescribeMlirOps(*repeated) == DescribeMlirOps(*parsed));
  }
}

TEST_CASE("an MLIR name ends at the first byte that cannot go on with it, wherever that is") {
  using namespace stablehlo;
  for (int byte = 0; byte < 256; ++byte) {
    const auto c = static_cast<char>(byte);
    for (const size_t place : {1, 15, 16, 17, 32}) {
      for (const auto& [letter, wanted] : {std::pair('a', kInName), std::pair('7', kDigit)}) {
        const Input input = Input::FromBytes("%" + std::string(place, letter) + c + "0");
        const char* name = input.bytes().data() + 1;
        CHECK(NameEnd(name - 1) == name + (Is(c, wanted) ? place + 2 : place));
      }
    }
  }
}

}  // namespace
}  // namespace hlocheck
