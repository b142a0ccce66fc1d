package dev.hostgate.network.credentials;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * A Unix socket that serves one sandbox. Each client has a thread, since an answer may wait for a
 * person.
 */
final class LentSocket implements AutoCloseable {
  private static final int BACKLOG = 256;
  private static final Duration CLEAN_UP = Duration.ofSeconds(2);

  private final ServerSocketChannel listener;
  private final KeySetup.Service service;
  private final Semaphore clientPermits;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("hostgate-keys").setDaemon(true).build());

  /** Clients beyond {@code maxClients} wait, which bounds the memory that a command can take. */
  LentSocket(Path path, int maxClients, KeySetup.Service service) throws IOException {
    this.service = service;
    clientPermits = new Semaphore(maxClients);
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      listener.bind(UnixDomainSocketAddress.of(path), BACKLOG);
    } catch (IOException e) {
      listener.close();
      throw e;
    }
  }

  void start() {
    threads.execute(this::accept);
  }

  private void accept() {
    try {
      while (true) {
        clientPermits.acquire();
        dispatch(listener.accept());
      }
    } catch (IOException | InterruptedException closed) {
      // The run has ended.
    }
  }

  private synchronized void dispatch(SocketChannel client) throws IOException {
    if (threads.isShutdown()) {
      client.close();
    } else {
      threads.execute(() -> serve(client));
    }
  }

  private void serve(SocketChannel client) {
    try (client;
        InputStream in = Channels.newInputStream(client);
        OutputStream out = Channels.newOutputStream(client)) {
      service.serve(in, out);
    } catch (IOException gone) {
      // The client has left, or has sent a malformed message. Either way it gets nothing more.
    } finally {
      clientPermits.release();
    }
  }

  /** An interrupt closes a thread's channel, and ends the program that it waits for. */
  @Override
  public void close() throws IOException {
    synchronized (this) {
      threads.shutdownNow();
    }
    listener.close();
    MoreExecutors.shutdownAndAwaitTermination(threads, CLEAN_UP);
  }
}
