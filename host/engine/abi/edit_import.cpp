#include "host/engine/abi/edit_import.h"

#include <algorithm>
#include <set>

#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/changes.h"
#include "core/support/format.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

// Each function fails the run, and gives false, if what it imports is malformed.
class EditImporter {
 public:
  EditImporter(Run& run, size_t edit_count)
      : run_(run), module_(run.module), edit_count_(edit_count) {}

  bool Import(const hlocheck_edit& given, Edit& edit) {
    edit = {static_cast<EditKind>(given.kind), given.target};
    switch (edit.kind) {
      case EditKind::kEraseOp:
        return AcceptsOp(given);
      case EditKind::kEraseComputation:
        return run_.Accepts(given.target, module_.computations.size(), "computation") &&
               Require(module_.computations[given.target].owner == kNone, "erases a region");
      case EditKind::kReplaceUses:
        edit.value = given.value;
        return run_.Accepts(given.target, module_.values.size(), "value") &&
               AcceptsValue(edit.value);
      case EditKind::kReplaceOp:
        return AcceptsOp(given) && ImportReplacement(given, edit);
      case EditKind::kInsertOp:
        if (!AcceptsOp(given) ||
            ImportParts(given, std::max(given.types.count, 1U), edit) == nullptr) {
          return false;
        }
        inserted_ += given.types.count;
        return true;
      case EditKind::kSetAttributes:
        return AcceptsOp(given) && ImportParts(given, 0, edit) != nullptr;
      case EditKind::kOutline:
        return ImportOutline(given, edit);
      default:
        edit.index = given.index;
        return ImportIndexed(given, edit);
    }
  }

 private:
  bool ImportReplacement(const hlocheck_edit& given, Edit& edit) {
    const uint32_t results = module_.ops[given.target].results.count;
    if (!Require(results != 0, "replaces an op that has no result")) return false;
    const bool takes_any = given.types.count == 0 || module_.dialect == Dialect::kHlo;
    NewParts* parts = ImportParts(given, takes_any ? given.types.count : results, edit);
    if (parts != nullptr && parts->types.size() > results) {
      parts->types = {NewType{.members = parts->types}};
    }
    return parts != nullptr;
  }

  bool ImportOutline(const hlocheck_edit& given, Edit& edit) {
    NewParts* parts = ImportParts(given, 0, edit);
    if (parts == nullptr) return false;
    parts->outlined = CopyArray<OpId>(given.ops);
    const Id by = given.opcode;
    return Require(edit_count_ == 1, "outlines ops, but is not its finding's only edit") &&
           Require(by == opcode::kComposite || by == opcode::kCall || by == opcode::kFusion,
                   "outlines ops into what is no composite, call or fusion") &&
           Require(!parts->outlined.empty(), "outlines no op") &&
           std::ranges::all_of(parts->outlined,
                               [&](OpId op) { return run_.Accepts(op, module_.ops.size(), "op"); });
  }

  bool ImportIndexed(const hlocheck_edit& given, Edit& edit) {
    switch (edit.kind) {
      case EditKind::kSetOperand:
        edit.value = given.value;
        return AcceptsOperand(given) && AcceptsValue(edit.value);
      case EditKind::kDropOperand:
        return AcceptsOperand(given);
      case EditKind::kDropResult:
        return AcceptsOp(given) &&
               run_.Accepts(given.index, DroppableResults(module_, given.target), "result");
      case EditKind::kSetType:
        return AcceptsOp(given) &&
               run_.Accepts(given.index, module_.ops[given.target].results.count, "result") &&
               ImportParts(given, 1, edit) != nullptr;
      default:
        return Require(false, Format("is of the unknown kind {}", given.kind));
    }
  }

  bool Require(bool holds, std::string_view fault) {
    if (!holds) run_.Fail(Format("it proposed an edit that {}", fault));
    return holds;
  }
  bool AcceptsOp(const hlocheck_edit& given) {
    return run_.Accepts(given.target, module_.ops.size(), "op");
  }
  bool AcceptsOperand(const hlocheck_edit& given) {
    return AcceptsOp(given) &&
           run_.Accepts(given.index, module_.ops[given.target].operands.count, "operand");
  }
  bool AcceptsValue(ValueId value) {
    return run_.Accepts(value, module_.values.size() + inserted_, "value");
  }

  // Null if they are malformed.
  NewParts* ImportParts(const hlocheck_edit& given, size_t type_count, Edit& edit) {
    const auto parts = std::make_shared<NewParts>();
    edit.parts = parts;
    if (edit.kind != EditKind::kSetAttributes && edit.kind != EditKind::kSetType) {
      parts->opcode = given.opcode;
      parts->operands = CopyArray<ValueId>(given.operands);
      if (!run_.Accepts(given.opcode, opcode::kCount, "opcode")) return nullptr;
      if (!std::ranges::all_of(parts->operands, [&](ValueId v) { return AcceptsValue(v); }))
        return nullptr;
    }
    if (edit.kind != EditKind::kSetAttributes && edit.kind != EditKind::kOutline) {
      for (const hlocheck_edit_type& type : CopyArray<hlocheck_edit_type>(given.types)) {
        if (!ImportType(type, parts->types.emplace_back())) return nullptr;
      }
    }
    if (edit.kind != EditKind::kSetType &&
        !ImportAttributes(given.attributes, 0, parts->attributes)) {
      return nullptr;
    }
    return Require(parts->types.size() == type_count, "does not have one type for each result")
               ? parts.get()
               : nullptr;
  }

