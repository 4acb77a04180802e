// What a file is, by its content alone.
#pragma once

#include <string>
#include <string_view>

#include "core/ir/input.h"
#include "core/ir/refusal.h"

namespace hlocheck {

enum class FileKind {
  kOther,
  kHloText,
  kHloProto,
  kMlirText,
  kMlirBytecode,
  kJaxExport,
  kXprofTrace
};

// The start of a file is enough.
FileKind Recognize(const Input& input);

// Whether it starts with bytes that no text has.
bool HasControlBytes(std::string_view bytes);

// Says what a file of kind kOther is instead.
Refusal DescribeOtherFile(const Input& input);

// Whether a file, gzipped or not, starts as a module does. It reads only a few kilobytes, and says
// yes to a file that it cannot read, so that checking the file reports why.
bool MayHoldModule(const std::string& path);

}  // namespace hlocheck
