// The files of template/, built into the program. `{{name}}` and the like stand for what varies.
#pragma once

#include <span>
#include <string_view>

namespace hlocheck {

struct TemplateFile {
  std::string_view path;  // Without its `.in`.
  std::string_view text;
};

std::span<const TemplateFile> PluginTemplate();

}  // namespace hlocheck
