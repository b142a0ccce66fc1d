package dev.hostgate.control;

import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/**
 * Has the caller's terminal pass on each key at once, unechoed, until this is closed.
 *
 * <p>A signal that ends the launcher kills this JVM, so that no shutdown hook would run. A child
 * therefore changes the mode, and changes it back when its pipe from the JVM closes.
 */
final class TerminalMode implements Closeable {
  /**
   * Ctrl-C and Ctrl-Z become keys, so that the usual ways out restore the mode before the shell has
   * the terminal again. After a kill the shell may have set a mode of its own, which is left alone.
   */
  private static final String KEEPER =
      """
      trap '' HUP INT QUIT TERM TSTP PIPE
      exec 3<&0 </dev/tty || exit
      before=$("$1" -g) && "$1" -icanon -echo -isig -ixon min 1 time 0 || exit
      trap '' TTOU
      changed=$("$1" -g)
      echo
      read -r <&3
      [[ $("$1" -g) != "$changed" ]] || "$1" "$before"
      """;

  private final Process restorer;

  TerminalMode(TrustedPrograms programs) throws IOException {
    ProcessBuilder builder;
    try {
      builder =
          new ProcessBuilder(programs.bash(), "-p", "-c", KEEPER, "hostgate", programs.stty());
    } catch (SandboxUnavailableException e) {
      throw new IOException(e.getMessage(), e);
    }
    builder.environment().clear();
    restorer = builder.directory(new File("/")).redirectError(Redirect.DISCARD).start();
    if (restorer.getInputStream().read() < 0) {
      throw new IOException("stty cannot set the terminal to take single keys");
    }
  }

  @Override
  public void close() throws IOException {
    restorer.getOutputStream().close();
    restorer.onExit().join();
  }
}
