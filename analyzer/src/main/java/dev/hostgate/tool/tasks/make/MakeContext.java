package dev.hostgate.tool.tasks.make;

import dev.hostgate.value.Snippet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lies outside a Makefile's own text. The model of make and lint each give their answers. */
public interface MakeContext {
  /**
   * The text of a Makefile.
   *
   * @param name the file's name for a person
   */
  record Source(String name, String text) {}

  /**
   * Tells whether one particular run is read. If not, every branch of a conditional counts, and a
   * variable that the file does not set is unknown.
   */
  boolean isOneRun();

  /** Returns a variable of make's environment, or null. */
  @Nullable String environment(String name);

  /** Returns what {@code $(shell command)} may expand to; at least one text. */
  List<Snippet> shell(Snippet command);

  /** Returns the texts that an included file may have; none if it is missing. */
  List<Source> include(String name);

  /** Returns the value of {@code wildcard}, {@code abspath}, {@code realpath} or {@code file}. */
  String fileFunction(String function, List<String> arguments);

  /** Says that a part of the Makefile cannot be followed. */
  void unreadable();

  /** Charges the reading or making of a text. */
  default void charge(int length) {}

  /** Is shown each line that is neither part of a recipe nor of a {@code define}. */
  default void statement(Snippet line, String file) {}
}
