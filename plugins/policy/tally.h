// Counts like cases, so that each kind earns one finding however often it occurs.
#pragma once

#include <hlocheck/sdk.h>

#include <map>

namespace hlocheck::policy {

using namespace sdk;

template <class Kind>
class Tally {
 public:
  void Add(const Kind& kind, Place place) {
    ++cases_.try_emplace(kind, Cases{place}).first->second.count;
  }

  // `describe` gives a kind's message.
  template <class Describe>
  void Report(const Rule& rule, Context& context, Describe describe) const {
    Report(rule, context, describe, [](const Kind&) { return 0; });
  }

  // `measure` gives the size that is over a limit.
  template <class Describe, class Measure>
  void Report(const Rule& rule, Context& context, Describe describe, Measure measure) const {
    for (const auto& [kind, cases] : cases_) {
      context.Report(rule, cases.first, "{}", describe(kind))
          .Occurrences(cases.count)
          .Magnitude(measure(kind));
    }
  }

 private:
  struct Cases {
    Place first;
    uint64_t count = 0;
  };

  std::map<Kind, Cases> cases_;
};

}  // namespace hlocheck::policy
