// Field numbers of XLA's `hlo.proto` and `xla_data.proto`. Those of ops' attributes are in
// attributes.def, and those of small messages stand where they are read.
#pragma once

#include "core/formats/hlo/proto/message.h"

namespace hlocheck::proto {

namespace of_module {
enum : Field {
  kName = 1,
  kComputations = 3,
  kHostProgramShape = 4,
  kEntryId = 6,
  kSchedule = 7,
  kInputOutputAlias = 8,
  kDeviceAssignment = 15,
  kStackFrameIndex = 17,
  kBufferDonor = 18,
  kFrontendAttributes = 19,
  kPayloads = 22,
};
}  // namespace of_module

namespace of_computation {
enum : Field { kName = 1, kInstructions = 2, kId = 5, kRootId = 6, kExecutionThread = 8 };
}  // namespace of_computation

namespace of_op {
enum : Field {
  kName = 1,
  kOpcode = 2,
  kShape = 3,
  kMetadata = 7,
  kLiteral = 8,
  kParameterNumber = 9,
  kTupleIndex = 13,
  kChannelId = 26,
  kId = 35,
  kOperandIds = 36,
  kPredecessorIds = 37,
  kCalleeIds = 38,
  kSharding = 40,
  kBackendConfig = 43,
  kReplicaGroups = 49,
  kDomainEntry = 54,
  kDomainExit = 55,
  kConstrainLayout = 56,
  kParameterReplication = 61,
  kFrontendAttributes = 68,
  kDeviceList = 87,
  kOriginalValue = 88,
  kIotaDeviceList = 92,
  kMeshDeviceList = 93,
  kBackendConfigPayload = 99,
};
}  // namespace of_op

namespace of_shape {
enum : Field { kElementType = 2, kDimensions = 3, kMembers = 4, kLayout = 5, kIsDynamic = 6 };
}  // namespace of_shape

namespace of_layout {
enum : Field {
  kMinorToMajor = 1,
  kTiles = 6,
  kElementBits = 7,
  kMemorySpace = 8,
  kPrefixBytes = 15,
  kTailAlignment = 16,
  kSplits = 17,
};
}  // namespace of_layout

namespace of_literal {
enum : Field { kShape = 1, kMembers = 10 };
}  // namespace of_literal

namespace of_sharding {
enum : Field {
  kType = 1,
  kTileDims = 3,
  kDevices = 4,
  kElements = 5,
  kReplicatesLastDim = 6,
  kLastTileDims = 8,
  kIotaDims = 9,
  kIotaPermutation = 10,
  kNamed = 14,
};
}  // namespace of_sharding

namespace of_named_sharding {
enum : Field { kMesh = 2, kDimensions = 3, kReplicated = 4, kUnreduced = 5, kManual = 7 };
}  // namespace of_named_sharding

namespace of_metadata {
enum : Field { kOpType = 1, kOpName = 2, kSourceFile = 3, kSourceLine = 4, kStackFrameId = 15 };
}  // namespace of_metadata

}  // namespace hlocheck::proto
