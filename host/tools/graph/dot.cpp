#include "host/tools/graph/dot.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/ir/string_attribute.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kFaultColor = "#c62828";
constexpr std::string_view kFaintColor = "#666666";
constexpr size_t kLabelWidth = 48;
constexpr size_t kLongestMessage = 400;
constexpr size_t kMostTypesInLabel = 4;
constexpr size_t kMostFindingsShown = 3;

// By EdgeKind.
constexpr std::string_view kEdgeStyles[] = {
    "",
    R"( [style=dotted])",
    R"( [style=dashed color="#888888"])",
    R"( [color="#c62828" fontcolor="#c62828" penwidth=2.5 label=" leak"])",
};

std::string Clipped(std::string_view text, size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && ContinuesCharacter(text[most])) --most;
  return std::string(text.substr(0, most)) + "...";
}

// For an HTML-like label, in which Graphviz still expands `\N` and its like.
std::string LabelText(std::string_view text) {
  return Replaced(XmlEscaped(Clipped(text, 2 * kLabelWidth)), "\\", "\\\\");
}

std::string Wrapped(std::string_view message) {
  const std::string clipped = Clipped(message, kLongestMessage);
  std::vector<std::string> lines(1);
  for (const std::string_view word : Split(clipped, ' ')) {
    if (!lines.back().empty() && lines.back().size() + word.size() >= kLabelWidth) {
      lines.emplace_back();
    }
    lines.back().append(lines.back().empty() ? "" : " ").append(word);
  }
  std::ranges::transform(lines, lines.begin(), &LabelText);
  return Join(lines, "<br/>");
}

std::string SmallLine(std::string_view color, std::string_view markup) {
  return Format(R"(<br/><font point-size="10" color="{}">{}</font>)", color, markup);
}

class DotWriter {
 public:
  DotWriter(const Module& module, const Neighbourhood& shown, std::span<const Finding> findings)
      : module_(module), shown_(shown) {
    for (const Finding& finding : findings) {
      if (shown.nodes.contains(finding.op)) findings_[finding.op].push_back(&finding);
    }
    for (const auto& [node, hidden] : shown.nodes) {
      ComputationId inner = shown.ComputationOf(node);
      frames_[inner].nodes.push_back(node);
      for (; inner != kNone; inner = OuterFrame(inner))
        frames_[OuterFrame(inner)].inner.insert(inner);
    }
  }

  std::string Text() {
    text_ = R"(digraph hlocheck {
  graph [fontname="Helvetica" fontsize=12 labelloc=b labeljust=r newrank=true]
  node [fontname="Helvetica" fontsize=12 shape=box style="filled,rounded" fillcolor=white]
  node [margin="0.2,0.08"]
  edge [fontname="Helvetica" fontsize=11]
)";
    WriteFrame(kNone, "  ");
    for (const auto& [from, to, kind] : shown_.edges) {
      text_ += Format("  n{} -> n{}{}\n", from, to, kEdgeStyles[static_cast<size_t>(kind)]);
    }
    return text_ + "}\n";
  }

 private:
  struct Contents {
    std::vector<NodeId> nodes;
    std::set<ComputationId> inner;
  };

  // Only a region is drawn inside another computation.
  ComputationId OuterFrame(ComputationId id) const {
    return module_.computations[id].owner != kNone ? module_.computations[id].parent : kNone;
  }

  // Recurses no deeper than regions nest.
  void WriteFrame(ComputationId id, const std::string& indent) {
    for (const NodeId node : frames_[id].nodes) text_ += indent + NodeStatement(node);
    for (const ComputationId inner : frames_[id].inner) {
      text_ += Format("{0}subgraph cluster_{1} {{\n{0}  graph [{2}]\n", indent, inner,
                      FrameStyle(inner));
      WriteFrame(inner, indent + "  ");
      text_ += indent + "}\n";
    }
  }

  std::string FrameStyle(ComputationId id) const {
    const OpId caller = shown_.CallerOf(id);
    const Id code = caller != kNone ? module_.ops[caller].opcode : kNone;
    const std::string_view name = module_.Text(module_.computation_sources[id].name);
    std::string title(name);
    std::string_view fill = "#f5f5f5";
    if (code == opcode::kComposite) {
      title =
          Format("composite {}: {}", StringAttribute(module_, caller, key::kCompositeName), name);
      fill = "#e3f2fd";
    } else if (code == opcode::kFusion) {
      title = Format("fusion {}: {}", module_.OpName(caller), name);
      fill = "#fff8e1";
    } else if (const OpId owner = module_.computations[id].owner; owner != kNone) {
      title = Format("region of {}", module_.OpSpelling(owner));
    }
    return Format(R"(label=<{} > style="filled,rounded" color="#999999" fillcolor="{}")",
                  LabelText(title), fill);
  }

  std::string TypesText(Range values) const {
    std::vector<std::string> types;
    for (uint32_t i = 0; i < values.count && i < kMostTypesInLabel; ++i) {
      types.push_back(
          TypeText(module_, module_.values[values.first + i].type, kNone, kMostTypesInLabel));
    }
    return Join(types, ", ") + (values.count > types.size() ? ", ..." : "");
  }

  std::string OpcodeText(OpId op) const {
    const std::string detail = StringAttribute(module_, op, key::kCompositeName) +
                               StringAttribute(module_, op, key::kCustomCallTarget);
    return std::string(module_.OpSpelling(op)) + (detail.empty() ? "" : " " + detail);
  }

  std::string NodeLabel(NodeId node) const {
    const Range values = shown_.ValuesOf(node);
    const std::string_view name =
        values.count != 0 ? module_.Text(module_.value_names[values.first]) : "";
    const std::string_view sigil = module_.dialect == Dialect::kHlo ? "" : "%";
    std::vector<std::string> lines;
    if (!name.empty()) lines.push_back(Format("<b>{}{}</b>", sigil, LabelText(name)));
    if (shown_.IsOp(node)) lines.push_back(LabelText(OpcodeText(node)));
    if (values.count != 0) lines.push_back(LabelText(TypesText(values)));
    return Join(lines, "<br/>");
  }

  std::string NodeStatement(NodeId node) {
    std::string label = NodeLabel(node);
    const std::vector<const Finding*>& findings = findings_[node];
    for (size_t i = 0; i < std::min(findings.size(), kMostFindingsShown); ++i) {
      label += SmallLine(kFaultColor,
                         Wrapped(Format("{} [{}]", findings[i]->message, findings[i]->rule->id)));
    }
    if (findings.size() > kMostFindingsShown) {
      label +=
          SmallLine(kFaultColor, Counted(findings.size() - kMostFindingsShown, "more finding"));
    }
    if (const size_t hidden = shown_.nodes.at(node); hidden != 0) {
      label += SmallLine(kFaintColor, Counted(hidden, "more neighbour"));
    }
    return Format(
        "n{} [label=<{}>{}{}]\n", node, label, node == shown_.centre ? " penwidth=3" : "",
        findings.empty() ? "" : Format(R"( color="{}" fillcolor="#ffebee")", kFaultColor));
  }

  const Module& module_;
  const Neighbourhood& shown_;
  std::map<NodeId, std::vector<const Finding*>> findings_;
  std::map<ComputationId, Contents> frames_;  // kNone is the whole picture.
  std::string text_;
};

}  // namespace

std::string DotText(const Module& module, const Neighbourhood& shown,
                    std::span<const Finding> findings) {
  return DotWriter(module, shown, findings).Text();
}

}  // namespace hlocheck
