// The formats that hlocheck reads, and which of them a file has, by its content alone.
#pragma once

#include <string_view>
#include <vector>

#include "core/ir/builder.h"
#include "core/rewrite/speller.h"

namespace hlocheck {

struct FileFormat {
  std::string_view name;
  // The start of a file is enough.
  bool (*recognizes)(const Input& input);
  // It has one of these two: it is a module, or it wraps some. Both may throw Refusal.
  void (*read)(Builder& builder) = nullptr;
  std::vector<std::string_view> (*unwrap)(std::string_view bytes) = nullptr;
  // These two are for text alone.
  bool (*is_of_compiler)(std::string_view text) = nullptr;
  MakeSpeller make_speller = nullptr;
};

// Null for any other file.
const FileFormat* Recognize(const Input& input);

// Of a module that was read from text.
inline MakeSpeller SpellerOf(const Module& module) { return Recognize(module.input)->make_speller; }

}  // namespace hlocheck
