package dev.hostgate.tool.api;

/**
 * Knows one program's options and configuration the way the program does. A model is named in the
 * {@code ToolCatalog}, and has a public constructor that takes nothing or its catalogue entry.
 *
 * <p>One instance serves all threads, so it keeps no state. It must be deterministic: where a
 * variable, a file or the working folder has several possible values, the interpreter shows the
 * model one of them at a time and calls it again for the others.
 */
public interface ToolModel {
  /** Reports what the call may do. Reporting nothing says that it is offline. */
  void analyse(ToolCall call);

  /** Tells whether the arguments matter. If not, their patterns are not matched against files. */
  default boolean readsArguments() {
    return true;
  }
}
