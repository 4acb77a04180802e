#include "core/formats/mlir/bytecode/entry_reader.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/formats/mlir/bytecode/dialects.h"
#include "core/formats/mlir/literals.h"
#include "core/ir/decoded_elements.h"
#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {

void EntryReader::ReportUnknownCode(std::string_view noun, uint64_t code) {
  const std::string message = Format("VHLO has no {} with the code {}", noun, code);
  if (!tables_.file.is_newer_artifact) Fail(message);
  builder().ReportUnknown(ReaderRule::kUnknownAttribute, where(), message, message);
}

// Entries are unique, so two with different places differ.
std::string EntryReader::OpaqueName(char sigil) const {
  return Format("{}{}<encoded at byte {}>", sigil,
                tables_.file.dialects[entry_.dialect].name.substr(0, kLongestName), where().begin);
}

AttributeId EntryReader::OpaqueAttribute() {
  return builder().AddString(builder().AddText(OpaqueName('#')), AttributeKind::kOpaque);
}

TypeId EntryReader::OpaqueType() { return types().Opaque(OpaqueName('!')); }

AttributeId EntryReader::Enumerator(Subkind subkind, uint64_t number) {
  const AttributeId enumerator = attributes().Enumerator(subkind, number);
  if (enumerator != kNone) return enumerator;
  Fail(Format("{} cannot have the number {}", InfoOf(subkind).name, number));
}

AttributeId EntryReader::Number() {
  const ElementId element = types().AsElement(Type());
  if (element == kNone) Fail("a number's type is not that of a number");
  const Element record = module().elements[element];
  if (record.bits == 0 || record.bits > 64 || record.component != kNone) return OpaqueAttribute();
  int64_t integer = 0;
  double real = 0;
  DecodedElements(module(), element, {&integer, 1}, {&real, 1})
      .SetBits(0, record.bits <= 8 ? Byte() : Signed());
  return record.kind == HLOCHECK_ELEMENT_FLOAT ? attributes().Float(real, element)
                                               : attributes().Integer(integer, element);
}

AttributeId EntryReader::Literal() {
  const AttributeId id = ElidedLiteral();
  Attribute& literal = builder().module().attributes[id];
  if (literal.kind != AttributeKind::kLiteral) return id;
  literal.encoding = stablehlo::kRawLiteral;
  literal.text = Take(Varint());
  const uint8_t first = literal.text.empty() ? 0 : module().Text(literal.text)[0];
  if (stablehlo::FitsRawBytes(module(), literal.type, literal.text.size(), first)) return id;
  builder().Report(ReaderRule::kLiteral, where(),
                   Format("{} bytes are not the elements of a `{}`", literal.text.size(),
                          TypeText(module(), literal.type)));
  throw Unsound{};
}

AttributeId EntryReader::ResourceLiteral() {
  const AttributeId id = ElidedLiteral();
  if (const uint64_t handle = Varint(); handle < tables_.file.blobs.size()) {
    stablehlo::AttachBlob(builder().module(), id, stablehlo::kRawLiteral,
                          tables_.file.blobs[handle]);
  }
  return id;
}

AttributeId EntryReader::ElidedLiteral() {
  const TypeId id = Type();
  const hlocheck::Type& type = module().types[id];
  if (type.kind == HLOCHECK_TYPE_OPAQUE) return OpaqueAttribute();  // A vector, say.
  if (type.kind == HLOCHECK_TYPE_ARRAY && type.dynamic_dims == 0) {
    return builder().Add({.kind = AttributeKind::kLiteral,
                          .encoding = stablehlo::kElidedLiteral,
                          .type = id,
                          .text = {}});
  }
  builder().Report(ReaderRule::kLiteral, where(),
                   Format("a literal needs a tensor type with a static shape, not `{}`",
                          TypeText(module(), id, kNone, kMaxRank)));
  throw Unsound{};
}

// A function's type is an attribute with parts, where any other type is one id.
AttributeId EntryReader::TypeAttribute() {
  const Container& file = tables_.file;
  const Container::Encoded& entry = file.types[Cursor(*this).Index(file.types.size(), "type")];
  EntryReader function(tables_, entry);
  if (entry.is_text || !IsFunctionCode(file.DialectOf(entry), function.Varint())) {
    return builder().AddType(Type());
  }
  const std::vector<TypeId> inputs = function.Types();
  return attributes().FunctionType(inputs, function.Types());
}

AttributeId EntryReader::Any() {
  const AttributeId id = tables_.Attribute(*this);
  if (id == kNone) throw Unsound{};
  return id;
}

AttributeId EntryReader::Optional() {
  const auto [index, is_present] = VarintAndFlag();
  if (!is_present) return kNone;
  const AttributeId id =
      tables_.Attribute(AsIndex(index, tables_.file.attributes.size(), "attribute"));
  if (id == kNone) throw Unsound{};
  return id;
}

AttributeId EntryReader::List(Subkind subkind) {
  std::vector<Entry> items(Count());
  for (Entry& item : items) item.value = Any();
  const AttributeId list = attributes().List(items, where(), subkind);
  if (list == kNone) throw Unsound{};
  return list;
}

AttributeId EntryReader::ListOf(Subkind item, Subkind subkind) {
  return attributes().Tag(CheckedList(List(), item), subkind);
}

