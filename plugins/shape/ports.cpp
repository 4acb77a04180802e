#include "ports.h"

#include "port_table.h"

namespace shape {
namespace {

// Calls `visit(index, port)` for each of `count` values, while it returns true.
template <class Visit>
bool ForEachPort(const PortList& ports, size_t count, Visit visit) {
  size_t singles = 0;
  size_t lists = 0;
  for (size_t port = 0; port < ports.size() && ports[port] != 0; ++port) {
    ++((ports[port] & kMany) != 0 ? lists : singles);
  }
  const size_t share = lists == 0 || count < singles ? 0 : (count - singles) / lists;
  size_t index = 0;
  for (size_t port = 0; port < singles + lists && index < count; ++port) {
    for (size_t left = (ports[port] & kMany) != 0 ? share : 1; left > 0; --left) {
      if (!visit(index++, port)) return false;
    }
  }
  return true;
}

[[gnu::cold]] bool FailOperandType(const Subject& op, const Operand& operand, const OpPorts& ports,
                                   size_t port) {
  const TypeClasses& classes = op.type_classes();
  const Classes allowed = ports.operands[port] & ~kMany;
  const Classes refused = classes.Of(operand) & ~allowed;
  const bool is_in_element = operand.element() && (allowed & kElementClasses) != 0 &&
                             (refused & kFormClasses) == 0 && (refused & kElementClasses) != 0;
  const std::string input = ports.first_input == 0 ? "" : Format("I{}", ports.first_input + port);
  return op.Citing(input.c_str())
      .Fail(is_in_element ? kElementType : kOperand, operand, "{} needs {}, but {}", op,
            classes.Need(operand, allowed), operand.described());
}

[[gnu::cold]] bool FailResultType(const Subject& op, size_t index, Classes allowed) {
  const Shape declared = op.declared(index);
  op.Suspect({}, index);
  op.Fail(kResult, op.type_place(), "{} declares `{}`, but its result needs {}", op, declared,
          op.type_classes().Need(declared, allowed & ~kMany));
  const bool has_dynamic_twin = op.is("broadcast"_op, "iota"_op, "reshape"_op);
  if (has_dynamic_twin && declared.dynamic_dims() != 0) {
    op.fault().Help("stablehlo.dynamic_{} takes the sizes as an operand",
                    op.spelling().substr(op.spelling().find('.') + 1));
  }
  return false;
}

bool RequireOperandTypes(const Subject& op, const OpPorts& ports) {
  const TypeClasses& classes = op.type_classes();
  const List<Value> operands = op.operands();
  return ForEachPort(ports.operands, operands.size(), [&](size_t index, size_t port) {
    const Value value = operands[index];
    const Classes found =
        op.is_revised(value) ? classes.Of(op.input(index)) : classes.Of(value.type());
    return (found & ~ports.operands[port]) == 0 ||
           FailOperandType(op, op.input(index), ports, port);
  });
}

// For rules that the types leave nothing to say about.
bool CheckNothingMore(const Subject& /*op*/) { return true; }

const OpCheck kPortsOnly(kOperand,
                         {"composite", "return", "stablehlo.einsum", "stablehlo.torch_index_select",
                          "stablehlo.unary_einsum"},
                         Infer<CheckNothingMore>);

}  // namespace

bool RunBetweenPorts(const Subject& op, OpRule rule) {
  const OpPorts* ports = PortsOf(op);
  if (ports == nullptr) return rule(op);
  if (!RequireOperandTypes(op, *ports)) return false;

  const List<Value> results = op.results();
  size_t wrong = 0;
  Classes allowed = 0;
  Classes refused = 0;
  ForEachPort(ports->results, results.size(), [&](size_t index, size_t port) {
    const Classes found = op.type_classes().Of(results[index].type()) & ~ports->results[port];
    if (found == 0 || (refused != 0 && (found & kFormClasses) == 0)) return true;
    wrong = index;
    allowed = ports->results[port];
    refused = found;
    return (refused & kFormClasses) == 0;
  });
  if (refused == 0) return rule(op);
  const bool has_form = (refused & kFormClasses) == 0 && (allowed & kElementClasses) != 0;
  return (!has_form || rule(op)) && FailResultType(op, wrong, allowed);
}

}  // namespace shape
