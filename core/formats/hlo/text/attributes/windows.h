// The attributes that say something of each dimension. Each is spread over several keys, whose
// entries are added without a span.
#pragma once

#include <vector>

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// `3x3`
std::vector<int64_t> ReadSizes(Parser& in);

// `{size=3x3 stride=2x2 pad=1_1x1_1}`
void ReadWindow(Parser& in, std::vector<Entry>& entries);

// `0_0x1_1_2`
void ReadPadding(Parser& in, std::vector<Entry>& entries);

// `{[0:4], [0:8:2]}`
void ReadSlice(Parser& in, std::vector<Entry>& entries);

// `b01f_01io->b01f`
void ReadDimLabels(Parser& in, std::vector<Entry>& entries);

}  // namespace hlocheck::hlo
