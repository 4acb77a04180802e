// Follows findings from each dump of a module to the next.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/engine/file_report.h"
#include "host/report/identity.h"

namespace hlocheck {

// Remembers only the last dump's findings.
class RepeatTracker {
 public:
  // Takes out of `report` the findings that the one before had too, and gives their number. Each
  // that stays gets a `recurrence`, which later calls bring up to date.
  size_t DropRepeats(FileReport& report);

  // The next report has nothing to do with the last, so every recurrence is over.
  void Restart();

 private:
  std::vector<Identity> identities_;
  std::vector<std::shared_ptr<Recurrence>> recurrences_;  // By identity.
};

}  // namespace hlocheck
