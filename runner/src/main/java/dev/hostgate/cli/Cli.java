package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.Invocation;
import dev.hostgate.call.NeedsOwnJvmException;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.report.Printable;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.run.CommandRunner;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.OptionalInt;

/** Answers one invocation. It uses no global state, so several can share a JVM. */
public final class Cli {
  static final int ERROR = 2;

  private final CliCall call;

  public Cli(
      Invocation invocation,
      Launcher launcher,
      InputStream in,
      OutputStream out,
      OutputStream err) {
    call = new CliCall(invocation, launcher, in, out, new PrintStream(err, true, UTF_8));
  }

  /** Returns the exit status. */
  public int execute() {
    try {
      if (call.invocation().isShared() && !call.invocation().serverMayAnswer()) {
        call.requireOwnProcess();
      }
      if (call.invocation().isWrapped() && !call.invocation().isPerCommandCall()) {
        return fail("that call cannot be made from inside hostgate wrap");
      }
      return answer(call.invocation().arguments());
    } catch (NeedsOwnJvmException e) {
      throw e;
    } catch (BadInputException | SettingsException e) {
      return fail(String.valueOf(e.getMessage()));
    } catch (InvalidPathException e) {
      return fail("a file name cannot be used: " + e.getReason());
    } catch (IOException e) {
      return fail("input or output failed: " + e.getMessage());
    } catch (RuntimeException | Error e) {
      // The exception's own message may quote the command, including its secrets.
      return fail("internal error (" + e.getClass().getSimpleName() + ")");
    }
  }

  private int answer(List<String> arguments)
      throws BadInputException, SettingsException, IOException {
    Subcommand subcommand = Subcommands.of(arguments);
    if (subcommand != null) {
      OptionalInt status = subcommand.shortcut(arguments.subList(1, arguments.size()), call);
      if (status.isPresent()) {
        return status.getAsInt();
      }
    }
    return ArgumentSyntax.dispatch(subcommand, arguments, call);
  }

  private int fail(String message) {
    String prefix = "hostgate: ";
    for (String line : SecretMasking.mask(message).split("\n", -1)) {
      call.err().println(prefix + Printable.escape(line));
      prefix = "  ";
    }
    return call.invocation().isRun() ? CommandRunner.NOT_STARTED : ERROR;
  }
}
