package dev.hostgate.run;

import static java.util.Objects.requireNonNull;

import dev.hostgate.Verdict;
import dev.hostgate.control.Grants;
import dev.hostgate.jobs.SessionRuns;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.CompanyProxy;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.Connector;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.Dialler;
import dev.hostgate.network.NettyTransport;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.network.RunSockets;
import dev.hostgate.network.credentials.lending.RunLending;
import dev.hostgate.network.loopback.ExposedPorts;
import dev.hostgate.network.loopback.MachinePorts;
import dev.hostgate.network.loopback.SessionPorts;
import dev.hostgate.network.proxy.ProxyProtocolDetector;
import dev.hostgate.network.proxy.ProxyVariables;
import dev.hostgate.network.resolver.FakeAddresses;
import dev.hostgate.network.resolver.ResolverFiles;
import dev.hostgate.network.resolver.RunResolver;
import dev.hostgate.network.tunnel.Tunnel;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.protocol.SocketToOpen;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.SandboxSettings;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The network of one run whose command does not get the machine's own network. It sets up the best
 * {@link HoldingMethod} that works. With the network off, the sandbox never has a route, and
 * nothing is loaded or opened until the command tries to connect.
 */
final class SandboxNetwork implements AutoCloseable {
  private static final int PROXY_PORT = Tunnel.LISTENER_PORT;
  private static final Duration PROXY_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration DELIVERY_TIMEOUT = Duration.ofSeconds(30);
  private static final String NO_LIBRARY = "Netty's native library cannot be loaded";

  private final RunPolicy policy;
  private final Sandbox sandbox;
  private final @Nullable RunLending lending;
  private final ConnectionLog log;
  private final ConnectionRouter router;
  private final @Nullable HostPrompt prompt;
  private final WatcherApprover watcher;
  private final FakeAddresses addresses = new FakeAddresses();
  private final RunResolver resolver;
  private final Map<String, String> variables = new TreeMap<>();
  private @Nullable Connector connector;
  private @Nullable Tunnel tunnel;
  private @Nullable HoldingMethod proxyOnMachine;
  private @Nullable SessionPorts sessionPorts;
  private @Nullable ExposedPorts exposedPorts;
  private boolean closed;

  /** {@code asks} tells whether a person at the terminal is asked about an unlisted host. */
  SandboxNetwork(RunPolicy policy, Sandbox sandbox, boolean asks, @Nullable RunLending lending) {
    this.lending = lending;
    this.policy = policy;
    this.sandbox = sandbox;
    log = new ConnectionLog(policy);
    ConnectionFilter filter = new ConnectionFilter(policy, ConnectionFilter.Resolver.SYSTEM);
    prompt = asks ? new HostPrompt(new Grants(policy.policyContext()), filter, log) : null;
    watcher = new WatcherApprover(policy, filter, log, prompt);
    router = new ConnectionRouter(filter, log, watcher);
    resolver = new RunResolver(router, addresses, this::nativeConnector);
  }

  ConnectionLog log() {
    return log;
  }

  /** Returns the ports of the session's other commands. Call {@link #connect} first. */
  SessionPorts sessionPorts() {
    return requireNonNull(sessionPorts);
  }

  ExposedPorts exposedPorts() {
    return requireNonNull(exposedPorts);
  }

  void stopAsking() {
    if (prompt != null) {
      prompt.stopAsking();
    }
  }

  void beforeDetaching(SandboxProcess process) throws IOException {
    if (nativeConnector() != null) {
      process.prepareToOpen();
    }
  }

  /** Returns the variables to set for the command. */
  Map<String, String> variables() {
    return variables;
  }

  /** Adds the rules that must be in place before the sandbox starts. */
  void prepare(SandboxPolicyBuilder policyBuilder) throws IOException {
    if (sandbox.canReplaceFiles()) {
      ResolverFiles.replacements()
          .forEach((file, text) -> policyBuilder.replacing(file, text, "the sandbox's resolver"));
    } else if (policy.held() && !sandbox.hasOwnLoopback()) {
      InetSocketAddress any = new InetSocketAddress(Destinations.LOOPBACK_4, 0);
      Channel listener = anyConnector().sockets().listen(any, this::serveProxy);
      int port = ((InetSocketAddress) listener.localAddress()).getPort();
      policyBuilder.withProxy(port);
      variables.putAll(ProxyVariables.forAllClients(port, false));
      proxyOnMachine =
          new HoldingMethod(HoldingMethod.Kind.PROXY, "macOS has no network namespaces");
    }
  }

