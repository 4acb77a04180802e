// The module's `input_output_alias` and `buffer_donor`.
#include <hlocheck/sdk.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "ignored.h"

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kAlias({
    .name = "alias",
    .summary = "An alias or a donor names an array that exists and is not given away twice.",
    .explanation = "An aliased output is written into its parameter's buffer. A `must-alias` "
                   "needs equal shapes and layouts, and on a layout-sensitive target any alias "
                   "needs equal sizes.",
    .example = "HloModule m, input_output_alias={ {}: (1, {}) }\n"
               "ENTRY main {\n"
               "  x = f32[4] parameter(0)\n"
               "  ROOT minus = f32[4] negate(x)\n"
               "}",
});

const Rule kAliasSize({
    .name = "alias-size",
    .severity = Severity::kWarning,
    .summary = "An aliased output has as many bytes as its parameter.",
    .explanation = "XLA rejects the module once it has assigned layouts. This often comes from "
                   "donating an argument whose output is sharded differently.",
    .example = "HloModule m, input_output_alias={ {}: (0, {}) }\n"
               "ENTRY main {\n"
               "  x = f32[8] parameter(0)\n"
               "  ROOT half = f32[4] slice(x), slice={[0:4]}\n"
               "}",
});

// Absent if a dimension is unbounded.
std::optional<int64_t> SizeInBytes(TypeWithLayout array) {
  const int64_t count = array.type.element_count();
  if (count == kUnbounded) return std::nullopt;
  const int64_t packed_bits = array.layout ? array.layout.element_bits() : 0;
  return BytesOfElements(count, StoredBits(array.type.element().bits(), packed_bits));
}

// A part of a parameter, or of the output.
struct Buffer {
  static Buffer Input(Attribute entry) {
    return {entry["parameter_number"_key].integer(), entry["parameter_index"_key].ints()};
  }
  static Buffer Output(Attribute entry) { return {{}, entry["output_index"_key].ints()}; }

  std::string whole() const {
    return parameter ? Format("parameter {}", *parameter) : "the output";
  }
  std::string text() const {
    return index.empty() ? whole() : Format("index {} of {}", index, whole());
  }
  bool operator<(const Buffer& other) const {
    if (parameter != other.parameter) return parameter < other.parameter;
    return std::ranges::lexicographical_compare(index, other.index);
  }

  std::optional<int64_t> parameter;
  Ints index;
};

class AliasChecker {
 public:
  AliasChecker(Computation entry, Context& context)
      : entry_(entry),
        context_(context),
        layout_(context.module().attribute("entry_computation_layout"_key)) {}

  void CheckAlias(Attribute alias) {
    const Place place = context_.module().place("input_output_alias"_key);
    const Buffer input = Buffer::Input(alias);
    const Buffer output = Buffer::Output(alias);
    // XLA lists them in order, which makes the hints good ones.
    const size_t output_count = aliased_outputs_.size();
    aliased_outputs_.insert(aliased_outputs_.end(), output);
    if (aliased_outputs_.size() == output_count) {
      context_.Report(kIgnoredDeclaration, place,
                      "{} is aliased twice, and XLA ignores its alias to {}", output, input);
      return;
    }
    const std::optional<TypeWithLayout> output_type = FindArray(output, place);
    const std::optional<TypeWithLayout> input_type = FindArray(input, place);
    if (!output_type || !input_type) return;
    const size_t input_count = output_by_input_.size();
    const auto first = output_by_input_.try_emplace(output_by_input_.end(), input, output);
    if (output_by_input_.size() == input_count) {
      context_
          .Report(kAlias, place, "{} is aliased to both {} and {}", input, first->second, output)
          .Help("a buffer can hold only one output; remove one of the aliases");
    } else if (alias["kind"_key].string() == "must-alias" && *input_type != *output_type) {
      context_
          .Report(kAlias, place, "{} is `{}`, but it must alias {}, which is `{}`", output,
                  *output_type, input, *input_type)
          .Note(ValueOf(input).place(), "{} is declared here", input.whole())
          .Help("give both one shape, layout and memory space, or use `may-alias`");
    } else {
      CheckSizes(input, *input_type, output, *output_type, place);
    }
  }

