package dev.hostgate.protocol;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sandbox that the launcher has started. The launcher's messages are received only while the
 * call's own thread is in {@link #await}; any thread may make a request.
 */
public final class SandboxProcess {
  /**
   * A sandbox that is waiting for its command.
   *
   * @param init the id of its first process, as seen from outside
   * @param watched whether its programs' attempts to connect are reported
   * @param mounts the path in /proc of the launcher's descriptor for its mount namespace
   * @param network the same for its network namespace
   */
  public record Started(long init, boolean watched, long launcher, Path mounts, Path network) {
    static Started of(Message message) {
      String descriptors = "/proc/" + message.number(2) + "/fd/";
      return new Started(
          message.number(0),
          message.flag(1),
          message.number(2),
          Path.of(descriptors + message.number(3)),
          Path.of(descriptors + message.number(4)));
    }
  }

  /** A process proxy can hold this many sockets, besides its own descriptor. */
  public static final int MAX_SHARED_SOCKETS = 7;

  /**
   * Says that every process in the sandbox has ended.
   *
   * @param reachedCommand false if the sandbox failed or was aborted before the command started
   */
  public record Ended(boolean reachedCommand, int status) {}

  private static final Executor SENDERS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("hostgate-send").setDaemon(true).build());

  private final LauncherConnection connection;
  private final Thread receiver = Thread.currentThread();
  private final Executor outbox = MoreExecutors.newSequentialExecutor(SENDERS);
  private final CompletableFuture<Started> started = new CompletableFuture<>();
  private final CompletableFuture<Integer> leftRunning = new CompletableFuture<>();
  private final CompletableFuture<Started> detached = new CompletableFuture<>();
  private final CompletableFuture<Ended> ended = new CompletableFuture<>();
  private final OpenRequests requests = new OpenRequests();
  private volatile CompletableFuture<String> answer = CompletableFuture.completedFuture("");
  private volatile boolean finished;
  private BiConsumer<SocketAttempt, Runnable> watcher = (attempt, resume) -> resume.run();
  private Function<FileCall, FileDecision> fileGuard = call -> FileDecision.READ_ONLY;
  private CompletableFuture<String> mounted = new CompletableFuture<>();

  private Consumer<ListenAttempt> listeners = listener -> {};
  private final boolean ownJvm;

  /** {@code ownJvm} tells whether this JVM is the call's own, and so has the caller's streams. */
  SandboxProcess(LauncherConnection connection, boolean ownJvm) {
    this.ownJvm = ownJvm;
    this.connection = connection;
  }

  /**
   * Sets the watcher of connection attempts. The program waits until some thread runs the callback
   * that the watcher is given.
   */
  public void onAttempt(BiConsumer<SocketAttempt, Runnable> newWatcher) {
    watcher = newWatcher;
  }

  /** Sets who is told of new listeners, on the thread that awaits. The program waits meanwhile. */
  public void onListener(Consumer<ListenAttempt> told) {
    listeners = told;
  }

  /**
   * Adds a proxy for a process of another sandbox, before the command starts.
   *
   * @param number the process id that the proxy is to have in this sandbox
   * @param holdsOpened whether it is to hold the sockets that were opened last
   * @param group the proxy whose process group it is to join, or 0 for a group of its own
   */
  public void addProcessProxy(
      long process, int number, String name, List<String> arguments, boolean holdsOpened, int group)
      throws IOException {
    connection.send(
        Message.of(
            MessageType.PROCESS_PROXY,
            Math.toIntExact(process),
            number,
            name,
            arguments,
            holdsOpened,
            group));
  }

  /** Returns the command's status if it leaves processes running, and null if all have ended. */
  public @Nullable Integer awaitLeftRunning() throws IOException {
    return await(leftRunning);
  }

  /**
   * Has a new launcher take over from the one that the caller waits for. Returns null at the end.
   */
  public @Nullable Started detach() throws IOException {
    connection.send(Message.of(MessageType.DETACH));
    return await(detached);
  }

  /** Lets the call return, after {@link #detach}. Nothing reaches the caller from then on. */
  public void releaseCaller() throws IOException {
    if (ownJvm) {
      // Whoever reads the caller's output waits until all have closed it.
      System.in.close();
      System.out.close();
      System.err.close();
    }
    connection.send(Message.of(MessageType.DETACH));
  }

  /**
   * Checks that the launcher may pass sockets. That needs the launcher which connected, so it must
   * come before {@link #detach}.
   */
  public void prepareToOpen() throws IOException {
    connection.acceptDescriptors();
  }

  /** Sets who decides on file calls. It is called on the thread that awaits. */
  public void onFileCall(Function<FileCall, FileDecision> guard) {
    fileGuard = guard;
  }

  /** Mounts an outside file, read-only, over one in the sandbox. */
  public void mountOver(Path file, Path place) throws IOException {
    changeMounts(MountSource.MACHINE.copying(List.of(file), ""));
    changeMounts(Message.of(MessageType.ATTACH_MOUNTS, MountSource.texts(List.of(place))));
  }

  /**
   * Attaches what {@link Launcher#copyMount} has copied, in that order.
   *
   * @param covered the sandbox's mounts inside those targets, which are to stay on top
   */
  public void attachCopies(List<Path> targets, List<Path> covered) throws IOException {
    if (!covered.isEmpty()) {
      changeMounts(MountSource.OWN_SANDBOX.copying(covered, ""));
    }
    List<String> all = MountSource.texts(targets);
    all.addAll(MountSource.texts(covered));
    changeMounts(Message.of(MessageType.ATTACH_MOUNTS, all));
  }

  private void changeMounts(Message request) throws IOException {
    mounted = new CompletableFuture<>();
    connection.send(request);
    String fault = await(mounted);
    if (fault != null && !fault.isEmpty()) {
      throw new IOException("the sandbox's mounts cannot be changed: " + fault);
    }
  }

  /** Returns null if the sandbox has ended first. */
  public @Nullable Started awaitStart() throws IOException {
    return await(started);
  }

  public Ended awaitEnd() throws IOException {
    return requireNonNull(await(ended));
  }

  /** Returns null if the sandbox ends first. */
  public <T> @Nullable T await(CompletableFuture<T> future) throws IOException {
    try {
      while (!future.isDone() && !ended.isDone()) {
        handle(connection.receive());
      }
    } finally {
      if (ended.isDone() || !future.isDone()) {
        abandonRequests();
      }
    }
    return future.getNow(null);
  }

  public boolean hasEnded() {
    return finished;
  }

  public void run(ProcessCommand command) throws IOException {
    connection.send(command.message());
  }

  public void abort() throws IOException {
    connection.send(Message.of(MessageType.ABORT));
  }

  /**
   * Opens sockets in the sandbox, and gives one result for each. Netty's native library must be
   * loaded.
   */
  public CompletableFuture<List<SocketToOpen.Result>> open(List<SocketToOpen> sockets) {
    return openIn("", sockets);
  }

  /** Opens sockets in the network namespace at that path, or in this sandbox's if it is empty. */
  public CompletableFuture<List<SocketToOpen.Result>> openIn(
      String namespace, List<SocketToOpen> sockets) {
    ByteBuffer items = ByteBuffer.allocate(sockets.size() * SocketToOpen.BYTES);
    boolean privileged = !namespace.isEmpty();
    for (SocketToOpen socket : sockets) {
      socket.writeTo(items);
      privileged |= socket.needsPrivileges();
    }
    CompletableFuture<List<SocketToOpen.Result>> results = new CompletableFuture<>();
    int id = requests.add(sockets, results);
    Message outgoing = Message.of(MessageType.OPEN, id, privileged, items.array(), namespace);
    withoutBlockingOthers(
        () -> {
          try {
            connection.acceptDescriptors();
            if (finished) {
              throw new EOFException("the sandbox has ended");
            }
            connection.send(outgoing);
          } catch (IOException e) {
            requests.fail(id, String.valueOf(e.getMessage()));
          }
        });
    return results;
  }

  /**
   * Sends without blocking an event loop that other runs share, since a suspended launcher reads
   * nothing.
   */
  private void withoutBlockingOthers(Runnable sending) {
    if (Thread.currentThread().equals(receiver)) {
      sending.run();
    } else {
      outbox.execute(sending);
    }
  }

  /** After the command has ended, tells whether the caller has interrupted the call or has gone. */
  public boolean isInterrupted() {
    try {
      return connection
          .exchange(Message.of(MessageType.DELIVERING), MessageType.INTERRUPTED)
          .flag(0);
    } catch (IOException launcherGone) {
      return true;
    }
  }

  /** Asks at the terminal, one question at a time. What was typed before is no answer. */
  public CompletableFuture<String> ask(String question) {
    CompletableFuture<String> next = new CompletableFuture<>();
    answer = next;
    if (finished
        || !trySend(
            Message.of(MessageType.ASK, question, ConnectedLauncher.ANSWER_SECONDS, true))) {
      next.complete("");
    }
    return next;
  }

  /** Takes the question off the terminal. Its answer is then empty. */
  public void withdrawQuestion() {
    trySend(Message.of(MessageType.WITHDRAW));
  }

  /** Writes to the caller's standard error while the command runs. */
  public void print(String text) {
    trySend(Message.of(MessageType.OUTPUT, 2, text));
  }

  private boolean trySend(Message message) {
    try {
      connection.send(message);
      return true;
    } catch (IOException launcherGone) {
      // The receiving thread notices the failure too, and ends the run.
      return false;
    }
  }

  private void handle(Message message) throws IOException {
    switch (message.type()) {
      case STARTED -> (started.isDone() ? detached : started).complete(Started.of(message));
      case LEFT_RUNNING -> leftRunning.complete(message.number(0));
      case LISTENING -> {
        listeners.accept(ListenAttempt.of(message));
        trySend(Message.of(MessageType.RESUME, (Object) message.bytes(0)));
      }
      case MOUNTED -> mounted.complete(message.text(0));
      case FILE_CALL -> trySend(fileGuard.apply(FileCall.of(message)).message());
      case ENDED -> ended.complete(new Ended(message.flag(0), message.number(1)));
      case ANSWER -> answer.complete(message.text(0));
      case OPENED -> requests.complete(message);
      case ATTEMPT -> {
        Message outgoing = Message.of(MessageType.RESUME, (Object) message.bytes(0));
        Runnable resume = () -> withoutBlockingOthers(() -> trySend(outgoing));
        SocketAttempt attempt = SocketAttempt.of(message);
        if (attempt == null) {
          resume.run();
        } else {
          watcher.accept(attempt, resume);
        }
      }
      default -> throw new ProtocolException("the launcher sent " + message.type() + " in a run");
    }
  }

  private void abandonRequests() {
    finished = true;
    requests.failAll("the sandbox has ended");
    answer.complete("");
  }
}
