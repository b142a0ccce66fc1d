package dev.hostgate.tool.tasks.make;

/**
 * One thing that a variable may be.
 *
 * @param recursive the text is expanded each time that it is used
 */
record MakeValue(String text, boolean recursive, Origin origin, Export export) {
  static final MakeValue UNDEFINED = new MakeValue("", false, Origin.UNDEFINED, Export.DEFAULT);

  /** Where a value comes from, weakest first. */
  enum Origin {
    UNDEFINED("undefined"),
    DEFAULT("default"),
    ENVIRONMENT("environment"),
    FILE("file"),
    ENVIRONMENT_OVERRIDE("environment override"),
    COMMAND_LINE("command line"),
    OVERRIDE("override"),
    AUTOMATIC("automatic");

    /** What {@code $(origin …)} says. */
    final String label;

    Origin(String label) {
      this.label = label;
    }
  }

  /** Whether commands get the variable. */
  enum Export {
    DEFAULT,
    YES,
    NO
  }

  boolean isDefined() {
    return origin != Origin.UNDEFINED;
  }

  MakeValue with(Export changed) {
    return new MakeValue(text, recursive, isDefined() ? origin : Origin.FILE, changed);
  }
}
