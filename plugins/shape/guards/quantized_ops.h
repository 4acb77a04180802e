// What StableHLO's ops ask of quantized operands and results. Each guard passes an op that has
// none.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

// Among its first two operands and its result.
bool HasQuantizedValue(const CheckedOp& op);

bool RequireQuantizedSum(const CheckedOp& op);
bool RequireQuantizedDot(const CheckedOp& op, const IntList& rhs_contracting);
// Takes the dimensions that hold the output features.
bool RequireQuantizedConvolution(const CheckedOp& op, int64_t in_kernel, int64_t in_result);

// The result has the operand's element type. For a dynamic op the verifier overlooks a difference
// if either is quantized.
bool RequireElementKept(const CheckedOp& op);

// These take an op whose shapes and dimension lists have passed.
bool RequireQuantizedReshape(const CheckedOp& op);
bool RequireQuantizedTranspose(const CheckedOp& op, const IntList& order);
bool RequireQuantizedBroadcast(const CheckedOp& op, const IntList& targets);

}  // namespace shape
