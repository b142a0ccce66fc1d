package dev.hostgate.network.loopback;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.Connector;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.Relay;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.network.RunSockets;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.SandboxProcess;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Forwards ports of the machine's 127.0.0.1 to the command's servers on the same ports. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on when a close completes.
public final class ExposedPorts {
  private static final int FIRST_UNPRIVILEGED_PORT = 1024;

  /** A server that is restarted may find its port still held for the one before. */
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final SandboxProcess sandbox;
  private final RunPolicy policy;
  private final ConnectionFilter filter;
  private final Supplier<@Nullable Connector> connector;
  private final ListeningPorts machine = new ListeningPorts("self", true);

  /** The ports that the settings name, which stay exposed for the whole run. */
  private final Set<Integer> named = ConcurrentHashMap.newKeySet();

  private final Set<Integer> boundByNumber = new HashSet<>();
  private final Map<Integer, Long> wantedSince = new HashMap<>();
  private final Map<Integer, Channel> published = new HashMap<>();

  /** {@code connector} is as for {@link MachinePorts}. */
  public ExposedPorts(
      SandboxProcess sandbox,
      RunPolicy policy,
      ConnectionFilter filter,
      Supplier<@Nullable Connector> connector) {
    this.sandbox = sandbox;
    this.policy = policy;
    this.filter = filter;
    this.connector = connector;
  }

  public Set<Integer> named() {
    return named;
  }

  /** Exposes a port that the settings name. Throws with the cause if it cannot be had. */
  public void expose(int port) throws IOException {
    if (!named.contains(port)) {
      listen(port);
      named.add(port);
    }
  }

  private Channel listen(int port) throws IOException {
    Connector activeConnector = connector.get();
    if (activeConnector == null) {
      throw new IOException("Netty's native library cannot be loaded");
    }
    RunSockets channels = activeConnector.sockets();
    List<InetAddress> inside = List.of(Destinations.LOOPBACK_4, Destinations.LOOPBACK_6);
    return channels.listen(
        new InetSocketAddress(Destinations.LOOPBACK_4, port),
        client ->
            new LoopbackDialler(sandbox, channels, "")
                .dial(new Relay(client), inside, port, channels::client));
  }

  /**
   * Notes a port that the command chose by number. One that the kernel chose, as for a test, is not
   * published.
   */
  public synchronized void noteBinding(int port) {
    boundByNumber.add(port);
  }

  /** Publishes the ports on which the command listens now, and withdraws the others. */
  public synchronized void publishOnly(Set<Integer> ports) {
    Set<Integer> listening = new HashSet<>(Sets.intersection(ports, boundByNumber));
    try {
      if (!listening.isEmpty()) {
        filter.refresh();
      }
    } catch (SettingsException halfSaved) {
      return;
    }
    listening.removeIf(
        port ->
            filter.hostMatch(new Endpoint("localhost", port)).status() == Verdict.Status.DENIED);
    wantedSince.keySet().retainAll(listening);
    for (int port : Sets.difference(published.keySet(), listening).immutableCopy()) {
      requireNonNull(published.remove(port)).close();
    }
    for (int port : listening) {
      long waited = System.nanoTime() - wantedSince.computeIfAbsent(port, any -> System.nanoTime());
      if (!published.containsKey(port) && waited < TIMEOUT.toNanos() && mayPublish(port)) {
        try {
          published.put(port, listen(port));
        } catch (IOException taken) {
          // The session's commands reach the server all the same.
        }
      }
    }
  }

  /**
   * Tells whether a port may be published. One that an allow entry names belongs to a service of
   * the user's, whose clients would be misled.
   */
  private boolean mayPublish(int port) {
    PolicyContext policyContext = policy.policyContext();
    return port >= FIRST_UNPRIVILEGED_PORT
        && !named.contains(port)
        && !policyContext.sandbox().strict().value()
        && !policyContext.sandbox().allowManagedDomainsOnly().value()
        && !filter.namesLoopbackPort(port)
        && !machine.hasNow(port);
  }
}
