package dev.hostgate.run;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.Destinations;
import dev.hostgate.network.loopback.ExposedPorts;
import dev.hostgate.network.loopback.MachinePorts;
import dev.hostgate.network.loopback.SessionPorts;
import dev.hostgate.network.resolver.FakeAddresses;
import dev.hostgate.network.resolver.ResolverFiles;
import dev.hostgate.protocol.SocketAttempt;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Handles a program's attempt to connect while the program waits. It learns the program's name,
 * opens a loopback port if that is allowed, and records what the kernel is about to refuse for lack
 * of a route. It enforces nothing, so a program that evades it only loses the note.
 *
 * @param holding null if the network is off
 * @param resolver starts the sandbox's resolver, unless it is running
 * @param proxyPort the proxy's port on the sandbox's loopback, or 0
 */
@SuppressWarnings("FutureReturnValueIgnored") // Opening a socket always has a result.
record AttemptWatcher(
    ConnectionRouter router,
    FakeAddresses addresses,
    MachinePorts ports,
    SessionPorts session,
    ExposedPorts exposed,
    @Nullable HoldingMethod holding,
    Supplier<CompletableFuture<?>> resolver,
    int proxyPort)
    implements BiConsumer<SocketAttempt, Runnable> {

  @Override
  public void accept(SocketAttempt attempt, Runnable resume) {
    InetSocketAddress address = attempt.address();
    InetAddress host = address.getAddress();
    if (attempt.kind() == SocketAttempt.Kind.BIND) {
      exposed.noteBinding(address.getPort());
      session.beforeBinding(address.getPort(), resume);
    } else if (address.equals(ResolverFiles.ADDRESS)) {
      router.log().attributeNext(attempt.program());
      resolver.get().thenRun(resume);
    } else if (!host.isLoopbackAddress() && !host.isAnyLocalAddress()) {
      watchOutbound(attempt);
      resume.run();
    } else if (address.getPort() == proxyPort) {
      router.log().attributeNext(attempt.program());
      resume.run();
    } else {
      prepareLoopback(attempt, resume);
    }
  }

  private void prepareLoopback(SocketAttempt attempt, Runnable resume) {
    InetAddress host = attempt.address().getAddress();
    InetAddress loopback =
        host instanceof Inet6Address ? Destinations.LOOPBACK_6 : Destinations.LOOPBACK_4;
    InetSocketAddress address =
        new InetSocketAddress(
            host.isAnyLocalAddress() ? loopback : host, attempt.address().getPort());
    Runnable onMachine = () -> ports.prepare(attempt, address, resume);
    if (attempt.stream()) {
      session.prepare(address, resume, onMachine);
    } else {
      onMachine.run();
    }
  }

  private void watchOutbound(SocketAttempt attempt) {
    Endpoint target = addresses.destinationOf(attempt.address());
    // A ping has no port.
    router.log().attribute(new Endpoint(target.host(), null), attempt.program());
    router.log().attribute(target, attempt.program());
    if (holding != null && holding.kind() == HoldingMethod.Kind.TUNNEL) {
      return;
    }
    if (attempt.stream() || attempt.kind() == SocketAttempt.Kind.SEND) {
      router.log().record(target, objection(target));
    } else if (attempt.address().getPort() != ResolverFiles.ADDRESS.getPort()) {
      // Programs also connect a UDP socket just to find their own address, or to sort a name's.
      router.log().hint(target, objection(target), true);
    }
  }

  private ConnectionRoute.Blocked objection(Endpoint target) {
    ConnectionFilter filter = router.filter();
    ConnectionRoute.Blocked blocked = filter.check(target);
    if (blocked != null) {
      return blocked;
    }
    String why =
        holding != null && holding.kind() == HoldingMethod.Kind.PROXY
            ? "only a program that uses the proxy in $https_proxy has a network, since "
                + holding.why()
            : "the command has no network";
    return new ConnectionRoute.Blocked(
        filter.hostMatch(target), ConnectionRoute.Cause.UNSUPPORTED, why);
  }
}
