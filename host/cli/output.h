#pragma once

#include <string>
#include <string_view>

namespace hlocheck {

// Writes to standard output. Throws Error if that fails, as on a full disk. If the reader has
// closed the pipe, the process ends by SIGPIPE, without a word.
void Print(std::string_view text);
void FlushOutput();

// Makes standard output the file at `path`. Throws Error.
void RedirectOutput(const std::string& path);

// Whether standard output is a terminal, and the last line printed is not finished.
bool TerminalIsMidLine();

}  // namespace hlocheck
