#include "origins.h"

#include "walks.h"

namespace hlocheck::indexing {

using namespace sdk;

std::string RangeText(int64_t low, int64_t high) {
  return low == high ? Format("{}", low) : Format("{} to {}", low, high);
}

void NoteOrigins(Finding& finding, Node node) {
  constexpr size_t kMostNotes = 4;
  std::vector<std::pair<Node, std::string>> notes;
  FindSource(node, [&](Node source) {
    if (!source.type().is_integer()) return false;
    const Interval range = source.interval();
    if (range.low == range.high || !(range.is_low_reached() || range.is_high_reached()))
      return false;
    const std::string text = RangeText(range.low, range.high);
    if (source.is_carry()) {
      notes.emplace_back(source, "this loop counts through " + text);
    } else if (source.is("iota"_op)) {
      notes.emplace_back(source, "this iota counts " + text);
    } else if (source.is("constant"_op)) {
      notes.emplace_back(source, "this constant holds " + text);
    } else if (source.is("add"_op, "subtract"_op, "multiply"_op, "divide"_op, "remainder"_op)) {
      notes.emplace_back(source, Format("this `{}` gives {}", source.op().opcode(), text));
    }
    return notes.size() == kMostNotes;
  });
  for (size_t i = notes.size(); i-- > 0;)
    finding.Note(notes[i].first.place(), "{}", notes[i].second);
}

}  // namespace hlocheck::indexing
