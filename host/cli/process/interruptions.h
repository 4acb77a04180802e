#pragma once

namespace hlocheck {

// While one lasts, on any thread, a signal that asks the process to end waits for it.
class DeferInterruptions {
 public:
  DeferInterruptions();
  ~DeferInterruptions();
  DeferInterruptions(const DeferInterruptions&) = delete;
  DeferInterruptions& operator=(const DeferInterruptions&) = delete;
};

}  // namespace hlocheck
