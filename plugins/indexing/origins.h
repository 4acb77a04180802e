// Says where an integer's range comes from.
#pragma once

#include <hlocheck/sdk.h>

#include <string>

namespace hlocheck::indexing {

// "7", or "0 to 7".
std::string RangeText(int64_t low, int64_t high);

// Notes the iotas, counters and constant arrays that `node` is made of, and the steps from there.
void NoteOrigins(sdk::Finding& finding, sdk::Node node);

}  // namespace hlocheck::indexing
