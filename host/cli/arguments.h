// The command line, parsed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/check/batch.h"
#include "host/check/inputs.h"
#include "host/dumps/op_query.h"
#include "host/profile/resolver.h"
#include "host/report/reporter.h"

namespace hlocheck {

struct Arguments {
  // The command to run; it gives the exit status.
  int (*command)(const Arguments&) = nullptr;
  std::vector<std::string> paths;
  std::string name;  // The op for `graph`, or the rule for `rules`, or the plugin for `plugin new`.
  std::string output;  // Where the command writes, if not where it usually does.
  std::string files_from;
  std::string baseline;
  Shard shard;
  OpQuery query;
  unsigned depth = 2;  // How far `graph` goes.
  std::string language = "cpp";
  ProfileFlags profile;
  ReportOptions report;
  BatchOptions batch;
  bool update_baseline = false;
  bool diff = false;
  bool markdown = false;
  bool update = false;
  bool every_rule = false;
};

// `words` are without the program's name. Throws Error for wrong usage. After --help or --version,
// which it prints, there is no command.
Arguments ParseArguments(std::span<const std::string> words);

}  // namespace hlocheck
