#include "core/formats/mlir/bytecode/cursor.h"

#include <bit>

#include "core/ir/decoded_elements.h"
#include "core/ir/refusal.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {

// The first byte ends in a zero bit for each byte that follows.
uint64_t Cursor::LongVarint(uint8_t first) {
  const unsigned more = std::countr_zero(first);
  const uint64_t rest = LittleEndian(input_.substr(Take(more).begin, more));
  return more == 8 ? rest : (rest << 8U | first) >> (more + 1);
}

void Cursor::Fail(std::string_view fault) const {
  RefuseAsDamaged(Format("the MLIR bytecode is damaged at byte {}: {}", at_, fault));
}

void Cursor::FailOnEnd() const {
  if (end_ == input_.size()) RefuseAsDamaged("the MLIR bytecode is cut short");
  Fail("an item runs past the end of the part that holds it");
}

void Cursor::FailOnCount(uint64_t count) const {
  Fail(Format("a list of {} items cannot fit in the {} bytes that are left", count, left()));
}

void Cursor::FailOnIndex(uint64_t index, size_t size, std::string_view noun) const {
  Fail(Format("it refers to {} number {}, but there are {}", noun, index, size));
}

}  // namespace hlocheck::bytecode
