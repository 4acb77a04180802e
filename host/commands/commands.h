// The commands. Each gives the exit status, or throws Error.
#pragma once

#include "host/cli/arguments.h"

namespace hlocheck {

int RunCheck(const Arguments& arguments);
int RunFix(const Arguments& arguments);
int RunBlame(const Arguments& arguments);
int RunGraph(const Arguments& arguments);
int RunShards(const Arguments& arguments);
int RunRules(const Arguments& arguments);
int RunConfig(const Arguments& arguments);
int RunPluginList(const Arguments& arguments);
int RunPluginNew(const Arguments& arguments);
int RunIncludeDir(const Arguments& arguments);
int RunPluginTest(const Arguments& arguments);

}  // namespace hlocheck
