#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/attribute.h"
#include "core/ir/ids.h"

namespace hlocheck {

struct Module;

// A line of the program that made an op.
struct Frame {
  std::string file;
  std::string function;
  int64_t line = 0;
};

// Decodes, on demand, what a reader only validated in passing. Each reader has its own.
class SourceDetails {
 public:
  virtual ~SourceDetails() = default;

  // Innermost first; empty if the file does not say.
  virtual std::vector<Frame> Origin(const Module& module, OpId op) const = 0;
  // What the framework called a value, or empty.
  virtual std::string Label(const Module& module, ValueId value) const = 0;
  // A string attribute whose `encoding` is not 0.
  virtual std::string Unescape(std::string_view text) const = 0;
  // Fills whichever of `ints` and `reals` is not empty, as hlocheck_host::read_literal does.
  virtual bool ReadLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                           std::span<double> reals) const = 0;
};

}  // namespace hlocheck
