#include "core/formats/mlir/op_attributes.h"

#include <algorithm>

#include "core/formats/mlir/literals.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

bool OpAttributes::Keep(const AttributeInfo& info, const Entry& entry, AttributeId value) {
  entries_.push_back({maker_.Key(info.key()), value, entry.span});
  return true;
}

bool OpAttributes::Refuse(const AttributeInfo& info, const Entry& entry, std::string_view wanted) {
  if (!module_.findings.empty() && module_.is_text) {
    const Span last = module_.findings.back().span;
    if (last.begin >= entry.span.begin && last.end <= entry.span.end)
      return false;  // Said already.
  }
  Finding& finding = builder_.Report(ReaderRule::kAttributeValue, entry.span,
                                     Format("`{}` must be {}", info.name(), wanted));
  if (info.subkind == Subkind::kI64Array && maker_.SubkindOf(entry.value) == Subkind::kLiteral) {
    finding.help =
        "only releases before StableHLO 1.0 write `dense<...>` here; list the numbers as in "
        "`array<i64: 0, 1>`";
  }
  return false;
}

bool OpAttributes::IsListOf(Subkind subkind, AttributeId id) const {
  return maker_.SubkindOf(id) == Subkind::kList &&
         std::ranges::all_of(module_.Entries(module_.attributes[id].items), [&](const Entry& item) {
           return maker_.SubkindOf(item.value) == subkind;
         });
}

std::optional<OpAttributes::Table> OpAttributes::ReadTable(AttributeId id, ElementId element,
                                                           size_t rank) {
  if (maker_.SubkindOf(id) != Subkind::kLiteral) return {};
  const Attribute& literal = module_.attributes[id];
  const Type& type = module_.types[literal.type];
  if (type.element != element || type.dims.count != rank || type.dynamic_dims != 0) return {};
  const std::span<const int64_t> dims = module_.Ints(type.dims);
  // No valid table repeats one number this often, so short text cannot claim much memory.
  const int64_t most = std::max(literal.text.size(), 2 * kMaxRank);
  if (type.element_count > most || dims.front() > most) return {};
  Table table{std::vector<int64_t>(type.element_count), static_cast<size_t>(dims.front()),
              static_cast<size_t>(dims.back())};
  if (!DecodeLiteral(module_, literal, table.cells, {})) return {};
  return table;
}

AttributeId OpAttributes::Rows(const Table& table) {
  std::vector<Entry> rows;
  for (size_t row = 0; row < table.rows; ++row) {
    const auto cells = std::span(table.cells).subspan(row * table.columns, table.columns);
    rows.push_back({kNone, builder_.AddIntList(cells), {}});
  }
  return builder_.AddList(rows);
}

bool OpAttributes::AddTable(const AttributeInfo& info, const Entry& entry) {
  const bool is_groups = info.translation == Translation::kGroups;
  if (is_groups && maker_.SubkindOf(entry.value) == Subkind::kMeshReplicaGroups) {
    return Keep(info, entry, entry.value);
  }
  // A printer may elide any large literal. The op is then not wrong, but cannot be checked.
  if (maker_.SubkindOf(entry.value) == Subkind::kLiteral &&
      module_.attributes[entry.value].encoding == kElidedLiteral) {
    return false;
  }
  const std::optional<Table> table = ReadTable(entry.value, element::kS64, 2);
  if (is_groups) {
    if (!table) return Refuse(info, entry, "a `tensor<GxNxi64>` that lists each group's devices");
    const Entry groups{key::kGroups, Rows(*table), entry.span};
    return Keep(info, entry, builder_.AddDictionary({&groups, 1}));
  }
  if (!table || table->columns != 2) {
    return Refuse(info, entry,
                  info.translation == Translation::kPairs
                      ? "a `tensor<Nx2xi64>` that lists each source and its target"
                      : "a `tensor<Nx2xi64>` that lists each dimension's low and high padding");
  }
  if (info.translation == Translation::kPairs) return Keep(info, entry, Rows(*table));
  std::vector<int64_t> column(table->rows);
  for (size_t side = 0; side < 2; ++side) {
    for (size_t row = 0; row < table->rows; ++row) column[row] = table->cells[2 * row + side];
    entries_.push_back({side == 0 ? key::kPaddingLow : key::kPaddingHigh,
                        builder_.AddIntList(column), entry.span});
  }
  return true;
}

bool OpAttributes::AddLists(const AttributeInfo& info, const Entry& entry) {
  const bool is_layouts = info.translation == Translation::kLayouts;
  const std::string_view wanted =
      is_layouts ? "a list of `tensor<Nxindex>`" : "a list of lists of integers";
  if (!IsListOf(info.subkind, entry.value)) return Refuse(info, entry, wanted);
  const Range items = module_.attributes[entry.value].items;
  std::vector<Entry> lists;
  for (const Entry& item : module_.Entries(items)) {
    std::optional<Table> table = is_layouts ? ReadTable(item.value, element::kIndex, 1) : Table();
    if (!table) return Refuse(info, entry, wanted);
    if (!is_layouts) {
      for (const Entry& cell : module_.Entries(module_.attributes[item.value].items)) {
        const Attribute& number = module_.attributes[cell.value];
        if (number.kind != AttributeKind::kInt) return Refuse(info, entry, wanted);
        table->cells.push_back(number.integer);
      }
    }
    lists.push_back({kNone, builder_.AddIntList(table->cells), item.span});
  }
  return Keep(info, entry, builder_.AddList(lists));
}

