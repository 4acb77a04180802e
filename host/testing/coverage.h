// Which rules a set of test cases has seen to fire, and to stay quiet.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "host/plugins/plan.h"
#include "host/report/file_report.h"

namespace hlocheck {

class RuleCoverage {
 public:
  void Add(const Plan& plan, const FileReport& report);
  // A line for each rule that lacks either, among the plugins of which any rule fired.
  std::vector<std::string> Gaps() const;

 private:
  struct Seen {
    bool fired = false;
    bool stayed_quiet = false;
  };

  std::map<std::string, std::map<std::string, Seen>> by_plugin_;
};

}  // namespace hlocheck
