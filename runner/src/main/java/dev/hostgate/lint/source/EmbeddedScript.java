package dev.hostgate.lint.source;

import dev.hostgate.value.Snippet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One shell text of a file. The scripts of a job run in turn, and share the files that they write.
 *
 * @param setup shell text that runs first, to set the variables and the folder
 * @param isolated its variables and functions end with it
 * @param label what the file calls this, where {@code code} is only an equivalent command, as for
 *     FROM
 */
public record EmbeddedScript(String setup, Snippet code, boolean isolated, @Nullable String label) {
  public static EmbeddedScript isolated(String setup, Snippet code) {
    return new EmbeddedScript(setup, code, true, null);
  }

  /** Returns a script that starts a program without a shell. */
  public static EmbeddedScript program(String setup, List<Snippet> argv) {
    return isolated(setup, Snippet.join(" ", argv.stream().map(Snippet::quoted).toList()));
  }

  /** Returns a script that does what {@code label} does with an operand, by way of a command. */
  public static EmbeddedScript equivalent(
      String label, int offset, String command, Snippet operand) {
    Snippet code = new Snippet.Builder(offset).add(command + " ").add(operand.quoted()).build();
    return new EmbeddedScript("", code, true, label);
  }

  /** Returns a script that pulls an image unless the job has built it. */
  public static EmbeddedScript image(String label, Snippet image) {
    return equivalent(label, image.offset(0), "docker create --", image);
  }

  public static EmbeddedScript fetch(String label, int offset, Snippet url) {
    return equivalent(label, offset, "curl -g --url", url);
  }
}