  void CheckDonor(Attribute donor) const {
    const Place place = context_.module().place("buffer_donor"_key);
    const Buffer input = Buffer::Input(donor);
    if (!FindArray(input, place) || !output_by_input_.contains(input)) return;
    context_
        .Report(kAlias, place, "{} is a buffer donor, but it is already aliased to {}", input,
                output_by_input_.at(input))
        .Note(context_.module().place("input_output_alias"_key), "the alias is here")
        .Help("remove it from `buffer_donor`");
  }

 private:
  void CheckSizes(const Buffer& input, TypeWithLayout input_type, const Buffer& output,
                  TypeWithLayout output_type, Place place) const {
    const std::optional<int64_t> input_size = SizeInBytes(input_type);
    const std::optional<int64_t> output_size = SizeInBytes(output_type);
    if (!input_size || !output_size || *input_size == *output_size) return;
    context_
        .Report(context_.layout_sensitive() ? kAlias : kAliasSize, place,
                "{} (`{}`, {}) is aliased to {} (`{}`, {})", output, output_type.type,
                Counted(*output_size, "byte"), input, input_type.type, Counted(*input_size, "byte"))
        .Note(ValueOf(input).place(), "{} is declared here", input.whole())
        .Help("alias only buffers of one size");
  }

  Value ValueOf(const Buffer& buffer) const {
    return buffer.parameter ? entry_.parameters()[*buffer.parameter] : entry_.results().front();
  }

  // The entry layout has the last word on memory spaces, so it is preferred to the op's type.
  TypeWithLayout WholeType(const Buffer& buffer) const {
    const Attribute declared = buffer.parameter ? layout_["parameter_types"_key][*buffer.parameter]
                                                : layout_["result_types"_key][0];
    return declared ? TypeWithLayout::Of(declared) : TypeWithLayout::Of(ValueOf(buffer));
  }

  // Reports a buffer that is not there, or is no array.
  std::optional<TypeWithLayout> FindArray(const Buffer& buffer, Place place) const {
    const size_t count = entry_.parameters().size();
    if (buffer.parameter && static_cast<uint64_t>(*buffer.parameter) >= count) {
      context_.Report(kAlias, place, "there is no {}: `{}` has {}", buffer.whole(), entry_,
                      Counted(count, "parameter"));
      return std::nullopt;
    }
    const TypeWithLayout whole = WholeType(buffer);
    if (!whole.type.is_known() || !ValueOf(buffer).op().passed()) return std::nullopt;
    const std::optional<TypeWithLayout> part = whole.At(buffer.index);
    if (part && (part->type.is_array() || part->type.is_buffer())) return part;
    const std::string message =
        part
            ? Format("{} is `{}`, but only an array can share its buffer", buffer, part->type)
            : Format("{} is `{}`, which has no index {}", buffer.whole(), whole.type, buffer.index);
    context_.Report(kAlias, place, "{}", message)
        .Note(ValueOf(buffer).place(), "{} is declared here", buffer.whole());
    return std::nullopt;
  }

  Computation entry_;
  Context& context_;
  Attribute layout_;
  std::set<Buffer> aliased_outputs_;
  std::map<Buffer, Buffer> output_by_input_;
};

void CheckAliasing(Module module, Context& context) {
  const Computation entry = module.entry();
  if (!module.is_hlo() || !entry || !entry.root() || entry.has_bad_signature()) return;
  AliasChecker checker(entry, context);
  for (const Attribute alias : module.attribute("input_output_alias"_key))
    checker.CheckAlias(alias);
  for (const Attribute donor : module.attribute("buffer_donor"_key)) checker.CheckDonor(donor);
}

const ModuleCheck kAliasCheck(kAlias, CheckAliasing);

}  // namespace
}  // namespace hlocheck::structure
