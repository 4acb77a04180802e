#pragma once

#include <span>
#include <string>

#include "host/cli/process/installation.h"

namespace hlocheck {

// Takes over the process, runs the command that `words` name, and gives the exit status.
int RunProgram(Installation installation, std::span<const std::string> words);

}  // namespace hlocheck
