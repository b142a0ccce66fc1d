package dev.hostgate.cli;

import dev.hostgate.call.Invocation;
import dev.hostgate.protocol.LauncherConnection;
import dev.hostgate.protocol.Message;
import dev.hostgate.protocol.MessageType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes typical calls, so that the build can list the classes that they load for its class-data
 * archive. No launcher is listening, so the sample command is never run.
 */
final class WarmupCalls {
  private static final String HOOK_INPUT =
      "{\"tool_name\": \"Bash\", \"tool_input\": {\"command\": \"cd . && git status | tail -5\"}}";

  private WarmupCalls() {}

  /** The working folder is a small repository, and serves as the home folder too. */
  static void run(String path, String sample) throws IOException {
    call(path, List.of("check", sample));
    call(path, List.of("run", "--allow", "a.test", sample));
    call(path, List.of("hook", "codex"));
    call(path, List.of("lint"));
  }

  private static void call(String path, List<String> arguments) throws IOException {
    String folder = Path.of("").toAbsolutePath().toString();
    List<String> environment = List.of("HOME=" + folder, "PATH=" + path);
    ByteArrayOutputStream script = new ByteArrayOutputStream();
    LauncherConnection launcher = connect(InputStream.nullInputStream(), script);
    launcher.send(
        Message.of(
            MessageType.CALL,
            LauncherConnection.VERSION,
            folder,
            0,
            0,
            arguments,
            environment,
            "",
            List.of()));
    launcher.send(Message.of(MessageType.INPUT, HOOK_INPUT, true));
    LauncherConnection jvm =
        connect(new ByteArrayInputStream(script.toByteArray()), OutputStream.nullOutputStream());
    Main.answer(jvm, jvm.receive(), Invocation.ownLauncher(), false);
  }

  private static LauncherConnection connect(InputStream in, OutputStream out) {
    return new LauncherConnection(Channels.newChannel(in), Channels.newChannel(out), () -> -1);
  }
}
