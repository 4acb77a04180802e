// Holds shardings in HLO's syntax against their values. In StableHLO they are `mhlo.sharding`
// strings, which its verifier does not read, so there every fault is a warning.
#pragma once

#include <unordered_map>
#include <vector>

#include "fault.h"

namespace hlocheck::sharding {

class TilingChecker {
 public:
  explicit TilingChecker(Context& context);

  void CheckResults(Op op, Attribute written, Place place);
  // `shards` gives the leaves of a function's parameter or result.
  void CheckInSignature(Computation function, Attribute written, const Shards& shards, Place place);
  // Call it last.
  void ReportMiscounts() const;

 private:
  struct Judgement {
    MaybeFault fault;
    // A tiled sharding whose grid is not as large as the module's count of devices.
    std::optional<Sharding> miscounted;
  };
  struct Miscount {
    Sharding sharding;
    Place place;
  };

  Judgement JudgeResults(Op op, Sharding sharding);
  Judgement JudgeLeaves(Sharding sharding, const std::vector<Type>& leaves, std::string_view whole);
  void Report(const Judgement& judgement, Place place);
  void Report(Fault fault, Place place) const;

  Context& context_;
  bool is_hlo_;
  Place count_place_;
  int64_t device_count_;  // 0 if the module does not say.
  bool has_full_grid_ = false;
  std::unordered_map<uint64_t, Judgement> judged_;  // By attribute and type.
  std::vector<Miscount> miscounts_;
};

}  // namespace hlocheck::sharding
