#include "host/support/output.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

[[noreturn]] void ThrowUnwritable() {
  throw Error(Format("cannot write the output: {}", std::generic_category().message(errno)));
}

}  // namespace

void Print(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stdout) != 1) ThrowUnwritable();
}

void FlushOutput() {
  if (std::fflush(stdout) != 0) ThrowUnwritable();
}

}  // namespace hlocheck
