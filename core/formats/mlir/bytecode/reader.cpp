#include "core/formats/mlir/bytecode/reader.h"

#include <algorithm>

#include "core/formats/mlir/bytecode/locations.h"
#include "core/formats/mlir/bytecode/names.h"
#include "core/formats/mlir/bytecode/op_reader.h"
#include "core/formats/scanning/reserve.h"

namespace hlocheck::bytecode {
namespace {

void Reserve(const Container& file, Module& module, stablehlo::MlirDetails& details) {
  constexpr size_t kBytesPerOp = 10;  // A little less than usual.
  constexpr size_t kMostOps = size_t{1} << 22U;
  const size_t ops = std::min(file.ops.size() / kBytesPerOp, kMostOps);
  ReserveForOps(module, ops, ops / 16);
  details.op_locations.reserve(ops);
}

}  // namespace

void ReadBytecode(Builder& builder) {
  Module& module = builder.module();
  module.is_text = false;
  stablehlo::Assembler assembler(builder);
  const Container file(module);
  Reserve(file, module, assembler.details());
  DecodeLocations(file, assembler.details());
  Tables tables(file, builder, assembler);
  OpReader(tables).ReadAll();
  assembler.Finish();
  NameValues(builder);

  // Spans only order the findings, but ops' names and attributes have none in the file.
  module.header = {0, kMagic.size()};
  for (Finding& finding : module.findings) {
    finding.span = finding.op != kNone ? module.op_sources[finding.op].whole
                   : finding.computation != kNone
                       ? module.computation_sources[finding.computation].whole
                       : module.header;
  }
}

}  // namespace hlocheck::bytecode
