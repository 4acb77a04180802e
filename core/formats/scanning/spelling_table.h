// Finds what a piece of the input was found to mean before: a name, a shape or an attribute.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/formats/scanning/chunk.h"
#include "core/ir/ids.h"

namespace hlocheck {

// A slot is only a hash and an id, since a table with one for each op must stay in the cache.
class SpellingTable {
 public:
  // `input` is an Input's text, and `spellings[id]` is where in it each added id is spelled.
  SpellingTable(std::string_view input, const std::vector<Span>& spellings)
      : input_(input.data()), spellings_(spellings), slots_(kFewestSlots) {}

  // Takes the same short time however large the table had grown.
  void Clear() {
    slots_.resize(kFewestSlots);
    std::fill_n(slots_.data(), kFewestSlots, Slot{});
    mask_ = kFewestSlots - 1;
    count_ = 0;
  }

  // Of an empty table: makes room for `count` ids.
  void Reserve(size_t count) {
    slots_.resize(std::bit_ceil(std::max(2 * count, kFewestSlots)));
    mask_ = slots_.size() - 1;
  }

  // Or kNone.
  [[gnu::always_inline]] Id Find(Span spelling) const {
    return slots_[SlotOf(spelling, Hash(spelling))].id;
  }

  // Returns the id that was spelled so until now, or kNone.
  [[gnu::always_inline]] Id Add(Id id) {
    if (2 * count_++ > mask_) Grow();
    const uint32_t hash = Hash(spellings_[id]);
    Slot& slot = slots_[SlotOf(spellings_[id], hash)];
    const Id earlier = slot.id;
    slot = {hash, id};
    return earlier;
  }

  // Gives the hash of a spelling that will soon be added, and has its slot fetched meanwhile.
  [[gnu::always_inline]] uint32_t Prepare(Span spelling) const {
    const uint32_t hash = Hash(spelling);
    __builtin_prefetch(&slots_[hash & mask_]);
    return hash;
  }

  // Returns the id that is spelled as `id` is, and adds `id` only if there is none.
  Id FindOrAdd(Id id) { return FindOrAdd(id, Hash(spellings_[id])); }
  [[gnu::always_inline]] Id FindOrAdd(Id id, uint32_t hash) {
    if (2 * count_ > mask_) Grow();
    Slot& slot = slots_[SlotOf(spellings_[id], hash)];
    if (slot.id == kNone) {
      slot = {hash, id};
      ++count_;
    }
    return slot.id;
  }

 private:
  static constexpr size_t kFewestSlots = 64;

  struct Slot {
    uint32_t hash = 0;
    Id id = kNone;
  };

  [[gnu::always_inline]] uint32_t Hash(Span spelling) const {
    const char* at = input_ + spelling.begin;
    const size_t size = spelling.size();
    uint64_t state = MixChunk(0, ChunkAt(at, std::min(size, kChunkSize)));
    if (size > kChunkSize) {
      // The last chunk overlaps the one before it.
      const char* last = at + size - kChunkSize;
      for (at += kChunkSize; at < last; at += kChunkSize) state = MixChunk(state, ChunkAt(at));
      state = MixChunk(state + size, ChunkAt(last));
    }
    return FinishHash(state);
  }

  [[gnu::always_inline]] bool AreSame(Span a, Span b) const {
    if (a.size() != b.size()) return false;
    const char* x = input_ + a.begin;
    const char* y = input_ + b.begin;
    size_t left = b.size();
    for (; left > kChunkSize; left -= kChunkSize, x += kChunkSize, y += kChunkSize) {
      if (TopBits(ChunkAt(x) == ChunkAt(y)) != kWholeChunk) return false;
    }
    return TopBits(ChunkAt(x, left) == ChunkAt(y, left)) == kWholeChunk;
  }

  // The slot that holds `spelling`, or the free one where it belongs.
  [[gnu::always_inline]] size_t SlotOf(Span spelling, uint32_t hash) const {
    for (size_t index = hash & mask_;; index = (index + 1) & mask_) {
      const Slot& slot = slots_[index];
      if (slot.id == kNone) return index;
      if (slot.hash == hash && AreSame(spellings_[slot.id], spelling)) return index;
    }
  }

  [[gnu::noinline]] void Grow() {
    slots_.swap(outgrown_);
    slots_.assign(4 * outgrown_.size(), {});
    mask_ = slots_.size() - 1;
    // Half of them are free, at random, so a branch would often be mispredicted.
    Slot* end = outgrown_.data();
    for (const Slot slot : outgrown_) {
      *end = slot;
      end += slot.id != kNone ? 1 : 0;
    }
    for (const Slot slot : std::span(outgrown_.data(), end)) {
      size_t index = slot.hash & mask_;
      while (slots_[index].id != kNone) index = (index + 1) & mask_;
      slots_[index] = slot;
    }
  }

  const char* input_;
  const std::vector<Span>& spellings_;
  std::vector<Slot> slots_;
  std::vector<Slot> outgrown_;  // Kept for its memory.
  size_t mask_ = kFewestSlots - 1;
  size_t count_ = 0;
};

// Remembers what was read from each spelling, so that it need not be parsed again.
template <class Meaning>
class SpellingCache {
 public:
  explicit SpellingCache(std::string_view input) : table_(input, spellings_) {}

  [[gnu::always_inline]] const Meaning* Find(Span spelling) const {
    const Id id = table_.Find(spelling);
    return id == kNone ? nullptr : &meanings_[id];
  }

  [[gnu::noinline]] void Add(Span spelling, const Meaning& meaning) {
    spellings_.push_back(spelling);
    meanings_.push_back(meaning);
    table_.Add(static_cast<Id>(spellings_.size() - 1));
  }

 private:
  std::vector<Span> spellings_;
  std::vector<Meaning> meanings_;
  SpellingTable table_;
};

}  // namespace hlocheck
