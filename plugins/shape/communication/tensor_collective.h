// StableHLO's collectives, whose shapes follow other rules than HLO's. They share the devices.
#pragma once

#include "devices.h"

namespace shape {

bool CheckTensorAllGather(const CheckedOp& op, GroupSize group_size);
bool CheckTensorAllReduce(const CheckedOp& op);
bool CheckTensorAllToAll(const CheckedOp& op, GroupSize group_size);
bool CheckTensorReduceScatter(const CheckedOp& op, GroupSize group_size);

}  // namespace shape
