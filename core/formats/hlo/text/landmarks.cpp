#include "core/formats/hlo/text/landmarks.h"

#include <algorithm>

namespace hlocheck::hlo {
namespace {

// An attribute is told from an op by having neither `%` nor a space before its `=`.
[[gnu::always_inline]] inline bool EatAssignment(Scanner& in) {
  in.EatWord("ROOT");
  const bool has_percent = in.Peek() == '%';
  return !in.EatName().empty() && (has_percent || in.offset() != in.last_end()) && in.Eat('=');
}

bool AtAssignment(Scanner in) { return EatAssignment(in); }

bool AtBody(const Scanner& in) { return in.Peek() == '{' && AtOp(in.After(1)); }

// Whether the `}` that comes next is a computation's, with `depth` of an op's own still open.
bool ClosesComputation(const Scanner& in, int depth, bool is_inline) {
  if (is_inline) return depth == 0;
  if (depth != 0 && !in.AtLineStart()) return false;
  Scanner after = in.After(1);
  return after.AtEnd() || AtComputation(after) || (after.Eat(',') && after.At("execution_thread"));
}

}  // namespace

bool AtOp(Scanner in) {
  if (!EatAssignment(in)) return false;
  in.EatWord();
  return in.Peek() == '(' ||
         (in.Peek() == '[' && in.Text({in.last_end() - 1, in.last_end()}) != "=");
}

bool AtComputation(Scanner in) {
  if (in.AtWord("ENTRY")) return true;
  if (in.EatName().empty()) return false;
  if (!in.Eat('(')) return AtBody(in);
  return in.Eat(')') ? in.At("->") : !in.EatName().empty() && in.Peek() == ':';
}

void SkipOp(Scanner& in, bool is_inline) {
  int depth = 0;
  int body_depth = 0;  // Of the outermost inline computation that is open, or 0.
  in.EatWord("ROOT");
  for (in.SkipToken(); !in.AtEnd(); in.SkipToken()) {
    const bool starts_line = in.AtLineStart();
    if (starts_line && AtComputation(in)) return;
    if (body_depth == 0 && (AtOp(in) || (depth == 0 && starts_line && AtAssignment(in)))) return;
    if (in.Peek() == '{') {
      ++depth;
      if (body_depth == 0 && AtBody(in)) body_depth = depth;
    } else if (in.Peek() == '}') {
      if (ClosesComputation(in, depth, is_inline)) return;
      if (depth == body_depth) body_depth = 0;
      depth = std::max(depth - 1, 0);
    }
  }
}

void SkipToCode(Scanner& in) {
  while (!in.AtEnd() && !AtOp(in) && !AtBody(in) && !(in.AtLineStart() && AtComputation(in))) {
    in.SkipToken();
  }
}

}  // namespace hlocheck::hlo
