package dev.hostgate.network.credentials.ssh;

import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A client of an ssh agent outside the sandbox. It only sends messages that hostgate has built
 * itself.
 */
record SshAgentClient(Path socket) {
  private static final Duration TO_LIST = Duration.ofSeconds(5);

  List<SshKey> keys(@Nullable SessionBinding binding) throws UnusableKeyException {
    byte[] request = {SshAgentProtocol.REQUEST_IDENTITIES};
    WireReader answer = new WireReader(ask(binding, request, TO_LIST));
    List<SshKey> keys = new ArrayList<>();
    try {
      int count = answer.int8() == SshAgentProtocol.IDENTITIES_ANSWER ? answer.int32() : 0;
      for (int i = 0; i < count; i++) {
        keys.add(SshKey.of(answer.string()));
        answer.string(); // The comment.
      }
    } catch (ProtocolException e) {
      throw new UnusableKeyException(this + " gave a malformed answer", e);
    }
    return keys;
  }

  /** Returns the agent's whole answer. */
  byte[] sign(@Nullable SessionBinding binding, SshKey key, byte[] data, int flags)
      throws UnusableKeyException {
    WireWriter request = new WireWriter().int8(SshAgentProtocol.SIGN_REQUEST);
    request.string(key.blob()).string(data).int32(flags);
    byte[] answer = ask(binding, request.bytes(), KeyPrograms.INTERACTIVE_TIMEOUT);
    if (answer[0] != SshAgentProtocol.SIGN_RESPONSE) {
      throw new UnusableKeyException(
          "%s refused to sign with %s; it may want a confirmation that was not given"
              .formatted(this, key.fingerprint()));
    }
    return answer;
  }

  /** A Unix channel has no time limit of its own, but an interrupt closes it. */
  private byte[] ask(@Nullable SessionBinding binding, byte[] request, Duration timeout)
      throws UnusableKeyException {
    FutureTask<byte[]> answer = new FutureTask<>(() -> exchange(binding, request));
    Thread thread = new Thread(answer, "hostgate-ssh-agent");
    thread.setDaemon(true);
    thread.start();
    try {
      return answer.get(timeout.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw new UnusableKeyException(
          "%s did not answer in %d seconds; it may be locked, or waiting for a confirmation"
              .formatted(this, timeout.toSeconds()),
          e);
    } catch (ExecutionException e) {
      throw new UnusableKeyException(this + " cannot be reached", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnusableKeyException("the command ended before " + this + " had answered", e);
    } finally {
      answer.cancel(true);
    }
  }

  private byte[] exchange(@Nullable SessionBinding binding, byte[] request) throws IOException {
    try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      channel.connect(UnixDomainSocketAddress.of(socket));
      InputStream in = Channels.newInputStream(channel);
      if (binding != null) {
        Channels.newOutputStream(channel).write(WireWriter.framed(binding.message()));
        try {
          WireReader.message(in);
        } catch (EOFException hungUpAtAnExtension) {
          return exchange(null, request);
        }
      }
      Channels.newOutputStream(channel).write(WireWriter.framed(request));
      return WireReader.message(in);
    }
  }

  @Override
  public String toString() {
    return "the ssh agent at " + socket;
  }
}
