// Whether a program counts on two draws from one key to be independent. Drawing again is also how
// `remat`, a second pass, common random numbers and paired augmentation get the same numbers back,
// so it takes evidence.
#pragma once

#include "draws.h"

namespace hlocheck::random {

// Whether only one of them takes effect: they are in two branches, or two arms of a `select`.
bool AreAlternatives(const Draw& first, const Draw& second);

// The barrier behind which `remat` makes this draw again, or kNone.
Id RematBarrierOf(const Draw& draw);

struct Evidence {
  Node node;
  std::string_view text;  // What happens at that node.
};

// Each is for two draws of the same numbers. The first holds even if one is antithetic.
std::optional<Evidence> FindTwinsCombined(const Draw& first, const Draw& second);
std::optional<Evidence> FindIndependentUse(const Draw& first, const Draw& second);

}  // namespace hlocheck::random
