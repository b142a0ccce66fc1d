package dev.hostgate.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.hostgate.jobs.AgentProcess;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.jobs.ProcessProxies;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.jobs.SessionRuns;
import dev.hostgate.network.loopback.SessionPorts;
import dev.hostgate.protocol.ListenAttempt;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.LinuxProcess;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run as a member of its session. It sees the other runs' processes and announces its own
 * servers to them. If it becomes a job, it ends with the session or with its agent.
 */
final class SessionMember implements AutoCloseable {
  /** A command that ends sooner than this is never recorded. */
  private static final long TICK_MILLIS = 250;

  private static final int MAX_SERVERS = 200;
  private static final int MAX_COMMAND_CHARS = 500;
  private static final int LOWEST_ID = 1_000;

  /** Every Linux has process numbers up to 32,767. */
  private static final int HIGHEST_ID = 30_000;

  private static final int ROOM_AFTER_ID = 1_000;
  private static final int TRIES = 100;
  private static final ScheduledExecutorService CLOCK =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("hostgate-jobs").setDaemon(true).build());

  private final CommandRunner.Request request;
  private final SessionRuns runs;
  private final List<RunRecord> others;
  private final int id;
  private final long startedAt = Instant.now().getEpochSecond();
  private final List<RunRecord.Server> servers = new ArrayList<>();
  private final Set<Integer> portsServed = new HashSet<>();
  private Set<Integer> proxies = Set.of();
  private SandboxProcess.@Nullable Started started;
  private @Nullable SandboxNetwork network;
  private @Nullable LinuxProcess agent;
  private @Nullable RunRecord saved;
  private @Nullable Future<?> ticks;
  private boolean job;
  private boolean closed;

  SessionMember(CommandRunner.Request request, HostgatePaths hostgatePaths) {
    this.request = request;
    runs = new SessionRuns(hostgatePaths);
    // A run inside the sandbox has no session of its own.
    others = InsideSandbox.isInside() ? List.of() : runs.all();
    id = freeId();
  }

  private int freeId() {
    for (int tries = 1; ; tries++) {
      int candidate = ThreadLocalRandom.current().nextInt(LOWEST_ID, HIGHEST_ID);
      int room = ROOM_AFTER_ID / (1 + tries / TRIES);
      if (others.stream().allMatch(run -> Math.abs(run.id() - candidate) > room)) {
        return candidate;
      }
    }
  }

  int id() {
    return id;
  }

  SessionRuns runs() {
    return runs;
  }

  /** Lets the command read the list of jobs, and reach the Unix sockets of their servers. */
  void prepare(SandboxPolicyBuilder policyBuilder) {
    if (!others.isEmpty()) {
      policyBuilder.showingRuntimeFolder(runs.folder());
    }
    for (RunRecord run : others) {
      for (RunRecord.Server server : run.servers()) {
        if (!server.isTcp() && SessionPorts.isListening(run.init().pid(), server)) {
          policyBuilder.withSessionSocket(Path.of(server.file()), server.fileKey());
        }
      }
    }
  }

  /**
   * Takes a sandbox that waits for its command. {@code own} is null if that has the machine's
   * network.
   */
  void join(SandboxProcess process, SandboxProcess.Started sandbox, @Nullable SandboxNetwork own)
      throws IOException {
    Set<Integer> numbers =
        ProcessProxies.add(
            others,
            process,
            (run, wanted) -> own != null && own.sessionPorts().openAhead(run, wanted));
    synchronized (this) {
      proxies = numbers;
      started = sandbox;
      network = own;
      if (request.kind() instanceof RunKind.FromInside inside) {
        agent = inside.wrap().launcher();
      } else if (request.byAgent()) {
        agent = AgentProcess.above(sandbox.launcher());
      }
      ticks =
          CLOCK.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }
    process.onListener(this::addServer);
  }

  private synchronized void addServer(ListenAttempt listener) {
    InetSocketAddress address = listener.address();
    RunRecord.Server server =
        address == null
            ? new RunRecord.Server(
                "", 0, listener.file(), listener.fileKey(), listener.holder(), listener.identity())
            : new RunRecord.Server(
                InetAddresses.toAddrString(address.getAddress()),
                address.getPort(),
                "",
                "",
                listener.holder(),
                listener.identity());
    servers.removeIf(
        known ->
            known.identity().equals(server.identity())
                || (known.isTcp()
                    && known.port() == server.port()
                    && known.host().equals(server.host())));
    if (address == null ? !server.fileKey().isEmpty() : address.getPort() != 0) {
      servers.add(server);
      portsServed.add(server.port());
      // An agent signs in through the browser, on a port that it lets the kernel choose.
      if (request.isWholeProgram() && network != null) {
        network.exposedPorts().noteBinding(server.port());
      }
    }
    if (servers.size() > MAX_SERVERS) {
      forgetEndedServers();
    }
    announce();
  }

  private void forgetEndedServers() {
    long init = requireNonNull(started).init();
    servers.removeIf(server -> !SessionPorts.isListening(init, server));
    servers.subList(Math.min(MAX_SERVERS, servers.size()), servers.size()).clear();
  }

  private synchronized void tick() {
    if (closed) {
      return;
    }
    boolean orphaned = (agent != null && !agent.isRunning()) || (saved != null && !runs.has(id));
    if (orphaned && saved != null && (job || !servers.isEmpty())) {
      new Jobs(List.of(requireNonNull(saved))).askToEnd();
    } else {
      forgetEndedServers();
      announce();
    }
  }

  private void announce() {
    try {
      if (!request.isWholeProgram()) {
        save();
      }
    } catch (IOException e) {
      // Other commands will not find this one. If it leaves a job, a note says so.
    }
    if (network != null) {
      network
          .exposedPorts()
          .publishOnly(
              servers.stream()
                  .filter(RunRecord.Server::isTcp)
                  .map(RunRecord.Server::port)
                  .collect(Collectors.toSet()));
    }
  }

  private void save() throws IOException {
    SandboxProcess.Started sandbox = requireNonNull(started);
    LinuxProcess init = LinuxProcess.of(sandbox.init());
    if (init == null) {
      throw new IOException("the sandbox has ended");
    }
    RunRecord record =
        new RunRecord(
            id,
            saved == null
                ? StringUtils.abbreviate(
                    SecretMasking.mask(request.command()), "…", MAX_COMMAND_CHARS)
                : saved.command(),
            startedAt,
            init,
            sandbox.launcher(),
            sandbox.network(),
            saved == null
                ? Files.readSymbolicLink(sandbox.network()).toString()
                : saved.networkIdentity(),
            job,
            proxies,
            List.copyOf(servers));
    if (!record.equals(saved)) {
      runs.save(record);
      saved = record;
    }
  }

  /** Records what the command has left running, and returns the note. Throws if it cannot. */
  synchronized String becomeJob() throws IOException {
    job = true;
    save();
    SortedSet<String> names = new TreeSet<>();
    requireNonNull(saved).processes().forEach(process -> names.add(process.name()));
    return "%s runs on as job %d; to list or stop it: hostgate jobs"
        .formatted(
            names.isEmpty() ? "a process" : String.join(", ", Iterables.limit(names, 3)), id);
  }

  /**
   * Tells whether this command has had a server on the port, or has reached another command's
   * there.
   */
  synchronized boolean hasHadServerOn(int port) {
    return portsServed.contains(port)
        || (network != null && network.sessionPorts().hasForwarded(port));
  }

  /** Switches to the launcher that has detached from the caller. */
  synchronized void follow(SandboxProcess.Started sandbox) {
    started = sandbox;
    announce();
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (ticks != null) {
      ticks.cancel(false);
    }
    if (saved != null) {
      runs.remove(id);
    }
  }
}
