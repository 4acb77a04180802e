// What StableHLO's ops ask of quantized operands and results. Each guard passes an op that has
// none.
#pragma once

#include "subject.h"

namespace shape {

// Among its first two operands and its result.
bool HasQuantizedValue(const Subject& op);

bool RequireQuantizedSum(const Subject& op);
bool RequireQuantizedDot(const Subject& op, const IntList& rhs_contracting);
// Takes the dimensions that hold the output features.
bool RequireQuantizedConvolution(const Subject& op, int64_t in_kernel, int64_t in_result);

// The result has the operand's element type. For a dynamic op the verifier overlooks a difference
// if either is quantized.
bool RequireElementKept(const Subject& op);

// These take an op whose shapes and dimension lists have passed.
bool RequireQuantizedReshape(const Subject& op);
bool RequireQuantizedTranspose(const Subject& op, const IntList& order);
bool RequireQuantizedBroadcast(const Subject& op, const IntList& targets);

}  // namespace shape