  bool ImportType(const hlocheck_edit_type& given, NewType& type) {
    if (given.type != kNone) {
      type = {given.type, given.layout};
      return run_.Accepts(given.type, module_.types.size(), "type") &&
             (given.layout == kNone ||
              run_.Accepts(given.layout, module_.layouts.size(), "layout"));
    }
    if (!Require(given.rank <= kMaxRank && (given.rank == 0 || given.dims != nullptr),
                 "has no valid list of dimensions")) {
      return false;
    }
    type = {.element = given.element, .dims = {given.dims, given.dims + given.rank}};
    return run_.Accepts(given.element, module_.elements.size(), "element type") &&
           Require(std::ranges::all_of(type.dims, [](int64_t dim) { return dim >= 0; }),
                   "has a negative dimension") &&
           ImportLayout(given, type.array_layout);
  }

  bool ImportLayout(const hlocheck_edit_type& given, NewLayout& layout) {
    layout = {{}, std::string(FromAbi(given.tiles)), given.memory_space, given.element_bits};
    if (given.minor_to_major != nullptr) {
      layout.minor_to_major.assign(given.minor_to_major, given.minor_to_major + given.rank);
    }
    return Require(layout.tiles.find_first_not_of("0123456789(),*") == std::string::npos,
                   "has tiles that are not of the form `(8,128)(2,1)`");
  }

  // `depth` counts the dictionaries around them.
  bool ImportAttributes(const hlocheck_array& given, uint32_t depth,
                        std::vector<NewAttribute>& attributes) {
    if (!Require(depth < kMaxAttributeDepth, "nests dictionaries too deeply")) return false;
    std::set<std::string_view> keys;
    for (const auto& each : CopyArray<hlocheck_edit_attribute>(given)) {
      if (!ImportAttribute(each, depth, attributes.emplace_back())) return false;
      if (depth == 0) continue;
      const std::string_view key = FromAbi(each.key);
      if (!Require(
              each.kind != HLOCHECK_ATTRIBUTE_ABSENT && each.kind != HLOCHECK_ATTRIBUTE_LITERAL,
              Format("gives `{}` a kind of value that no dictionary can hold", key)) ||
          !Require(keys.insert(key).second, Format("has `{}` twice in a dictionary", key))) {
        return false;
      }
    }
    return true;
  }

  bool ImportAttribute(const hlocheck_edit_attribute& given, uint32_t depth,
                       NewAttribute& attribute) {
    attribute = {std::string(FromAbi(given.key)), given.kind};
    if (!Require(!attribute.key.empty(), "has an attribute with no key")) return false;
    switch (given.kind) {
      case HLOCHECK_ATTRIBUTE_ABSENT:
        return true;
      case HLOCHECK_ATTRIBUTE_BOOL:
      case HLOCHECK_ATTRIBUTE_INT:
        attribute.ints = {given.integer};
        return true;
      case HLOCHECK_ATTRIBUTE_FLOAT:
        attribute.reals = {given.real};
        return true;
      case HLOCHECK_ATTRIBUTE_STRING:
        attribute.string = FromAbi(given.string);
        return true;
      case HLOCHECK_ATTRIBUTE_DICTIONARY:
        return ImportAttributes(given.items, depth + 1, attribute.items);
      case HLOCHECK_ATTRIBUTE_INTS:
      case HLOCHECK_ATTRIBUTE_LITERAL:
        if (given.ints != nullptr) {
          attribute.ints.assign(given.ints, given.ints + given.count);
        } else if (given.reals != nullptr && given.kind == HLOCHECK_ATTRIBUTE_LITERAL) {
          attribute.reals.assign(given.reals, given.reals + given.count);
        }
        return Require(attribute.ints.size() + attribute.reals.size() == given.count,
                       "has a null list of elements");
      default:
        return Require(false,
                       Format("gives `{}` a kind of value that cannot be set", attribute.key));
    }
  }

  Run& run_;
  const Module& module_;
  size_t edit_count_;
  size_t inserted_ = 0;
};

}  // namespace

std::vector<Edit> ImportEdits(Run& run, const hlocheck_array& edits) {
  const std::vector<hlocheck_edit> given = CopyArray<hlocheck_edit>(edits);
  EditImporter importer(run, given.size());
  std::vector<Edit> imported;
  imported.reserve(given.size());
  for (const hlocheck_edit& edit : given) {
    if (!importer.Import(edit, imported.emplace_back())) return {};
  }
  return imported;
}

}  // namespace hlocheck
