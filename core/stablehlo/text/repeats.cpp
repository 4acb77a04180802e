#include "core/stablehlo/text/repeats.h"

#include <algorithm>
#include <cstring>

#include "core/stablehlo/text/bytes.h"

namespace hlocheck::stablehlo {
namespace {

constexpr ptrdiff_t kLongestLine = 1024;
constexpr std::string_view kLocationOpening = " loc(#";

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

bool Repeats::EndsLine(const char* at) {
  line_.text = {in_.offset(), in_.Offset(at)};
  line_.location = {};
  if (*at == ' ' && std::memcmp(at, kLocationOpening.data(), kLocationOpening.size()) == 0) {
    const char* name = at + kLocationOpening.size();
    const char* close = name;
    while (Is(*close, kInWord) && *close != '.') ++close;
    if (*close != ')' || !Is(*name, kStartsWord)) return false;
    line_.location = {in_.Offset(at + 1), in_.Offset(close + 1)};
    at = close + 1;
  }
  return at[*at == '\r' ? 1 : 0] == '\n';
}

bool Repeats::Matches(const Model& model, bool context) {
  if (model.context != context) return false;
  const char* text = in_.at() - in_.offset();
  const char* at = in_.at();
  uint32_t piece = model.text.begin;
  const auto eat_piece = [&](uint32_t end) {
    const uint32_t size = end - piece;
    if (size > in_.end() - at || std::memcmp(at, text + piece, size) != 0) return false;
    at += size;
    return true;
  };
  line_.uses.resize(module_.ops[model.op].operands.count);
  const Span* model_use = module_.operand_spans.data() + module_.op_sources[model.op].first_operand;
  for (Use& use : line_.uses) {
    if (!eat_piece(model_use->begin + 1)) return false;
    use = ScanUse(in_, at - 1);
    if (use.name().empty()) return false;
    at = text + use.span.end;
    piece = model_use++->end;
  }
  return eat_piece(model.text.end) && EndsLine(at);
}

bool Repeats::HashLine(bool context) {
  line_.uses.clear();
  const char* limit = in_.at() + std::min(kLongestLine, in_.end() - in_.at());
  const char* piece = in_.at();
  const char* last = nullptr;
  hash_ = context ? 1 : 0;
  while (true) {
    last = FindByte(piece, limit,
                    [](Bytes bytes) { return (bytes == '%') | (bytes == '\n') | (bytes == 0); });
    if (last >= limit || *last == 0) return false;
    if (*last == '\n') break;
    hash_ = HashPiece(hash_, piece, last);
    line_.uses.push_back(ScanUse(in_, last));
    piece = last + line_.uses.back().span.size();
  }
  if (last > piece && last[-1] == '\r') --last;
  if (last > piece && last[-1] == ')') {
    const char* name = last - 1;
    while (name > piece && Is(name[-1], kInWord)) --name;
    if (std::string_view(piece, name).ends_with(kLocationOpening)) {
      last = name - kLocationOpening.size();
    }
  }
  hash_ = HashPiece(hash_, piece, last);
  return EndsLine(last);
}

const Repeats::Model* Repeats::Follow(uint32_t model) {
  models_[model].last_seen = static_cast<uint32_t>(history_.size());
  history_.push_back(model);
  return &models_[model];
}

const Repeats::Model* Repeats::FindModel(bool context) {
  is_new_ = false;
  if (expected_ < history_.size() && Matches(models_[history_[expected_]], context)) {
    return Follow(history_[expected_++]);
  }
  if (!HashLine(context)) return nullptr;
  const auto found = by_hash_.find(hash_);
  is_new_ = found == by_hash_.end();
  if (is_new_ || !Matches(models_[found->second], context)) return nullptr;
  expected_ = models_[found->second].last_seen + 1;
  return Follow(found->second);
}

void Repeats::Offer(OpId op, uint32_t end, bool context) {
  const OpSource& source = module_.op_sources[op];
  const std::span<const Span> operands =
      std::span(module_.operand_spans)
          .subspan(source.first_operand, module_.ops[op].operands.count);
  // Only after a type is it plain whether the next line goes on with the op.
  if (!is_new_ || line_.text.end != end || source.types.end != end ||
      !std::ranges::equal(operands, line_.uses, {}, {}, &Use::span)) {
    return;
  }
  by_hash_.try_emplace(hash_, static_cast<uint32_t>(models_.size()));
  models_.push_back({op, line_.text, context, 0});
  Follow(static_cast<uint32_t>(models_.size() - 1));
}

}  // namespace hlocheck::stablehlo
