// Most lines of a large module differ from an earlier one, their precedent, only in a few holes
// such as names. A reader copies what it made of the precedent, and does not parse such a line.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/formats/scanning/chunk.h"
#include "core/ir/ids.h"

namespace hlocheck {

// A line's text, with what matters about each hole in place of the hole. It is made of whole
// chunks, and only a hole's starts with a zero. Keep it in a local variable, and so in registers.
class Pattern {
 public:
  static constexpr size_t kMostChunks = 256;
  // Not bytes, since a store of those could change anything, as far as the compiler knows.
  using Halves = uint64_t __attribute__((vector_size(kChunkSize)));
  using Storage = std::array<Halves, kMostChunks + 4>;

  explicit Pattern(Storage& storage) : first_(storage.data()), next_(first_) {}

  // A full one still has room for the holes that a scanner adds before it asks again.
  [[gnu::always_inline]] bool is_full() const { return next_ >= first_ + kMostChunks; }

  [[gnu::always_inline]] void AddHole(uint32_t kind, uint64_t content) {
    AddNumbers(uint64_t{kind} << 8U, content);
  }
  // It is for the caller to keep these apart from holes and text.
  [[gnu::always_inline]] void AddNumbers(uint64_t first, uint64_t second) {
    Add(reinterpret_cast<Chunk>(Halves{first, second}));
  }

  // Adds the text from `at` up to and with the first control character or stop, and gives that
  // byte's place, or null if the pattern is full. `may_stop(at)` compares the chunk at `at`, and
  // `stops(at)` has the last word on each byte that passes.
  template <class MayStop, class Stops>
  [[gnu::always_inline]] const char* AddText(const char* at, MayStop may_stop, Stops stops) {
    for (; !is_full(); at += kChunkSize) {
      for (uint32_t bits = TopBits(may_stop(at) | (ChunkAt(at) <= '\r')); bits != 0;
           bits &= bits - 1) {
        const char* stop = at + FirstBit(bits);
        if (static_cast<uint8_t>(*stop) > '\r' && !stops(stop)) continue;
        Add(ChunkAt(at, stop + 1 - at));
        return stop;
      }
      Add(ChunkAt(at));
    }
    return nullptr;
  }

  // Adds binary bytes, padded with zeros, or as many as fit. No item in them may start with a zero.
  [[gnu::always_inline]] void AddBytes(const char* at, const char* end) {
    for (; at < end && !is_full(); at += kChunkSize) {
      Add(ChunkAt(at, std::min<size_t>(end - at, kChunkSize)));
    }
  }

  std::span<const Halves> chunks() const { return {first_, next_}; }
  [[gnu::always_inline]] uint32_t hash() const {
    return FinishHash(MixChunk(0, reinterpret_cast<Chunk>(sum_)));
  }

 private:
  [[gnu::always_inline]] void Add(Chunk chunk) {
    *next_++ = reinterpret_cast<Halves>(chunk);
    sum_ += (sum_ << 11U) + reinterpret_cast<Halves>(chunk);
  }

  Halves* first_;
  Halves* next_;
  Halves sum_{};
};

// Precedents by their pattern. It may decline one, to keep its size and the time of a search
// bounded.
template <class Precedent>
class PrecedentTable {
 public:
  explicit PrecedentTable(size_t input_size)
      : most_chunks_(input_size / (4 * kChunkSize) + 32 * Pattern::kMostChunks) {}

  [[gnu::always_inline]] const Precedent* Find(const Pattern& pattern) const {
    const uint32_t hash = pattern.hash();
    for (size_t probe = 0; probe < kMostProbes; ++probe) {
      const Slot& slot = slots_[(hash + probe) & mask_];
      if (slot.precedent == kNone) break;
      if (slot.hash == hash && Matches(slot.chunks, pattern.chunks()))
        return &precedents_[slot.precedent];
    }
    return nullptr;
  }

  bool is_full() const { return chunks_.size() >= most_chunks_; }

  [[gnu::noinline]] void Add(const Pattern& pattern, const Precedent& precedent) {
    if (is_full()) return;
    if (2 * precedents_.size() > mask_) Grow();
    const std::span<const Pattern::Halves> chunks = pattern.chunks();
    Place({pattern.hash(),
           static_cast<Id>(precedents_.size()),
           {static_cast<uint32_t>(chunks_.size()), static_cast<uint32_t>(chunks.size())}});
    precedents_.push_back(precedent);
    chunks_.insert(chunks_.end(), chunks.begin(), chunks.end());
  }

 private:
  static constexpr size_t kMostProbes = 16;
  static constexpr size_t kFewestSlots = 32;

  struct Slot {
    uint32_t hash = 0;
    Id precedent = kNone;
    Range chunks{};
  };

  [[gnu::always_inline]] bool Matches(Range kept, std::span<const Pattern::Halves> chunks) const {
    if (kept.count != chunks.size()) return false;
    const Pattern::Halves* other = chunks_.data() + kept.first;
    Pattern::Halves difference{};
    for (const Pattern::Halves chunk : chunks) difference |= chunk ^ *other++;
    return TopBits(reinterpret_cast<Chunk>(difference) == 0) == kWholeChunk;
  }

  void Place(const Slot& placed) {
    for (size_t probe = 0; probe < kMostProbes; ++probe) {
      Slot& slot = slots_[(placed.hash + probe) & mask_];
      if (slot.precedent != kNone) continue;
      slot = placed;
      return;
    }
  }

  void Grow() {
    std::vector<Slot> outgrown(4 * slots_.size());
    slots_.swap(outgrown);
    mask_ = slots_.size() - 1;
    for (const Slot& slot : outgrown) {
      if (slot.precedent != kNone) Place(slot);
    }
  }

  size_t most_chunks_;
  size_t mask_ = kFewestSlots - 1;
  std::vector<Slot> slots_ = std::vector<Slot>(kFewestSlots);
  std::vector<Precedent> precedents_;
  std::vector<Pattern::Halves> chunks_;
};

}  // namespace hlocheck
