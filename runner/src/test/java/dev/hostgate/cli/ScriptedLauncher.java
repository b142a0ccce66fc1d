package dev.hostgate.cli;

import dev.hostgate.call.Invocation;
import dev.hostgate.protocol.ConnectedLauncher;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.protocol.LauncherConnection;
import dev.hostgate.protocol.Message;
import dev.hostgate.protocol.MessageType;
import dev.hostgate.protocol.ProcessCommand;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.protocol.SandboxStart;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Plays the launcher for calls that are made in process. Its sandboxes end before they start. */
public final class ScriptedLauncher implements Launcher {
  public final List<String> questions = new ArrayList<>();

  /** Gives what the person types. */
  public Callable<String> person = () -> "";

  public int started;

  public static Invocation call(
      Path folder,
      int terminals,
      List<String> arguments,
      List<String> environment,
      boolean shared) {
    Message call =
        Message.of(
            MessageType.CALL,
            LauncherConnection.VERSION,
            folder.toString(),
            terminals,
            0,
            arguments,
            environment,
            "",
            List.of());
    return new Invocation(call, Invocation.ownLauncher(), shared);
  }

  @Override
  public String ask(String question) throws IOException {
    questions.add(question);
    try {
      return person.call();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  @Override
  public void lockShared(Path file) throws IOException {
    file.toFile().createNewFile();
  }

  @Override
  public KernelFeatures features() {
    return new KernelFeatures(null, 0);
  }

  @Override
  public void copyMount(Path namespace, Path mount) throws IOException {
    throw new IOException("no sandbox runs");
  }

  @Override
  public void exec(ProcessCommand command) {
    started++;
  }

  @Override
  public SandboxProcess startSandbox(SandboxStart request) throws IOException {
    started++;
    ByteArrayOutputStream script = new ByteArrayOutputStream();
    connect(InputStream.nullInputStream(), script).send(Message.of(MessageType.ENDED, true, 0));
    LauncherConnection connection =
        connect(new ByteArrayInputStream(script.toByteArray()), OutputStream.nullOutputStream());
    return new ConnectedLauncher(connection, false).startSandbox(request);
  }

  private static LauncherConnection connect(InputStream in, OutputStream out) {
    return new LauncherConnection(Channels.newChannel(in), Channels.newChannel(out), () -> -1);
  }
}
