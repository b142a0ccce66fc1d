package dev.hostgate.protocol;

import com.google.common.base.Strings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The native launcher at the other end of a connection, and the caller's standard streams. */
public final class ConnectedLauncher implements Launcher {
  static final int ANSWER_SECONDS = 60;
  private static final int OUTPUT_STEP_BYTES = 1 << 20;

  private final LauncherConnection connection;
  private final boolean streams;

  /**
   * Unless {@code streams} is set, output is sent only with the next request or the exit status.
   */
  public ConnectedLauncher(LauncherConnection connection, boolean streams) {
    this.connection = connection;
    this.streams = streams;
  }

  public InputStream in() {
    return new Input();
  }

  public OutputStream out() {
    return new Output(1);
  }

  public OutputStream err() {
    return new Output(2);
  }

  @Override
  public String ask(String question) throws IOException {
    Message ask = Message.of(MessageType.ASK, question, ANSWER_SECONDS, false);
    return connection.exchange(ask, MessageType.ANSWER).text(0);
  }

  @Override
  public void lockShared(Path file) throws IOException {
    Message reply =
        connection.exchange(Message.of(MessageType.LOCK, file.toString()), MessageType.LOCKED);
    if (!reply.flag(0)) {
      throw new IOException("cannot lock " + file + ": " + reply.text(1));
    }
  }

  @Override
  public KernelFeatures features() throws IOException {
    Message reply = connection.exchange(Message.of(MessageType.PROBE), MessageType.FEATURES);
    return new KernelFeatures(Strings.emptyToNull(reply.text(0)), reply.number(1));
  }

  @Override
  public void copyMount(Path namespace, Path mount) throws IOException {
    Message request = MountSource.OTHER_SANDBOX.copying(List.of(mount), namespace.toString());
    String fault = connection.exchange(request, MessageType.MOUNTED).text(0);
    if (!fault.isEmpty()) {
      throw new IOException("another command's mount cannot be shared: " + fault);
    }
  }

  @Override
  public void exec(ProcessCommand command) throws IOException {
    connection.send(command.message());
  }

  @Override
  public SandboxProcess startSandbox(SandboxStart start) throws IOException {
    connection.send(start.message());
    return new SandboxProcess(connection, streams);
  }

  /**
   * Reads the caller's standard input only on demand. Whatever is not read is left for the command.
   */
  private final class Input extends InputStream {
    private ByteArrayInputStream received = new ByteArrayInputStream(new byte[0]);
    private boolean ended;

    @Override
    public int read() throws IOException {
      return filled().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return length == 0 ? 0 : filled().read(buffer, offset, length);
    }

    private ByteArrayInputStream filled() throws IOException {
      while (received.available() == 0 && !ended) {
        Message input = connection.exchange(Message.of(MessageType.READ), MessageType.INPUT);
        received = new ByteArrayInputStream(input.bytes(0));
        ended = input.flag(1);
      }
      return received;
    }
  }

  private final class Output extends OutputStream {
    private final int stream;

    Output(int stream) {
      this.stream = stream;
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int at = offset; at < offset + length; at += OUTPUT_STEP_BYTES) {
        int end = Math.min(offset + length, at + OUTPUT_STEP_BYTES);
        connection.queue(
            Message.of(MessageType.OUTPUT, stream, Arrays.copyOfRange(bytes, at, end)));
      }
    }

    @Override
    public void flush() throws IOException {
      if (streams) {
        connection.flush();
      }
    }
  }
}
