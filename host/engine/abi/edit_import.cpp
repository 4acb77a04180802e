#include "host/engine/abi/edit_import.h"

#include <algorithm>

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
  explicit EditImporter(Run& run) : run_(run), module_(run.module) {}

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
        return AcceptsOp(given) &&
               Require(module_.ops[given.target].results.count == 1,
                       "replaces an op that has not just one result") &&
               ImportParts(given, given.types.count == 0 ? 0 : 1, edit);
      case EditKind::kInsertOp:
        if (!AcceptsOp(given) || !ImportParts(given, 1, edit)) return false;
        ++inserted_;
        return true;
      case EditKind::kSetAttributes:
        return AcceptsOp(given) && ImportParts(given, 0, edit);
      default:
        edit.index = given.index;
        return ImportIndexed(given, edit);
    }
  }

 private:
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
               ImportParts(given, 1, edit);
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

  bool ImportParts(const hlocheck_edit& given, size_t type_count, Edit& edit) {
    const auto parts = std::make_shared<NewParts>();
    edit.parts = parts;
    if (edit.kind == EditKind::kReplaceOp || edit.kind == EditKind::kInsertOp) {
      parts->opcode = given.opcode;
      parts->operands = CopyArray<ValueId>(given.operands);
      if (!run_.Accepts(given.opcode, opcode::kCount, "opcode")) return false;
      if (!std::ranges::all_of(parts->operands, [&](ValueId v) { return AcceptsValue(v); }))
        return false;
    }
    if (edit.kind != EditKind::kSetAttributes) {
      for (const hlocheck_edit_type& type : CopyArray<hlocheck_edit_type>(given.types)) {
        if (!ImportType(type, parts->types.emplace_back())) return false;
      }
    }
    if (edit.kind != EditKind::kSetType) {
      for (const auto& attribute : CopyArray<hlocheck_edit_attribute>(given.attributes)) {
        if (!ImportAttribute(attribute, parts->attributes.emplace_back())) return false;
      }
    }
    return Require(parts->types.size() == type_count, "does not have just one type");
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
                   "has a negative dimension");
  }

  bool ImportAttribute(const hlocheck_edit_attribute& given, NewAttribute& attribute) {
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
  size_t inserted_ = 0;
};

}  // namespace

std::vector<Edit> ImportEdits(Run& run, const hlocheck_array& edits) {
  EditImporter importer(run);
  const std::vector<hlocheck_edit> given = CopyArray<hlocheck_edit>(edits);
  std::vector<Edit> imported;
  imported.reserve(given.size());
  for (const hlocheck_edit& edit : given) {
    if (!importer.Import(edit, imported.emplace_back())) return {};
  }
  return imported;
}

}  // namespace hlocheck
