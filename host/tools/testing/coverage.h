// Which rules a set of test cases has seen to fire, and to stay quiet.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "host/engine/file_report.h"
#include "host/engine/plugins/plan.h"

namespace hlocheck {

class RuleCoverage {
 public:
  void Add(const Plan& plan, const FileReport& report, const CheckTrace& trace);
  // Makes sure that the plugin's rules are known, even if no case has run it.
  void Expect(const Plugin& plugin);
  // The plugins of which any rule fired.
  std::vector<std::string> Firing() const;
  // A line for each rule of these plugins that lacks either.
  std::vector<std::string> Gaps(std::span<const std::string> plugins) const;

 private:
  struct Seen {
    // A file that none of the rule's checks looked at shows nothing.
    bool StayedQuiet() const;

    bool fired = false;
    // By their numbers: the checks that reported it, and those that ran on a file without it.
    std::set<size_t> reporting_checks;
    std::set<size_t> quiet_checks;
  };

  std::map<std::string, std::map<std::string, Seen>> by_plugin_;
};

}  // namespace hlocheck
