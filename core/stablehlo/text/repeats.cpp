#include "core/stablehlo/text/repeats.h"

#include <algorithm>
#include <cstring>

#include "core/stablehlo/text/bytes.h"

namespace hlocheck::stablehlo {
namespace {

constexpr ptrdiff_t kLongestLine = 1024;

uint64_t HashPiece(uint64_t hash, const char* first, const char* last) {
  for (; first < last; first += 8) {
    uint64_t word = 0;
    std::memcpy(&word, first, sizeof word);
    if (last - first < 8) word <<= 8 * (8 - (last - first));
    hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15U;
  }
  return hash;
}

}  // namespace

const Repeats::Line& Repeats::Scan(bool context) {
  line_ = {};
  uses_.clear();
  const char* limit = in_.at() + std::min(kLongestLine, in_.end() - in_.at());
  const char* piece = in_.at();
  const char* last = nullptr;
  uint64_t hash = 0;
  while (true) {
    last = FindByte(piece, limit,
                    [](Bytes bytes) { return (bytes == '%') | (bytes == '\n') | (bytes == 0); });
    if (last >= limit || *last == 0) return line_;
    if (*last == '\n') break;
    hash = HashPiece(hash, piece, last);
    uses_.push_back(ScanUse(in_, last));
    if (uses_.back().name().empty()) return line_;
    piece = last + uses_.back().span.size();
  }
  if (last > piece && last[-1] == '\r') --last;
  if (last > piece && last[-1] == ')') {
    constexpr std::string_view kOpening = " loc(#";
    const char* name = last - 1;
    while (name > piece && Is(name[-1], kInName)) --name;
    if (std::string_view(piece, name).ends_with(kOpening) && NameEnd(name - 1) == last - 1 &&
        name < last - 1 && std::find(name, last, '.') == last) {
      line_.location = {in_.Offset(name - kOpening.size() + 1), in_.Offset(last)};
      last = name - kOpening.size();
    }
  }
  line_.text = {in_.offset(), in_.Offset(last)};
  line_.hash = (HashPiece(hash, piece, last) & ~uint64_t{1}) | (context ? 1 : 0);
  return line_;
}

const Repeats::Model* Repeats::FindModel() const {
  if (line_.text.empty()) return nullptr;
  const auto found = models_.find(line_.hash);
  if (found == models_.end()) return nullptr;
  const Model& model = found->second;
  const Module& module = in_.module();
  if (module.ops[model.op].operands.count != uses_.size()) return nullptr;
  const Span* model_use = module.operand_spans.data() + module.op_sources[model.op].first_operand;
  uint32_t piece = line_.text.begin;
  uint32_t model_piece = model.text.begin;
  for (const Use& use : uses_) {
    if (in_.Text({piece, use.span.begin}) != in_.Text({model_piece, model_use->begin})) return nullptr;
    piece = use.span.end;
    model_piece = model_use++->end;
  }
  return in_.Text({piece, line_.text.end}) == in_.Text({model_piece, model.text.end}) ? &model : nullptr;
}

void Repeats::Offer(OpId op, uint32_t end) {
  const Module& module = in_.module();
  const OpSource& source = module.op_sources[op];
  const std::span<const Span> operands =
      std::span(module.operand_spans).subspan(source.first_operand, module.ops[op].operands.count);
  // Only after a type is it plain whether the next line goes on with the op.
  if (line_.text.empty() || line_.text.end != end || source.types.end != end ||
      !std::ranges::equal(operands, uses_, {}, {}, &Use::span)) {
    return;
  }
  models_.try_emplace(line_.hash, Model{op, line_.text});
}

}  // namespace hlocheck::stablehlo