  /** Connects a sandbox that is waiting for its command. {@code say} gets any warnings. */
  void connect(
      SandboxProcess process,
      SandboxProcess.Started started,
      SessionRuns runs,
      Consumer<String> say)
      throws IOException {
    if (prompt != null) {
      prompt.useTerminalOf(process);
    }
    HoldingMethod holding = policy.held() ? hold(process) : null;
    if (holding != null && holding.kind() == HoldingMethod.Kind.NONE) {
      say.accept("the command has no network, because it cannot be held: " + holding.why());
    }
    exposedPorts = new ExposedPorts(process, policy, router.filter(), this::nativeConnector);
    expose(exposedPorts, say);
    sessionPorts =
        new SessionPorts(process, started.init(), runs, router.filter(), this::nativeConnector);
    MachinePorts ports =
        new MachinePorts(
            process, started.init(), router, this::nativeConnector, exposedPorts.named());
    process.onAttempt(
        new AttemptWatcher(
            router,
            addresses,
            ports,
            sessionPorts,
            exposedPorts,
            holding,
            () -> resolver.start(process),
            variables.isEmpty() ? 0 : PROXY_PORT));
    if (!started.watched() && sandbox.hasOwnLoopback()) {
      process.await(resolver.start(process));
      for (Verdict.Host host : policy.verdict().hosts()) {
        if (HostNames.leadsToLoopback(host.host()) && host.port() != null) {
          process.await(ports.forwardAhead(host.port()));
        }
      }
    }
  }

  HoldingMethod hold(SandboxProcess process) throws IOException {
    if (proxyOnMachine != null) {
      return proxyOnMachine;
    }
    Connector activeConnector = nativeConnector();
    if (activeConnector == null) {
      return new HoldingMethod(HoldingMethod.Kind.NONE, NO_LIBRARY);
    }
    String noTunnel =
        sandbox.canReplaceFiles()
            ? openTunnel(process, activeConnector)
            : "unshare cannot give the command a resolver of its own";
    Map<String, String> environment = policy.policyContext().workspace().ownEnvironment();
    if (noTunnel == null && !CompanyProxy.isNamedIn(environment)) {
      return new HoldingMethod(HoldingMethod.Kind.TUNNEL, null);
    }
    SocketToOpen listener = listener(Destinations.LOOPBACK_4);
    SocketToOpen.Result opened = open(process, List.of(listener)).get(0);
    if (opened.fault() != null) {
      return noTunnel == null
          ? new HoldingMethod(HoldingMethod.Kind.TUNNEL, null)
          : new HoldingMethod(
              HoldingMethod.Kind.NONE,
              noTunnel + ", and the proxy cannot start: " + opened.fault());
    }
    activeConnector.sockets().accept(opened.descriptor(), this::serveProxy);
    variables.putAll(
        noTunnel == null
            ? ProxyVariables.replacingCompanyProxy(environment, PROXY_PORT)
            : ProxyVariables.forAllClients(PROXY_PORT, true));
    return new HoldingMethod(
        noTunnel == null ? HoldingMethod.Kind.TUNNEL : HoldingMethod.Kind.PROXY, noTunnel);
  }

