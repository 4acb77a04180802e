// Shardings and replica groups. Each function gives up the op at a mistake.
#pragma once

#include "core/formats/hlo/proto/message.h"

namespace hlocheck::proto {

// Of an `OpSharding`.
AttributeId DecodeSharding(Builder& builder, const Message& sharding);

// In whichever of its four forms the op has them.
AttributeId DecodeReplicaGroups(Builder& builder, const Message& op);

}  // namespace hlocheck::proto
