// Keeps the buffers while a program is stepped through: when each is made, read and handed on.
#pragma once

#include <vector>

#include "buffer.h"

namespace hlocheck::cost {

class BufferTracker {
 public:
  BufferTracker() : steps_(1) {}

  Step now() const { return static_cast<Step>(steps_.size() - 1); }
  void Advance(Site site) { steps_.push_back(site); }

  // It lives from now on.
  Id Add(Buffer buffer);
  // The buffer that `id` has turned out to be.
  Id Resolve(Id id);
  Buffer& operator[](Id id) { return buffers_[Resolve(id)]; }
  // An argument that the caller keeps is not, nor is a constant.
  bool IsWritable(Id id);

  // Keeps it alive until now. `id` may be kNone.
  void Read(Id id);
  // Makes one buffer of two.
  void Merge(Id id, Id into);
  // Lets `heir` start in the memory of `id`, if that is never read again.
  void Offer(Id id, Id heir) { offers_.emplace_back(id, heir); }

  // What a loop reads from outside itself, it needs on each trip.
  void BeginLoop() { loops_.push_back({now()}); }
  void EndLoop();

  Lifetimes Close() &&;

 private:
  struct Loop {
    Step start;
    std::vector<Id> outer_reads;
  };

  std::vector<Buffer> buffers_;
  std::vector<Id> merged_into_;  // By buffer; its own id if it is not merged.
  std::vector<Site> steps_;
  std::vector<std::pair<Id, Id>> offers_;
  std::vector<Loop> loops_;
};

}  // namespace hlocheck::cost
