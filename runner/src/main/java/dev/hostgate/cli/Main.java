package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.call.Invocation;
import dev.hostgate.protocol.ConnectedLauncher;
import dev.hostgate.protocol.LauncherConnection;
import dev.hostgate.protocol.Message;
import dev.hostgate.protocol.MessageType;
import dev.hostgate.run.CrashRecovery;
import dev.hostgate.run.RunNotes;
import dev.hostgate.server.Server;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Path;

/**
 * The JVM's entry point. The launcher starts it with {@code --connection} and a descriptor for one
 * call, or with {@code --serve} and the arguments of {@link Server#serve}.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    try {
      System.exit(start(args));
    } catch (IOException | RuntimeException | Error e) {
      // If it were not caught, the JVM's other threads would keep running. The launcher reports the
      // exit.
      System.exit(Cli.ERROR);
    }
  }

  private static int start(String[] args) throws IOException {
    Path launcher = Invocation.ownLauncher();
    if (args.length == 4 && args[0].equals("--serve")) {
      Server.serve(
          Path.of(args[1]),
          Path.of(args[2]),
          args[3],
          launcher,
          (connection, first) -> answer(connection, first, launcher, true));
    } else if (args.length == 2 && args[0].equals("--connection")) {
      new ClassPreloader().start();
      LauncherConnection connection = LauncherConnection.inherited(Integer.parseInt(args[1]));
      int status = answer(connection, connection.receive(), launcher, false);
      connection.send(Message.of(MessageType.EXIT, status));
    } else if (args.length == 3 && args[0].equals("--warm-up")) {
      WarmupCalls.run(args[1], args[2]);
    } else {
      System.err.println("hostgate: start it through its launcher, the file named hostgate");
      return Cli.ERROR;
    }
    return 0;
  }

  /** Takes a launcher's first message, and returns the exit status. */
  static int answer(LauncherConnection connection, Message first, Path path, boolean shared)
      throws IOException {
    ConnectedLauncher launcher = new ConnectedLauncher(connection, !shared);
    boolean recovers = first.type() == MessageType.RECOVER && !shared;
    boolean calls = first.type() == MessageType.CALL || first.type() == MessageType.WRAPPED_CALL;
    if ((!calls && !recovers) || first.number(0) != LauncherConnection.VERSION) {
      throw new ProtocolException("the launcher speaks another version of the protocol");
    }
    if (recovers) {
      for (String note : CrashRecovery.parse(first.texts(1)).run()) {
        launcher.err().write((RunNotes.line(note) + "\n").getBytes(UTF_8));
      }
      return 0;
    }
    Invocation invocation = new Invocation(first, path, shared);
    return new Cli(invocation, launcher, launcher.in(), launcher.out(), launcher.err()).execute();
  }
}
