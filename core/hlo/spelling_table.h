// Finds what a piece of the input was found to mean before: a name, a shape or an attribute.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck::hlo {

// A slot is only a hash and an id, since a table with one for each op must stay in the cache.
class SpellingTable {
 public:
  // `input` is an Input's text, and `spellings[id]` is where in it each added id is spelled.
  SpellingTable(std::string_view input, const std::vector<Span>& spellings)
      : input_(input.data()), spellings_(spellings), slots_(kFewestSlots) {}

  // Takes the same short time however large the table had grown.
  void Clear() {
    slots_.assign(kFewestSlots, {});
    count_ = 0;
  }

  // Or kNone.
  Id Find(Span spelling) const { return slots_[SlotOf(spelling, Hash(spelling))].id; }

  // Returns the id that was spelled so until now, or kNone.
  Id Add(Id id) {
    if (2 * ++count_ > slots_.size()) Grow();
    const uint32_t hash = Hash(spellings_[id]);
    Slot& slot = slots_[SlotOf(spellings_[id], hash)];
    const Id earlier = slot.id;
    slot = {hash, id};
    return earlier;
  }

  // Returns the id that is spelled as `id` is, and adds `id` only if there is none.
  Id FindOrAdd(Id id) {
    if (2 * (count_ + 1) > slots_.size()) Grow();
    const uint32_t hash = Hash(spellings_[id]);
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

  static uint64_t Load(const char* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  static uint64_t Mix(uint64_t state) {
    state *= 0x9e3779b97f4a7c15U;
    return state ^ state >> 32U;
  }

  // The input's padding lets the last load run past the spelling's end.
  uint32_t Hash(Span spelling) const {
    static constexpr char kMasks[] = "\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\0\0\0";
    const char* bytes = input_ + spelling.begin;
    uint64_t state = 0;
    size_t left = spelling.size();
    for (; left > 8; left -= 8, bytes += 8) state = Mix(state ^ Load(bytes));
    return static_cast<uint32_t>(Mix(Mix(state ^ (Load(bytes) & Load(kMasks + 8 - left)))));
  }

  // The slot that holds `spelling`, or the free one where it belongs.
  size_t SlotOf(Span spelling, uint32_t hash) const {
    const size_t mask = slots_.size() - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
      const Slot& slot = slots_[index];
      if (slot.id == kNone) return index;
      if (slot.hash == hash && Text(spellings_[slot.id]) == Text(spelling)) return index;
    }
  }

  std::string_view Text(Span span) const { return {input_ + span.begin, span.size()}; }

  void Grow() {
    held_.clear();
    for (const Slot& slot : slots_) {
      if (slot.id != kNone) held_.push_back(slot);
    }
    slots_.assign(4 * slots_.size(), {});
    const size_t mask = slots_.size() - 1;
    for (const Slot& slot : held_) {
      size_t index = slot.hash & mask;
      while (slots_[index].id != kNone) index = (index + 1) & mask;
      slots_[index] = slot;
    }
  }

  const char* input_;
  const std::vector<Span>& spellings_;
  std::vector<Slot> slots_;
  std::vector<Slot> held_;  // While growing.
  size_t count_ = 0;
};

// Remembers what was read from each spelling, so that it need not be parsed again.
template <class Meaning>
class SpellingCache {
 public:
  explicit SpellingCache(std::string_view input) : table_(input, spellings_) {}

  const Meaning* Find(Span spelling) const {
    const Id id = table_.Find(spelling);
    return id == kNone ? nullptr : &meanings_[id];
  }

  void Add(Span spelling, const Meaning& meaning) {
    spellings_.push_back(spelling);
    meanings_.push_back(meaning);
    table_.Add(static_cast<Id>(spellings_.size() - 1));
  }

 private:
  std::vector<Span> spellings_;
  std::vector<Meaning> meanings_;
  SpellingTable table_;
};

}  // namespace hlocheck::hlo
