#include "origins.h"

namespace hlocheck::cost {
namespace {

// Stands for a site where the SDK wants an op or a node.
struct PlacedSite {
  const hlocheck_module* abi_module() const { return site.op.abi_module(); }
  Place place() const { return site.place(); }

  Site site;
};

// A function that several scopes call has names that start from its own top.
std::string Joined(const std::string& prefix, std::string_view label) {
  constexpr size_t kLongestPrefix = 1000;
  const std::string_view top = std::string_view(prefix).substr(0, prefix.find('/'));
  if (prefix.empty() || label.substr(0, label.find('/')) == top) return std::string(label);
  return Format("{}/{}", prefix.substr(0, kLongestPrefix), label);
}

}  // namespace

std::string_view LineOf(Site site) { return site.op ? SourceLineOf(PlacedSite{site}) : ""; }

std::string OpNameOf(Op op) {
  if (op.results().empty()) return std::string(op.spelling());
  if (op.module().is_hlo()) return NameOf(op.result());
  // Each function numbers its values anew.
  Computation function = op.computation();
  while (function.is_region()) function = function.owner().computation();
  return Format("{} in {}", NameOf(op.result()), NameOf(function));
}

std::string Origins::GroupOf(Site site) {
  std::string name(grouping_ == Grouping::kLine ? LineOf(site) : "");
  if (name.empty() && grouping_ != Grouping::kOp) name = ScopeOf(site);
  return name.empty() ? OpNameOf(site.op) : name;
}

std::string Origins::ScopeOf(Site site) {
  const std::string path = PathOf(site);
  const size_t slash = path.rfind('/');
  return slash == std::string::npos ? "" : path.substr(0, slash);
}

std::string Origins::PathOf(Site site) {
  std::string_view label = site.op.results().empty() ? "" : site.op.result().label();
  // XLA joins the names of the ops that it has merged.
  label = label.substr(0, label.find(';'));
  return site.instance ? Joined(PrefixOf(site.instance), label) : std::string(label);
}

// flow/1 and the readers bound how deep instances nest.
const std::string& Origins::PrefixOf(Instance instance) {
  if (const auto found = prefixes_.find(instance.id()); found != prefixes_.end())
    return found->second;
  std::string prefix;
  if (const Instance parent = instance.parent()) {
    const Op caller = instance.caller();
    prefix = caller.is("call"_op) ? PathOf({parent, caller}) : PrefixOf(parent);
    while (prefix.ends_with('/')) prefix.pop_back();
  }
  return prefixes_[instance.id()] = std::move(prefix);
}

}  // namespace hlocheck::cost
