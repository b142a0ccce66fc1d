package dev.hostgate.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.call.CliCall;
import dev.hostgate.report.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints lines on a call's standard output, and reads answers from its standard input. */
public final class TerminalDialogue implements Prompter {
  private static final int MAX_ANSWER = 1000;

  private final CliCall call;
  private boolean answering = true;

  public TerminalDialogue(CliCall call) {
    this.call = call;
  }

  void sayError(String line) {
    call.err().println("hostgate: " + Printable.escape(line));
  }

  public void say(String line) throws IOException {
    write(Printable.escape(line) + "\n");
  }

  public void say(List<String> lines) throws IOException {
    for (String line : lines) {
      say(line);
    }
  }

  /** Writes a question, and stays on its line. */
  void prompt(String question) throws IOException {
    write(question + " ");
  }

  @Override
  public String answer(String question, String keys) throws IOException {
    return Objects.requireNonNullElse(ask(question), "");
  }

  /** Asks a question. Any answer but yes counts as no. */
  public boolean confirm(String question) throws IOException {
    String answer = ask(question + " [y/N]");
    return "y".equals(answer) || "yes".equals(answer);
  }

  /** Asks for a line, and returns it as it was typed. */
  public String text(String question) throws IOException {
    return Objects.requireNonNullElse(line(question), "");
  }

  /**
   * Returns the next line in lower case. It returns null once the input has ended or a line is too
   * long.
   */
  @Nullable String ask(String prompt) throws IOException {
    String line = line(prompt);
    return line == null ? null : line.toLowerCase(Locale.ROOT);
  }

  private @Nullable String line(String prompt) throws IOException {
    if (!answering) {
      return null;
    }
    prompt(prompt);
    StringBuilder answer = new StringBuilder();
    int next = call.in().read();
    for (; next >= 0 && next != '\n' && answer.length() < MAX_ANSWER; next = call.in().read()) {
      answer.append((char) next);
    }
    if (next != '\n' || !call.invocation().isTerminal(0)) {
      write("\n");
    }
    boolean none = next < 0 ? answer.isEmpty() : next != '\n';
    answering = !none;
    return none ? null : answer.toString().strip();
  }

  private void write(String text) throws IOException {
    call.out().write(text.getBytes(UTF_8));
    call.out().flush();
  }
}
