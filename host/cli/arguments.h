// The command line, parsed.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "host/cli/batch.h"
#include "host/cli/command.h"
#include "host/engine/engine.h"
#include "host/report/reporter.h"

namespace hlocheck {

class Arguments {
 public:
  // Each takes a flag's long name. One that was not given has no values.
  bool Has(const std::string& flag) const { return flags.contains(flag); }
  std::vector<std::string> Values(const std::string& flag) const;
  std::string Value(const std::string& flag, const std::string& fallback = {}) const;
  // Throws Error unless it is a number from `least` to `most`.
  template <class Type>
  Type Number(const std::string& flag, Type fallback, Type least, Type most) const;

  // What the shared flags say. These throw Error.
  EngineOptions engine() const;
  ReportOptions report() const;
  BatchOptions batch() const;

  const Command* command = nullptr;
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> flags;
};

// `words` are without the program's name. Throws Error for wrong usage. After --help, --version or
// --include-dir, which it prints, there is no command.
Arguments ParseArguments(std::span<const std::string> words);

}  // namespace hlocheck
