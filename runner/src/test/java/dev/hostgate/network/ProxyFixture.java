package dev.hostgate.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.net.InetAddresses;
import dev.hostgate.network.proxy.ProxyProtocolDetector;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsFlags;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A proxy whose names come from a table, and whose every connection, whatever its address, goes to
 * one server on loopback.
 */
final class ProxyFixture implements AutoCloseable {
  final Map<String, String> names = new HashMap<>();
  final List<String> resolved = new CopyOnWriteArrayList<>();
  final List<String> dialled = new CopyOnWriteArrayList<>();
  final Map<String, String> environment = new HashMap<>();
  final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  final Path home;
  PolicyContext policyContext;

  private ConnectionRouter router;
  private RunSockets sockets;
  private SocketAddress address;

  ProxyFixture(Path home) throws IOException {
    this.home = home;
    environment.put("HOME", home.toString());
    environment.put("XDG_RUNTIME_DIR", home.toString());
  }

  /** Writes the members of "network", with ' for each quote. */
  void settings(String members) throws IOException {
    Path folder = Files.createDirectories(home.resolve(".config/hostgate"));
    String text = "{'sandbox': {'network': {" + members + "}}}";
    Path draft = Files.writeString(folder.resolve("draft"), text.replace('\'', '"'));
    draft.toFile().renameTo(folder.resolve("settings.json").toFile());
  }

  ProxyFixture open(String mode, String members) throws Exception {
    settings(members);
    SettingsFlags flags = SettingsFlags.NONE.with(SettingKey.MODE, "--mode", List.of(mode));
    policyContext = PolicyContext.open(home, environment, flags);
    RunPolicy run =
        new RunPolicy(
            policyContext,
            flags,
            CommandVerdicts.check(policyContext, "curl https://foreseen.test"),
            false,
            true,
            false);
    Dialler dialler =
        (loop, far, handler) -> {
          if (far.isUnresolved()) {
            // Only a company's proxy takes a name, and tests put that on loopback.
            return Dialler.SYSTEM.dial(loop, far, handler);
          }
          dialled.add(far.getAddress().getHostAddress() + ":" + far.getPort());
          return Dialler.SYSTEM.dial(
              loop, (InetSocketAddress) server.getLocalSocketAddress(), handler);
        };
    router =
        new ConnectionRouter(
            new ConnectionFilter(run, this::resolve), new ConnectionLog(run), null);
    sockets = new RunSockets(NettyTransport.start(home));
    Connector connector = new Connector(router, sockets, dialler, host -> host);
    address =
        sockets
            .listen(
                new InetSocketAddress(Destinations.LOOPBACK_4, 0),
                client ->
                    client
                        .pipeline()
                        .addLast(new ProxyProtocolDetector(connector, Duration.ofSeconds(2))))
            .localAddress();
    return this;
  }

  private List<InetAddress> resolve(String name) throws UnknownHostException {
    resolved.add(name);
    if (!names.containsKey(name)) {
      throw new UnknownHostException(name);
    }
    return List.of(names.get(name).split(" ")).stream().map(InetAddresses::forString).toList();
  }

  /** Connects to the proxy, and sends the text. */
  SocketChannel send(String text) throws IOException {
    SocketChannel client = SocketChannel.open(address);
    write(client, text);
    return client;
  }

  /** Returns all that the proxy says to the text before it closes. */
  String ask(String text) throws IOException {
    try (SocketChannel client = send(text)) {
      return rest(client);
    }
  }

  static String connect(String target) {
    return "CONNECT " + target + " HTTP/1.1\r\n\r\n";
  }

  static void write(SocketChannel channel, String text) throws IOException {
    channel.write(ByteBuffer.wrap(text.getBytes(ISO_8859_1)));
  }

  static String rest(SocketChannel channel) throws IOException {
    return new String(Channels.newInputStream(channel).readAllBytes(), ISO_8859_1);
  }

  /** Reads up to and including the first empty line. */
  static String head(Socket socket) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next = 0; next >= 0 && head.indexOf("\r\n\r\n") < 0; head.append((char) next)) {
      next = socket.getInputStream().read();
    }
    return head.toString();
  }

  ConnectionLog log() {
    return router.log();
  }

  /** Does what the end of the sandbox does. */
  void endSandbox() {
    router.close();
    sockets.close();
  }

  @Override
  public void close() throws IOException {
    server.close();
    if (router != null) {
      endSandbox();
    }
  }
}
