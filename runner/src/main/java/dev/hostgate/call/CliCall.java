package dev.hostgate.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.Hostgate;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.report.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** An invocation with its streams: all that a subcommand may know of its caller. */
public record CliCall(
    Invocation invocation, Launcher launcher, InputStream in, OutputStream out, PrintStream err) {
  /** Prints the text and returns the status. */
  public int finish(String text, int status) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
    return status;
  }

  /**
   * Has the launcher repeat the call in a separate JVM, if this JVM is the server. Call it before
   * anything that changes settings, streams its output or uses the caller's descriptors, and before
   * any side effect.
   */
  public void requireOwnProcess() {
    if (invocation.isShared()) {
      throw new NeedsOwnJvmException();
    }
  }

  public void warn(List<String> warnings) {
    for (String warning : warnings) {
      err.println("hostgate: warning: " + Printable.escape(warning));
    }
  }

  /** Returns the bash text that an operand stands for, which is standard input for a dash. */
  public String command(String operand) throws BadInputException, IOException {
    if (!operand.equals("-")) {
      return operand;
    }
    byte[] bytes = in.readNBytes(Hostgate.MAX_COMMAND_BYTES + 1);
    if (bytes.length > Hostgate.MAX_COMMAND_BYTES) {
      // It will be refused for its size, and may have been cut in the middle of a character.
      return new String(bytes, UTF_8);
    }
    String command = Utf8.decode(bytes, "the command");
    if (command.indexOf('\0') >= 0) {
      throw new BadInputException("the command holds a NUL byte, which bash cannot be given");
    }
    return command;
  }
}
