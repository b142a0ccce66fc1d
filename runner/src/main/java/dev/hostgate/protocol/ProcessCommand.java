package dev.hostgate.protocol;

import java.util.ArrayList;
import java.util.List;

/**
 * A program for the launcher to start.
 *
 * @param folder where it starts; empty for the launcher's own folder
 * @param arguments its arguments, starting with its own name
 * @param environment all of its variables, which need not be UTF-8
 * @param attachment text to put in a file whose descriptor becomes the last argument, or empty
 */
public record ProcessCommand(
    String folder,
    String program,
    List<String> arguments,
    List<byte[]> environment,
    String attachment) {

  Message message() {
    List<String> words = new ArrayList<>(List.of(program));
    words.addAll(arguments);
    return Message.of(MessageType.EXEC, folder, words, environment, attachment);
  }

  /** Leaves the environment out, so that it cannot reach a log. */
  @Override
  public String toString() {
    return program;
  }
}
