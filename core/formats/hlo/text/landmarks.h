// Recognizes where ops and computations start, so that reading can go on after a mistake.
#pragma once

#include "core/formats/hlo/text/scanner.h"

namespace hlocheck::hlo {

// `name = ` and then something that only an op has there.
bool AtOp(Scanner in);

// `ENTRY`, or a name and then a signature or a body.
bool AtComputation(Scanner in);

// From the start of an op to the start of the next, or to the end of its computation.
// `is_inline`: that computation is written inside another op.
void SkipOp(Scanner& in, bool is_inline);

// To the next op or computation, or to the `{` before an op.
void SkipToCode(Scanner& in);

}  // namespace hlocheck::hlo
