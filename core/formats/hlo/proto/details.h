#pragma once

#include "core/formats/hlo/proto/message.h"
#include "core/formats/hlo/text/details.h"

namespace hlocheck::proto {

// An op's `origin` is the span of its `OpMetadata`, whose fields have been checked.
class ProtoDetails final : public SourceDetails {
 public:
  ProtoDetails(const Module& module, const Message& stack_frame_index);

  std::vector<Frame> Origin(const Module& module, OpId op) const override;
  std::string Label(const Module& module, ValueId value) const override;
  std::string Unescape(std::string_view text) const override { return std::string(text); }
  bool ReadLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals) const override;

 private:
  hlo::FrameTables tables_;
};

}  // namespace hlocheck::proto
