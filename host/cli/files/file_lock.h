#pragma once

#include <string>

namespace hlocheck {

// While it lasts, other runs wait to change the file, which is made if it is missing.
class FileLock {
 public:
  // Throws Error.
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace hlocheck
