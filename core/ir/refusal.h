#pragma once

#include <string>
#include <utility>

#include "core/ir/ids.h"
#include "core/ir/reader_rules.h"

namespace hlocheck {

// Thrown when nothing of a file can be trusted. It becomes the only finding of an empty module.
struct Refusal {
  std::string message;
  std::string help = {};
  ReaderRule rule = ReaderRule::kNotAModule;
  Span span = {};
};

[[noreturn]] inline void RefuseAsDamaged(std::string message) {
  throw Refusal{std::move(message), {}, ReaderRule::kDamaged};
}

}  // namespace hlocheck
