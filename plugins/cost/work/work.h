// The work of one run of a program: each op's, times how often it runs.
#pragma once

#include <string>
#include <vector>

#include "op_work.h"

namespace hlocheck::cost {

template <class What>
struct Repeated {
  Site site;
  double runs;  // It can be beyond any integer.
  What what;
  bool may_run_more = false;  // It is in a loop whose trip count is not known.
};

struct Work {
  // Their FLOPs and bytes are all known.
  std::vector<Repeated<Matmul>> matmuls;
  std::vector<Repeated<Collective>> collectives;
  std::vector<Repeated<double>> other_flops;

  // These two cover every branch, since what is unknown might make it the costlier one.
  std::vector<Repeated<std::string_view>> uncounted;  // By call target, or else by opcode.
  std::vector<Site> unknown_loops;                    // Each is taken to run once.
};

Work WorkOf(Computation program);

struct Traffic {
  void Add(const Repeated<Collective>& collective);
  int64_t count() const { return Saturated(runs); }
  int64_t bytes() const { return Saturated(moved); }
  static int64_t Saturated(double number) {
    return number < 0x1p63 ? static_cast<int64_t>(number) : INT64_MAX;
  }

  double runs = 0;
  double moved = 0;
};

}  // namespace hlocheck::cost
