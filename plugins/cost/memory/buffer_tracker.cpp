#include "buffer_tracker.h"

namespace hlocheck::cost {

Id BufferTracker::Add(Buffer buffer) {
  buffer.first = buffer.last = now();
  buffers_.push_back(buffer);
  return merged_into_.emplace_back(static_cast<Id>(buffers_.size() - 1));
}

Id BufferTracker::Resolve(Id id) {
  while (id != kNone && merged_into_[id] != id) {
    merged_into_[id] = merged_into_[merged_into_[id]];
    id = merged_into_[id];
  }
  return id;
}

bool BufferTracker::IsWritable(Id id) {
  if (id == kNone) return false;
  const Buffer::Role role = (*this)[id].role;
  return role != Buffer::Role::kArgument && role != Buffer::Role::kConstant;
}

void BufferTracker::Read(Id id) {
  if (id == kNone) return;
  Buffer& buffer = (*this)[id];
  if (!loops_.empty() && buffer.first <= loops_.back().start &&
      buffer.last <= loops_.back().start) {
    loops_.back().outer_reads.push_back(id);
  }
  buffer.last = now();
}

void BufferTracker::Merge(Id id, Id into) {
  id = Resolve(id);
  into = Resolve(into);
  if (id == into) return;
  if (into != kNone) buffers_[into].last = std::max(buffers_[into].last, buffers_[id].last);
  buffers_[id].bytes = 0;
  if (into != kNone) merged_into_[id] = into;
}

void BufferTracker::EndLoop() {
  const std::vector<Id> reads = std::move(loops_.back().outer_reads);
  loops_.pop_back();
  for (const Id id : reads) {
    Buffer& buffer = (*this)[id];
    buffer.last = now();
    if (!loops_.empty() && buffer.first <= loops_.back().start)
      loops_.back().outer_reads.push_back(id);
  }
}

Lifetimes BufferTracker::Close() && {
  std::vector<bool> has_inherited(buffers_.size());
  for (const auto& [id, heir] : offers_) {
    Buffer& before = (*this)[id];
    const Buffer& after = buffers_[heir];
    if (has_inherited[heir] || !IsWritable(id) || before.bytes != after.bytes ||
        before.space != after.space || before.last != after.first || before.first >= after.first) {
      continue;
    }
    --before.last;
    has_inherited[heir] = true;
  }
  for (Buffer& buffer : buffers_) {
    if (buffer.role == Buffer::Role::kArgument || buffer.role == Buffer::Role::kConstant) {
      buffer.first = 0;
      buffer.last = now();
    }
    buffer.donor = Resolve(buffer.donor);
  }
  return {std::move(buffers_), std::move(steps_)};
}

}  // namespace hlocheck::cost
