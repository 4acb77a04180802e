// `sdy.sharding_rule`, which maps each dimension of an op's tensors to factors that they share.
#pragma once

#include "fault.h"

namespace hlocheck::sharding {

MaybeFault JudgeFactors(Op op, Attribute rule);

}  // namespace hlocheck::sharding
