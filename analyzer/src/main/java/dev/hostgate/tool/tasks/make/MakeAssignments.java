package dev.hostgate.tool.tasks.make;

import com.google.common.base.Suppliers;
import dev.hostgate.tool.tasks.make.MakeValue.Export;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Carries out assignments, with make's rules of precedence. */
record MakeAssignments(MakeVariables variables, MakeExpander expander) {
  /** Sets a global variable. */
  void assign(MakeAssignment assignment, Origin origin) {
    List<String> names = expander.expandAll(assignment.name());
    for (String written : names) {
      String name = written.strip();
      expander.requireKnown(name);
      List<MakeValue> values = result(assignment, name, origin, false);
      if (names.size() > 1) {
        values.addAll(variables.global(name));
      }
      variables.set(name, values);
    }
  }

  /**
   * Expands what make expands on reading a target's assignment, and returns the forms in which to
   * give it to {@link #assignForTarget}.
   */
  List<MakeAssignment> prepareForTarget(MakeAssignment assignment) {
    List<MakeAssignment> prepared = new ArrayList<>();
    for (String name : expander.expandAll(assignment.name())) {
      expander.requireKnown(name);
      if (isImmediate(assignment.operator())) {
        for (String value : expand(assignment)) {
          prepared.add(assignment.with(name, ":=", value.replace("$", "$$")));
        }
      } else {
        prepared.add(assignment.with(name, assignment.operator(), assignment.value()));
      }
    }
    return prepared;
  }

  void assignForTarget(MakeAssignment assignment, boolean certain) {
    String name = assignment.name();
    List<MakeValue> values = result(assignment, name, Origin.FILE, true);
    // A private value holds for the target, but not for its prerequisites.
    if (!certain || assignment.modifiers().contains("private")) {
      values.addAll(variables.get(name));
    }
    variables.setForTarget(name, values);
  }

  void export(String name, Export export) {
    expander.requireKnown(name);
    variables.set(name, variables.global(name).stream().map(each -> each.with(export)).toList());
  }

  /** Sets a variable as make itself does. */
  void preset(String name, String value) {
    variables.set(name, List.of(new MakeValue(value, false, Origin.FILE, Export.DEFAULT)));
  }

  private List<MakeValue> result(
      MakeAssignment assignment, String name, Origin given, boolean forTarget) {
    Origin origin = assignment.modifiers().contains("override") ? Origin.OVERRIDE : given;
    String operator = assignment.operator();
    // The commands in an immediate value run even if it is overridden.
    Supplier<List<String>> expanded =
        isImmediate(operator)
            ? Suppliers.ofInstance(expand(assignment))
            : Suppliers.memoize(() -> expand(assignment));
    List<MakeValue> values = new ArrayList<>(1);
    for (MakeValue old : forTarget ? variables.get(name) : variables.global(name)) {
      Export export = export(assignment, origin, old);
      boolean outranked =
          old.origin().compareTo(origin) > 0 && !(forTarget && old.origin() == Origin.OVERRIDE);
      if (outranked || (operator.equals("?=") && old.isDefined())) {
        values.add(old.with(export));
      } else if (operator.equals("undefine")) {
        values.add(new MakeValue("", false, Origin.UNDEFINED, Export.NO));
      } else if (operator.equals("+=") && old.isDefined()) {
        for (String more : old.recursive() ? List.of(assignment.value()) : expanded.get()) {
          values.add(new MakeValue(appended(old.text(), more), old.recursive(), origin, export));
        }
      } else if (isImmediate(operator)) {
        expanded.get().forEach(text -> values.add(new MakeValue(text, false, origin, export)));
      } else {
        values.add(new MakeValue(assignment.value(), true, origin, export));
      }
    }
    return values;
  }

  private String appended(String old, String more) {
    expander.charge(old.length());
    if (old.length() > MakeExpander.MAX_LENGTH) {
      return variables.unknown();
    }
    return old.isEmpty() || more.isEmpty() ? old + more : old + " " + more;
  }

  private static Export export(MakeAssignment assignment, Origin origin, MakeValue old) {
    if (assignment.modifiers().contains("unexport")) {
      return Export.NO;
    }
    if (assignment.modifiers().contains("export") || origin == Origin.COMMAND_LINE) {
      return Export.YES;
    }
    return old.isDefined() ? old.export() : Export.DEFAULT;
  }

  private static boolean isImmediate(String operator) {
    return operator.startsWith(":") || operator.equals("!=");
  }

  private List<String> expand(MakeAssignment assignment) {
    return assignment.operator().equals("!=")
        ? expander.outputs(assignment.value())
        : expander.expandAll(assignment.value());
  }
}
