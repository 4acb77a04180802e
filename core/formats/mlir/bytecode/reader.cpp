#include "core/formats/mlir/bytecode/reader.h"

#include "core/formats/mlir/bytecode/locations.h"
#include "core/formats/mlir/bytecode/names.h"
#include "core/formats/mlir/bytecode/op_reader.h"

namespace hlocheck::bytecode {

void ReadBytecode(Builder& builder) {
  Module& module = builder.module();
  module.is_text = false;
  stablehlo::Assembler assembler(builder);
  const Container file(module);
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