  /**
   * Opens the tun device, and returns null, or why that failed. IPv6 is left out if the kernel
   * lacks it.
   */
  private @Nullable String openTunnel(SandboxProcess process, Connector activeConnector)
      throws IOException {
    InetSocketAddress four = new InetSocketAddress(FakeAddresses.own(false), 0);
    InetSocketAddress six = new InetSocketAddress(FakeAddresses.own(true), 0);
    List<SocketToOpen> needed =
        List.of(
            new SocketToOpen(SocketToOpen.Kind.TUNNEL, four),
            new SocketToOpen(SocketToOpen.Kind.ROUTE, four),
            listener(four.getAddress()));
    List<SocketToOpen> sockets = new ArrayList<>(needed);
    sockets.addAll(
        List.of(new SocketToOpen(SocketToOpen.Kind.ROUTE, six), listener(six.getAddress())));
    sockets.addAll(RunResolver.sockets());
    List<SocketToOpen.Result> results = open(process, sockets);
    resolver.serve(results.subList(results.size() - 2, results.size()), activeConnector);
    List<Integer> descriptors = new ArrayList<>();
    String fault = null;
    for (int at = 0; at < results.size() - 2; at++) {
      fault = fault == null && at < needed.size() ? results.get(at).fault() : fault;
      if (results.get(at).descriptor() >= 0) {
        descriptors.add(results.get(at).descriptor());
      }
    }
    if (fault != null) {
      for (int descriptor : descriptors) {
        new io.netty.channel.unix.FileDescriptor(descriptor).close();
      }
      return "a tun device cannot be made with /dev/net/tun (" + fault + ")";
    }
    tunnel =
        new Tunnel(
            descriptors.get(0),
            descriptors.subList(1, descriptors.size()),
            activeConnector,
            addresses);
    return null;
  }

  private static SocketToOpen listener(InetAddress address) {
    return new SocketToOpen(
        SocketToOpen.Kind.LISTENER, new InetSocketAddress(address, Tunnel.LISTENER_PORT));
  }

  private static List<SocketToOpen.Result> open(SandboxProcess process, List<SocketToOpen> sockets)
      throws IOException {
    return requireNonNull(process.await(process.open(sockets)));
  }

  private void serveProxy(Channel client) {
    client.pipeline().addLast(new ProxyProtocolDetector(requireNonNull(connector), PROXY_TIMEOUT));
  }

  /**
   * Exposes the ports in the settings. One that is taken only gets a warning, since another run
   * often has it.
   */
  private void expose(ExposedPorts ports, Consumer<String> say) {
    for (SandboxSettings.Sourced<Integer> port : policy.policyContext().sandbox().exposePorts()) {
      try {
        if (port.value() == PROXY_PORT) {
          throw new IOException("it is hostgate's own");
        }
        ports.expose(port.value());
      } catch (IOException e) {
        say.accept(
            "warning: port %d (%s) is not exposed: %s"
                .formatted(port.value(), port.origin(), e.getMessage()));
      }
    }
  }

  private synchronized Connector anyConnector() throws IOException {
    if (closed) {
      throw new IOException("the run has ended");
    }
    if (connector == null) {
      RunSockets channels = new RunSockets(NettyTransport.start(sandbox.privateFolder()));
      connector = new Connector(router, channels, Dialler.SYSTEM, addresses::realName);
      if (lending != null) {
        lending.attributeBy(log);
        connector.interceptWith(lending::interceptorFor);
      }
    }
    return connector;
  }

  /** Returns the connector, or null if it cannot take over the sandbox's sockets. */
  private @Nullable Connector nativeConnector() {
    try {
      Connector any = anyConnector();
      return any.sockets().transport().epoll() ? any : null;
    } catch (IOException e) {
      return null;
    }
  }

  /** Passes on what the command sent before it exited, as the kernel does without hostgate. */
  void deliverLastBytes(BooleanSupplier interrupted) {
    watcher.close();
    if (prompt != null) {
      prompt.close();
    }
    if (tunnel != null) {
      tunnel.drain();
    }
    Connector used;
    synchronized (this) {
      used = connector;
    }
    if (used != null && !used.sockets().awaitDelivery(DELIVERY_TIMEOUT, interrupted)) {
      log.fault("a host had not taken all that the command sent to it, and was cut off");
    }
  }

  @Override
  public void close() {
    Connector used;
    synchronized (this) {
      used = closed ? null : connector;
      closed = true;
    }
    if (prompt != null) {
      prompt.close();
    }
    watcher.close();
    router.close();
    if (used != null) {
      used.sockets().close();
    }
    if (tunnel != null) {
      tunnel.close();
    }
  }
}
