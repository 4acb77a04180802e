// A line on standard error that counts files, if that is a terminal and the run is long.
#pragma once

#include <chrono>
#include <cstddef>

namespace hlocheck {

class Progress {
 public:
  // With a `total` below 2, nothing is shown.
  explicit Progress(size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { Erase(); }

  void Show(size_t done);

  // Comes before any other output, so that the line is never left among it.
  static void Erase();

 private:
  size_t total_;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace hlocheck
