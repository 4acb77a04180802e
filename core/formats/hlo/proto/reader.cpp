#include "core/formats/hlo/proto/reader.h"

#include <memory>

#include "core/formats/hlo/proto/details.h"
#include "core/formats/hlo/proto/envelope.h"
#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/proto/ops.h"
#include "core/formats/hlo/proto/records.h"
#include "core/ir/refusal.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

void ChooseEntry(Builder& builder, const Index& index, const Message& message) {
  Module& module = builder.module();
  const int64_t id = message.Int(of_module::kEntryId);
  module.entry = index.FindComputation(id);
  if (module.entry == kNone) {
    builder.Report(ReaderRule::kUndefinedComputation, module.header,
                   Format("the entry has the id {}, which no computation has", id));
    // Whichever it is, it is not to be called unused.
    for (Computation& computation : module.computations) {
      computation.flags |= HLOCHECK_COMPUTATION_REFERENCED;
    }
    return;
  }
  module.computations[module.entry].flags |=
      HLOCHECK_COMPUTATION_ENTRY | HLOCHECK_COMPUTATION_PUBLIC;
}

void DecodeModule(Builder& builder, const Message& message) {
  // It follows the computations, so a file that was cut between two of them lacks it.
  if (!message.Has(of_module::kHostProgramShape)) {
    RefuseAsDamaged("the HLO proto is cut short, or has no `host_program_shape`");
  }
  Module& module = builder.module();
  module.name = module.header = SpanOf(module, message.Bytes(of_module::kName));
  module.details =
      std::make_unique<ProtoDetails>(module, message.Child(of_module::kStackFrameIndex));
  Index index(builder, message);
  ShapeDecoder shapes(builder);
  OpDecoder ops(builder, index, shapes, message);
  for (ComputationId id = 0; id < module.computations.size(); ++id) ops.DecodeComputation(id);
  ChooseEntry(builder, index, message);
  module.module_attributes = DecodeModuleAttributes(builder, shapes, message);
}

}  // namespace

void ReadProto(Builder& builder) {
  const std::string_view bytes = builder.module().input.bytes();
  builder.module().is_text = false;
  bool is_whole = false;
  try {
    Message message(bytes);
    is_whole = true;
    for (int left = CountEnvelopes(bytes).value_or(0); left > 0; --left) message = message.Child(1);
    DecodeModule(builder, message);
  } catch (const protozero::exception&) {
    RefuseAsDamaged(
        is_whole ? "the HLO proto is damaged: a message in it has a broken field"
                 : "the HLO proto is cut short or damaged: a field does not fit in the file");
  }
}

}  // namespace hlocheck::proto
