#include "core/support/format.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

[[gnu::cold, gnu::noinline]] void FailOnEntity(Run& run, uint32_t entity) {
  run.Fail(Format("it asked for an attribute of entity kind {}, which has none", entity));
}

[[gnu::always_inline]] inline Range EntriesOf(Run& run, uint32_t entity, Id id) {
  const Module& module = run.module;
  switch (entity) {
    case HLOCHECK_ENTITY_OP:
      return run.Accepts(id, module.ops.size(), "op") ? module.ops[id].attributes : Range{};
    case HLOCHECK_ENTITY_MODULE:
      return module.module_attributes;
    case HLOCHECK_ENTITY_COMPUTATION:
      if (!run.Accepts(id, module.computations.size(), "computation")) return {};
      return module.computations[id].attributes;
    case HLOCHECK_ENTITY_ATTRIBUTE: {
      if (!run.Accepts(id, module.attributes.size(), "attribute")) return {};
      const Attribute& attribute = module.attributes[id];
      const bool has_entries =
          attribute.kind == AttributeKind::kList || attribute.kind == AttributeKind::kDictionary;
      return has_entries ? attribute.items : Range{};
    }
    default:
      FailOnEntity(run, entity);
      return {};
  }
}

[[gnu::noinline]] AttributeId FindAttributeNamed(const Module& module, Range entries,
                                                 std::string_view name) {
  for (const Entry& entry : module.Entries(entries)) {
    if (module.KeyName(entry.key) == name) return entry.value;
  }
  return kNone;
}

AttributeId FindAttributeOf(const hlocheck_module* view, uint32_t entity, Id id, KeyId key,
                            hlocheck_string name) {
  Run& run = Run::Of(view);
  const Range entries = EntriesOf(run, entity, id);
  if (key == kNone) return FindAttributeNamed(run.module, entries, FromAbi(name));
  const Entry* entry = run.module.FindEntry(entries, key);
  return entry != nullptr ? entry->value : kNone;
}

AttributeId AttributeItem(const hlocheck_module* view, uint32_t entity, Id id, uint32_t index,
                          hlocheck_string* name) {
  Run& run = Run::Of(view);
  const std::span<const Entry> entries = run.module.Entries(EntriesOf(run, entity, id));
  const Entry entry = index < entries.size() ? entries[index] : Entry();
  if (name != nullptr) *name = ToAbi(run.module.KeyName(entry.key));
  return entry.value;
}

[[gnu::noinline]] std::string_view StringOf(Run& run, AttributeId id) {
  const Attribute& attribute = run.module.attributes[id];
  const std::string_view text = run.module.Text(attribute.text);
  if (attribute.kind != AttributeKind::kString || attribute.encoding == 0) return text;
  const auto [found, is_new] = run.session.unescaped.try_emplace(id);
  if (is_new) found->second = run.module.details->Unescape(text);
  return found->second;
}

void Describe(Run& run, AttributeId id, hlocheck_attribute& read) {
  const Attribute& attribute = run.module.attributes[id];
  read.kind = static_cast<uint32_t>(attribute.kind);
  switch (attribute.kind) {
    case AttributeKind::kBool:
    case AttributeKind::kInt:
      read.integer = attribute.integer;
      break;
    case AttributeKind::kFloat:
      read.real = attribute.real;
      break;
    case AttributeKind::kString:
    case AttributeKind::kSymbol:
    case AttributeKind::kOpaque:
      read.string = ToAbi(StringOf(run, id));
      break;
    case AttributeKind::kInts:
      read.ints = run.module.Ints(attribute.items).data();
      [[fallthrough]];
    case AttributeKind::kList:
    case AttributeKind::kDictionary:
      read.count = attribute.items.count;
      break;
    case AttributeKind::kType:
      read.layout = attribute.layout;
      [[fallthrough]];
    case AttributeKind::kLiteral:
      read.type = attribute.type;
      break;
  }
}

void ReadAttribute(const hlocheck_module* view, AttributeId id, hlocheck_attribute* out) {
  Run& run = Run::Of(view);
  if (out == nullptr) return run.Fail("it passed read_attribute a null pointer");
  if (out->size < sizeof *out) {
    hlocheck_attribute whole{.size = sizeof whole};
    ReadAttribute(view, id, &whole);
    whole.size = out->size;
    std::memcpy(out, &whole, whole.size);
    return;
  }
  // Field by field, since the plugin reads them so at once.
  out->kind = HLOCHECK_ATTRIBUTE_ABSENT;
  out->integer = 0;
  out->real = 0;
  out->string = {};
  out->ints = nullptr;
  out->count = 0;
  out->type = out->layout = kNone;
  if (id != kNone && run.Accepts(id, run.module.attributes.size(), "attribute")) {
    Describe(run, id, *out);
  }
}

uint32_t ReadLiteralOf(const hlocheck_module* view, AttributeId id, int64_t* ints, double* reals,
                       uint64_t count) {
  Run& run = Run::Of(view);
  if (!run.Accepts(id, run.module.attributes.size(), "attribute")) return 0;
  const Attribute& literal = run.module.attributes[id];
  return literal.kind == AttributeKind::kLiteral &&
         run.module.details->ReadLiteral(run.module, literal, {ints, ints != nullptr ? count : 0},
                                         {reals, reals != nullptr ? count : 0});
}

}  // namespace

void OfferAttributes(hlocheck_host& host) {
  host.find_attribute = &FindAttributeOf;
  host.attribute_item = &AttributeItem;
  host.read_attribute = &ReadAttribute;
  host.read_literal = &ReadLiteralOf;
}

}  // namespace hlocheck
