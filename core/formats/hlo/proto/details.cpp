#include "core/formats/hlo/proto/details.h"

#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/proto/literals.h"

namespace hlocheck::proto {
namespace {

Message MetadataOf(const Module& module, OpId op) {
  return Message(module.Text(module.op_sources[op].origin));
}

}  // namespace

ProtoDetails::ProtoDetails(const Module& module, const Message& stack_frame_index) {
  enum : Field { kFiles = 1, kFunctions = 2, kLocations = 3, kFrames = 4 };
  stack_frame_index.EachBytes(
      kFiles, [&](std::string_view name) { tables_.files.push_back(SpanOf(module, name)); });
  stack_frame_index.EachBytes(kFunctions, [&](std::string_view name) {
    tables_.functions.push_back(SpanOf(module, name));
  });
  stack_frame_index.Each(kLocations, [&](const Message& location) {
    tables_.locations.push_back(
        {.file = location.Int(1), .function = location.Int(2), .line = location.Int(3)});
  });
  stack_frame_index.Each(kFrames, [&](const Message& frame) {
    tables_.frames.push_back({.location = frame.Int(1), .parent = frame.Int(2)});
  });
}

std::vector<Frame> ProtoDetails::Origin(const Module& module, OpId op) const {
  const Message metadata = MetadataOf(module, op);
  std::vector<Frame> frames =
      tables_.Trace(module, *this, metadata.Int(of_metadata::kStackFrameId));
  const std::string_view file = metadata.Bytes(of_metadata::kSourceFile);
  if (!frames.empty() || file.empty()) return frames;
  return {{std::string(file), "", metadata.Int(of_metadata::kSourceLine)}};
}

std::string ProtoDetails::Label(const Module& module, ValueId value) const {
  const OpId op = module.values[value].op;
  if (op == kNone) return "";
  const Message metadata = MetadataOf(module, op);
  const std::string_view name = metadata.Bytes(of_metadata::kOpName);
  // As in text, a name that repeats the op's type names no value.
  return name == metadata.Bytes(of_metadata::kOpType) ? "" : std::string(name);
}

bool ProtoDetails::ReadLiteral(const Module& module, const Attribute& literal,
                               std::span<int64_t> ints, std::span<double> reals) const {
  try {
    return DecodeElements(module, literal, ints, reals);
  } catch (const protozero::exception&) {
    return false;
  }
}

}  // namespace hlocheck::proto
