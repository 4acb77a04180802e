#include "core/analysis/fingerprints.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <bit>

#include "core/ir/attribute_view.h"
#include "core/ir/effects.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/id_hash.h"

namespace hlocheck {
namespace {

bool OnlyAnnotates(const Module& module, const Op& op, KeyId key) {
  // A custom call may mean something by any of them, as those around a manual computation do.
  if (op.opcode == opcode::kCustomCall)
    return key == key::kControlPredecessors || key == key::kOrigin;
  if (key == key::kBackendConfig) return true;
  if (key >= key::kCount)
    return module.KeyName(key).ends_with(".sharding") ||
           module.KeyName(key) == "mhlo.frontend_attributes";
  return key == key::kSharding || key == key::kFrontendAttributes ||
         key == key::kControlPredecessors || key == key::kOrigin || key == key::kChannelId;
}

}  // namespace

Fingerprints::Fingerprints(const Module& module)
    : module_(module),
      types_(module.types.size()),
      attributes_(module.attributes.size()),
      is_unreadable_(module.attributes.size()),
      computations_(module.computations.size()) {}

Hash Fingerprints::OfType(TypeId id) {
  if (types_[id] != 0) return types_[id];
  const Type& type = module_.types[id];
  Hash hash = Mix(type.kind, type.dynamic_dims);
  if (type.element != kNone) {
    hash = Mix(Mix(hash, HashOf(ElementText(module_, type.element))),
               OfAttribute(module_.elements[type.element].details));
  }
  for (const int64_t size : module_.Ints(type.dims)) hash = Mix(hash, size);
  for (const TypeId member : module_.Ids(type.members)) hash = Mix(hash, OfType(member));
  return types_[id] = Mix(hash, OfAttribute(type.details));
}

std::optional<Hash> Fingerprints::OfLiteral(AttributeId id) {
  constexpr int64_t kMostDecoded = 1 << 16;
  const Attribute& literal = module_.attributes[id];
  const Type& type = module_.types[literal.type];
  Hash hash = OfType(literal.type);
  if (type.kind != HLOCHECK_TYPE_ARRAY || type.element_count < 0) return {};
  if (type.element_count == 0) return hash;
  const bool is_float = module_.elements[type.element].kind == HLOCHECK_ELEMENT_FLOAT;
  const int64_t written = IsWrittenOnce(literal, type.element_count) ? 1 : type.element_count;
  const auto count = static_cast<size_t>(written <= kMostDecoded ? written : 1);
  std::vector<int64_t> bits(is_float ? 0 : count);
  std::vector<double> reals(is_float ? count : 0);
  if (!module_.details->ReadLiteral(module_, literal, bits, reals)) return {};
  if (written > kMostDecoded)
    return Mix(Mix(hash, literal.encoding), HashOf(module_.Text(literal.text)));
  for (const double number : reals) bits.push_back(std::bit_cast<int64_t>(number));
  if (std::ranges::count(bits, bits.front()) == std::ssize(bits)) bits.resize(1);
  for (const int64_t number : bits) hash = Mix(hash, number);
  return hash;
}

Hash Fingerprints::OfAttribute(AttributeId id) {
  if (id == kNone) return 0;
  if (attributes_[id] != 0) return attributes_[id];
  const Attribute& attribute = module_.attributes[id];
  Hash hash = 0;
  switch (attribute.kind) {
    case AttributeKind::kBool:
    case AttributeKind::kInt:
      hash = attribute.integer;
      break;
    case AttributeKind::kFloat:
      hash = std::bit_cast<uint64_t>(attribute.real);
      break;
    case AttributeKind::kString:
    case AttributeKind::kSymbol:
      hash = HashOf(AttributeView(module_, id).string());
      break;
    case AttributeKind::kOpaque:
      hash = HashOf(module_.Text(attribute.text));
      break;
    case AttributeKind::kType:
      hash = OfType(attribute.type);
      break;
    case AttributeKind::kLiteral:
      if (const std::optional<Hash> literal = OfLiteral(id)) {
        hash = *literal;
      } else {
        hash = id;
        is_unreadable_[id] = true;
      }
      break;
    case AttributeKind::kInts:
      for (const int64_t number : module_.Ints(attribute.items)) hash = Mix(hash, number);
      break;
    case AttributeKind::kList:
      for (const Entry& item : module_.Entries(attribute.items))
        hash = Mix(hash, OfAttribute(item.value));
      break;
    case AttributeKind::kDictionary:
      for (const Entry& entry : module_.Entries(attribute.items))
        hash += Mix(HashOf(module_.KeyName(entry.key)), OfAttribute(entry.value));
      break;
  }
  return attributes_[id] = Mix(hash, static_cast<uint64_t>(attribute.kind));
}

std::optional<Hash> Fingerprints::OfOperation(OpId id) {
  const Op& op = module_.ops[id];
  // A bitcast's result depends on layouts, which are left out here.
  if ((op.flags & HLOCHECK_OP_MALFORMED) != 0 || op.opcode == opcode::kBitcast ||
      (HasOwnEffect(module_, op) && op.opcode != opcode::kSdyShardingConstraint)) {
    return {};
  }
  Hash hash = Mix(1, op.opcode);
  for (const Entry& entry : module_.Entries(op.attributes)) {
    // Whether a collective has a channel changes what its groups mean. Which one does not.
    if (entry.key == key::kChannelId) ++hash;
    if (OnlyAnnotates(module_, op, entry.key)) continue;
    hash += Mix(entry.key < key::kCount ? entry.key : HashOf(module_.KeyName(entry.key)),
                OfAttribute(entry.value));
    // Elided constants can share one attribute, though their numbers differ.
    if (entry.value != kNone && is_unreadable_[entry.value]) hash += Mix(5, id);
  }
  return hash;
}

const Fingerprints::Function& Fingerprints::OfComputation(ComputationId id) {
  constexpr int kMostDepth = 100;
  std::optional<Function>& known = computations_[id];
  if (known) return *known;
  known.emplace();  // In case it calls itself.
  if (depth_ == kMostDepth) return *known;
  ++depth_;
  Function function = Describe(id);
  --depth_;
  return known.emplace(std::move(function));
}

Fingerprints::Function Fingerprints::Describe(ComputationId id) {
  const Computation& computation = module_.computations[id];
  if (computation.blocks.count != 1) return {};
  Function function;
  tsl::robin_map<ValueId, Hash, IdHash> values;
  for (const ValueId parameter : module_.Ids(computation.parameters))
    values.emplace(parameter, Mix(2, values.size()));
  const auto add = [&](Hash& hash, std::span<const ValueId> read) {
    for (const ValueId value : read) {
      const auto [found, is_new] = values.try_emplace(value, Mix(3, function.captures.size()));
      if (is_new) function.captures.push_back(value);
      hash = Mix(hash, found->second);
    }
  };
  for (const OpId next : module_.Ids(module_.blocks[computation.blocks.first].ops)) {
    const Op& op = module_.ops[next];
    std::optional<Hash> hash = OfOperation(next);
    if (!hash) return {};
    add(*hash, module_.Ids(op.operands));
    for (const ComputationId callee : module_.Ids(op.callees)) {
      const Function& inner = OfComputation(callee);
      if (!inner.hash) return {};
      add(*hash = Mix(*hash, *inner.hash), inner.captures);
    }
    for (uint32_t i = 0; i < op.results.count; ++i) {
      values.try_emplace(op.results.first + i,
                         Mix(Mix(*hash, i), OfType(module_.values[op.results.first + i].type)));
    }
  }
  add(function.hash.emplace(4), module_.Ids(computation.results));
  return function;
}

}  // namespace hlocheck
