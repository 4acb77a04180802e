// StableHLO's collectives, whose shapes follow other rules than HLO's. They share the devices.
#pragma once

#include "devices.h"

namespace shape {

bool CheckTensorAllGather(const Subject& op, GroupSize group_size);
bool CheckTensorAllReduce(const Subject& op);
bool CheckTensorAllToAll(const Subject& op, GroupSize group_size);
bool CheckTensorReduceScatter(const Subject& op, GroupSize group_size);

}  // namespace shape
