// How people write sizes in bytes.
#pragma once

#include <hlocheck/sdk.h>

#include <string>

namespace hlocheck::policy {

using namespace sdk;

// "5 MiB, over the limit of 4 MiB", in exact bytes where rounding would make the two alike.
inline std::string ExcessText(int64_t bytes, int64_t limit, std::string_view noun = "limit") {
  if (SizeText(bytes) == SizeText(limit)) {
    return Format("{} B, over the {} of {} B", bytes, noun, limit);
  }
  return Format("{}, over the {} of {}", SizeText(bytes), noun, SizeText(limit));
}

}  // namespace hlocheck::policy
