package dev.hostgate.sandbox;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the launcher does to put one command in the sandbox.
 *
 * @param steps sets the variables and calls the functions of fence.sh
 * @param permissions what holds for each path, or null if files are not fenced
 */
public record Fence(ShellText steps, @Nullable Permissions permissions) {
  static final class Builder {
    private final ShellText steps = new ShellText();
    private final List<String> arguments = new ArrayList<>();
    private boolean guarding;

    /** Adds to what is put before the command's own arguments. */
    Builder arguments(List<String> more) {
      arguments.addAll(more);
      return this;
    }

    Builder set(String variable, Object value) {
      steps.assign(variable, value.toString());
      return this;
    }

    Builder add(String array, List<String> values) {
      steps.append(array, values);
      return this;
    }

    /** The function finds the arguments so far, and may add to them. */
    Builder call(String function, List<String> values) {
      flush().call(function, values);
      return this;
    }

    /** As {@link #call}, for a function of guards.sh, which a reader need not parse. */
    Builder guard(String function, List<String> values) {
      return guarded().call(function, values);
    }

    /** Has the launcher load guards.sh, which starts the relay. */
    Builder guarded() {
      if (!guarding) {
        guarding = true;
        steps.call("load", List.of("guards"));
      }
      return this;
    }

    Fence build(@Nullable Permissions permissions) {
      return new Fence(flush(), permissions);
    }

    private ShellText flush() {
      steps.append("fence", arguments);
      arguments.clear();
      return steps;
    }
  }
}
