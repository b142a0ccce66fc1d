package dev.hostgate.lint.read;

import dev.hostgate.text.Snippet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One shell text of a file. The pieces of a job run in turn, and share the files that they write.
 *
 * @param setup shell text that runs first, to set the variables and the folder
 * @param isolated its variables and functions end with it
 * @param label what the file calls this, where {@code code} only stands in for it, as for FROM
 */
public record Piece(String setup, Snippet code, boolean isolated, @Nullable String label) {
  static Piece isolated(String setup, Snippet code) {
    return new Piece(setup, code, true, null);
  }

  /** Returns a piece that starts a program without a shell. */
  static Piece program(String setup, List<Snippet> argv) {
    return isolated(setup, Snippet.join(" ", argv.stream().map(Snippet::quoted).toList()));
  }

  /** Returns a piece that does what {@code label} does with an operand, by way of a command. */
  static Piece standIn(String label, int offset, String command, Snippet operand) {
    Snippet code = new Snippet.Builder(offset).add(command + " ").add(operand.quoted()).build();
    return new Piece("", code, true, label);
  }

  /** Returns a piece that pulls an image unless the job has built it. */
  static Piece image(String label, Snippet image) {
    return standIn(label, image.offset(0), "docker create --", image);
  }

  static Piece fetch(String label, int offset, Snippet url) {
    return standIn(label, offset, "curl -g --url", url);
  }
}
