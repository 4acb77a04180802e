// From the command line's paths to the files to read.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/engine/file_report.h"

namespace hlocheck {

struct InputFile {
  std::string path;
  // It was met in a folder and its name does not tell, so it is skipped unless it holds a module.
  bool is_doubtful = false;
  bool is_from_folder = false;
};

// Whether its name alone says that it is a module, compressed or not.
bool IsNamedAsModule(std::string_view path);

// Part `number` of `count`, from 1.
struct Part {
  size_t number = 1;
  size_t count = 1;
};

// From `K/N`. Throws Error.
Part ParsePart(const std::string& text);

struct InputList {
  std::vector<InputFile> files;
  size_t skipped = 0;  // Files in the folders whose names say that they are no modules.
  std::vector<PassedOver> passed_over;  // Each has been logged.
};

// The files that `paths` stand for, in a fixed order. A folder stands for what may be modules below
// it, with each module's dumps in the order of its compilation; any other path, for itself. Throws
// Error if a folder cannot be read, or if all the parts together have no file.
InputList ListInputs(std::span<const std::string> paths, Part part = {});

// Likewise, but a folder stands only for the modules in it that are plain text.
std::vector<std::string> ListTextInputs(std::span<const std::string> paths);

// Likewise, but a folder stands only for its `.hlo` and `.mlir` files, which people edit.
std::vector<std::string> FindInputs(std::span<const std::string> paths);

// The paths in a file or in `-`: one a line, or else each ended by a zero byte. Throws Error.
std::vector<std::string> ReadPathList(const std::string& list);

[[noreturn]] void ThrowNoModule(std::span<const std::string> paths);

}  // namespace hlocheck