AttributeId EntryReader::Dictionary() {
  std::vector<Entry> entries(Count());
  for (Entry& entry : entries) {
    entry.key = tables_.Key(Of(Subkind::kString));
    entry.value = Any();
  }
  return attributes().Dictionary(entries, where());
}

AttributeId EntryReader::Checked(AttributeId id, Subkind subkind) {
  if (attributes().SubkindOf(id) == subkind) return id;
  Fail(Format("a part of an attribute must be {}", InfoOf(subkind).name));
}

AttributeId EntryReader::CheckedList(AttributeId id, Subkind item) {
  const Range items = module().attributes[Checked(id, Subkind::kList)].items;
  tables_.ChargeItems(items.count);
  for (const Entry& entry : module().Entries(items)) Checked(entry.value, item);
  return id;
}

AttributeId EntryReader::SubAxis() {
  const int64_t sizes[] = {Signed(), Signed()};
  return builder().AddIntList(sizes);
}

AttributeId EntryReader::Axis(AttributeId name, AttributeId sub_axis) {
  if (sub_axis == kNone) return Record(Subkind::kAxis, {name});
  const Attribute part = module().attributes[sub_axis];
  if (part.kind != AttributeKind::kInts || part.items.count != 2) {
    Fail("an axis has something else in place of its sub-axis");
  }
  return Record(Subkind::kAxis, {name, builder().AddInt(module().Ints(part.items)[0]),
                                 builder().AddInt(module().Ints(part.items)[1])});
}

AttributeId EntryReader::Mesh(AttributeId axes, AttributeId device_ids_literal) {
  const std::optional<std::vector<int64_t>> ids =
      device_ids_literal == kNone ? std::vector<int64_t>()
                                  : stablehlo::ElementsOf(module(), device_ids_literal);
  if (!ids) Fail("a mesh has something else in place of its device ids");
  return Record(Subkind::kMesh,
                {CheckedList(axes, Subkind::kMeshAxis), builder().AddIntList(*ids)});
}

// VHLO has a string for a symbol.
AttributeId EntryReader::MeshOrName() {
  const AttributeId id = Any();
  const Subkind subkind = attributes().SubkindOf(id);
  if (subkind == Subkind::kString)
    return builder().AddString(module().attributes[id].text, AttributeKind::kSymbol);
  return subkind == Subkind::kSymbol ? id : Checked(id, Subkind::kMesh);
}

TypeId EntryReader::Type() {
  const TypeId id = tables_.Type(*this);
  if (id == kUnknownType) throw Unsound{};
  return id;
}

std::vector<TypeId> EntryReader::Types() {
  std::vector<TypeId> list(Count());
  for (TypeId& type : list) type = Type();
  return list;
}

TypeId EntryReader::Tensor(bool has_encoding) {
  AttributeId encoding = has_encoding ? Any() : kNone;
  if (has_encoding && attributes().SubkindOf(encoding) != Subkind::kBounds &&
      module().attributes[encoding].kind != AttributeKind::kOpaque) {
    encoding = builder().AddString(builder().AddText(Format("#encoding{}", encoding)),
                                   AttributeKind::kOpaque);
  }
  const std::vector<int64_t> dims = Dims();
  return types().Tensor(dims, Type(), encoding, where());
}

// It is known by its text, which spells each part anew.
TypeId EntryReader::Function() {
  const std::array sides{Types(), Types()};
  for (const std::vector<TypeId>& side : sides) {
    for (const TypeId part : side) {
      tables_.Charge(TypeText(module(), part, kNone, stablehlo::kMostMembersSpelled).size());
    }
  }
  return types().Function(sides[0], sides[1]);
}

TypeId EntryReader::Quantized(bool is_per_axis) {
  stablehlo::Quantization parameters;
  parameters.is_signed = (Varint() & 1U) != 0;
  const ElementId storage = types().AsElement(Type());
  parameters.storage_bits = storage == kNone ? 0 : module().elements[storage].bits;
  parameters.expressed = Type();
  if (is_per_axis) {
    parameters.dimension = static_cast<int64_t>(Varint());
  } else {
    parameters.scales = {RawDouble()};
    parameters.zero_points = {Signed()};
  }
  parameters.storage_min = Signed();
  parameters.storage_max = Signed();
  if (is_per_axis) {
    parameters.scales.resize(Count());
    for (double& scale : parameters.scales) scale = RawDouble();
    parameters.zero_points = SignedList();
  }
  if (parameters.scales.size() != parameters.zero_points.size()) {
    Fail("a quantized type does not have a zero point for each scale");
  }
  return types().Quantized(parameters, where());
}

double EntryReader::RawDouble() { return std::bit_cast<double>(Signed()); }

std::vector<int64_t> EntryReader::SignedList() {
  std::vector<int64_t> list(Count());
  for (int64_t& item : list) item = Signed();
  return list;
}

// MLIR's `?` is the least integer. Any other negative size must stay a mistake, -1 included.
std::vector<int64_t> EntryReader::Dims() {
  std::vector<int64_t> dims = SignedList();
  for (int64_t& size : dims) {
    if (size < 0) size = size == INT64_MIN ? HLOCHECK_UNBOUNDED : INT64_MIN;
  }
  return dims;
}

}  // namespace hlocheck::bytecode