bool OpAttributes::AddScalar(const AttributeInfo& info, const Entry& entry) {
  const Attribute number = module_.attributes[entry.value];
  if (number.kind == AttributeKind::kLiteral) return Keep(info, entry, entry.value);
  const bool is_real = number.kind == AttributeKind::kFloat;
  const ElementId element = maker_.TypeOfNumber(entry.value);
  if (element == kNone) return Refuse(info, entry, "a number with its type");
  const std::string text = is_real ? Format("{:e}", number.real) : std::to_string(number.integer);
  const bool is_finite = text.find('n') == std::string::npos;
  return Keep(info, entry,
              builder_.Add({.kind = AttributeKind::kLiteral,
                            .encoding = is_finite ? kNumberLiteral : kElidedLiteral,
                            .type = builder_.InternType({.element = element}),
                            .text = builder_.AddText(text)}));
}

bool OpAttributes::Add(const AttributeInfo& info, const Entry& entry) {
  const Subkind subkind = maker_.SubkindOf(entry.value);
  const Attribute value = module_.attributes[entry.value];
  const std::string_view wanted = InfoOf(info.subkind).name;
  switch (info.translation) {
    case Translation::kGroups:
    case Translation::kPadding:
    case Translation::kPairs:
      return AddTable(info, entry);
    case Translation::kIntegerLists:
    case Translation::kLayouts:
      return AddLists(info, entry);
    case Translation::kScalar:
      return AddScalar(info, entry);
    case Translation::kCallees:
    case Translation::kEach:
      if (!IsListOf(info.subkind, entry.value)) {
        return Refuse(info, entry, Format("a list, with each item {}", wanted));
      }
      if (info.translation == Translation::kEach) return Keep(info, entry, entry.value);
      for (const Entry& item : module_.Entries(value.items)) {
        callees_.push_back({item.value, entry.span, false});
      }
      return true;
    case Translation::kNumbered:
      if (subkind != Subkind::kI32) break;
      if (const AttributeId named = maker_.Enumerator(info.subkind, value.integer);
          named != kNone) {
        return Keep(info, entry, named);
      }
      break;
    case Translation::kOrDictionary:
      if (subkind == info.subkind || subkind == Subkind::kDictionary)
        return Keep(info, entry, entry.value);
      return Refuse(info, entry, Format("{} or a dictionary", wanted));
    default:
      break;
  }
  if (subkind != info.subkind) return Refuse(info, entry, wanted);
  switch (info.translation) {
    case Translation::kAsList:
      return Keep(info, entry, builder_.AddIntList({&value.integer, 1}));
    case Translation::kCallee:
      callees_.push_back({entry.value, entry.span, true});
      return true;
    case Translation::kLastOfTwo:
      if (value.items.count != 2) return Refuse(info, entry, "an `array<i32>` of two numbers");
      return Keep(info, entry, builder_.AddInt(module_.Ints(value.items)[1]));
    case Translation::kSpread:
      for (const Entry& field : module_.Entries(value.items)) {
        entries_.push_back({field.key, field.value, entry.span});
      }
      return true;
    case Translation::kUnlessFirst:
      return InfoOf(subkind).words.starts_with(module_.Text(value.text)) ||
             Keep(info, entry, entry.value);
    default:
      return Keep(info, entry, entry.value);
  }
}

void OpAttributes::AddDefaults(const OpInfo& op, std::span<const ValueId> operands) {
  const auto add = [&](KeyId key, std::initializer_list<int64_t> ints) {
    entries_.push_back({key, builder_.AddIntList({ints.begin(), ints.size()}), {}});
  };
  if (op.opcode == opcode::kSort &&
      std::ranges::count(entries_, key::kDimensions, &Entry::key) == 0) {
    add(key::kDimensions, {-1});
  } else if (op.name == "stablehlo.dot" && !operands.empty()) {
    const int64_t rank = module_.types[module_.values[operands[0]].type].dims.count;
    add(key::kLhsBatchDims, {});
    add(key::kRhsBatchDims, {});
    add(key::kLhsContractingDims, {std::max<int64_t>(rank - 1, 0)});
    add(key::kRhsContractingDims, {0});
  }
}

OpAttributes::Translated OpAttributes::Translate(const OpInfo* op, std::span<const Entry> written,
                                                 std::span<const ValueId> operands,
                                                 std::optional<Span> where) {
  entries_.clear();
  others_.clear();
  callees_.clear();
  bool is_whole = true;
  for (const Entry& entry : written) {
    is_whole &= entry.value != kNone;
    others_.push_back(&entry);
    if (maker_.HasHugeMesh(entry.value)) {
      builder_.Report(ReaderRule::kDevices,
                      entry.span.empty() ? where.value_or(Span{}) : entry.span,
                      Format("a mesh has more devices than the limit of {}", kMaxDevices));
    }
  }
  for (std::string_view words = op != nullptr ? op->attributes : ""; !words.empty();) {
    const std::string_view word = TakeWord(words);
    const AttributeInfo& info = AttributeOf(word);
    const Entry* found = nullptr;
    std::erase_if(others_, [&](const Entry* entry) {
      const bool is_it = module_.KeyName(entry->key) == info.name();
      if (is_it) found = entry;
      return is_it;
    });
    if (found != nullptr) {
      is_whole &= found->value != kNone && Add(info, *found);
    } else if (word.back() != '?' && where) {
      builder_.Report(ReaderRule::kMissingAttribute, *where,
                      Format("`{}` needs the attribute `{}`", op->name, info.name()));
    }
  }
  if (op != nullptr) AddDefaults(*op, operands);
  for (const Entry* entry : others_) {
    if (entry->value != kNone && (op == nullptr || entry->key >= key::kCount)) {
      entries_.push_back(*entry);
    }
  }
  return {builder_.AddEntries(entries_), callees_, is_whole};
}

}  // namespace hlocheck::stablehlo
