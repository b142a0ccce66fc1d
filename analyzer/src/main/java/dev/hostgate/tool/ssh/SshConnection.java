package dev.hostgate.tool.ssh;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.KeyUse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reports what the final settings of a connection lead to: the host, each hop before it, and local
 * commands.
 */
final class SshConnection {
  private static final int MAX_HOPS = 32;
  private static final Pattern PASSES_HOST = Pattern.compile("(?<![\\w.-])%[hn](?![\\w.-])");

  private final ToolCall call;
  private final @Nullable PartialString configFile;
  private final Set<PartialString> jumps = new HashSet<>();

  /** Of the command line's options, only {@code -F} applies to the jump hosts too. */
  SshConnection(ToolCall call, @Nullable PartialString configFile) {
    this.call = call;
    this.configFile = configFile;
  }

  void report(PartialString alias, SshSettings settings) {
    PartialString host = settings.hostName(alias);
    PartialString command = settings.get("proxycommand");
    // A proxy command that is not told the host makes the name a mere label.
    if (command == null || PASSES_HOST.matcher(command.chars()).find()) {
      List<String> via = new ArrayList<>();
      if (!host.equals(alias) && alias.isKnown()) {
        via.add("ssh alias " + alias);
      }
      settings.port().origins().forEach(origin -> via.add("Port from " + origin));
      call.contact(host, Ports.parse(settings.port().chars()), via.toArray(String[]::new));
      reportLogin(alias, host, settings);
    }
    if (!alias.isKnown() && host.isKnown()) {
      call.unresolved(alias.explain("the destination"));
    }
    run("ProxyCommand", alias, settings);
    run("KnownHostsCommand", alias, settings);
    if (settings.mayBeOn("permitlocalcommand")) {
      run("LocalCommand", alias, settings);
    }
    PartialString clear = settings.get("clearallforwardings");
    if (clear == null || !clear.is("yes")) {
      settings.localForwards().forEach(forward -> forward(forward, false));
      settings.remoteForwards().forEach(forward -> forward(forward, true));
    }
    PartialString chain = settings.get("proxyjump");
    if (chain != null) {
      jump(settings.expandCommand(chain, alias));
    }
  }

  private void reportLogin(PartialString alias, PartialString host, SshSettings settings) {
    String name = host.isKnown() ? HostNames.normalise(host.chars()) : null;
    PartialString user = settings.get("user");
    if (name != null) {
      call.usesKey(
          new KeyUse.SshLogin(
              new Endpoint(name, Ports.parse(settings.port().chars())),
              alias.isKnown() ? alias.chars() : name,
              user == null ? null : user.known()));
    }
  }

  private void run(String keyword, PartialString alias, SshSettings settings) {
    PartialString command = settings.get(Ascii.toLowerCase(keyword));
    if (command != null) {
      call.shell(settings.expandCommand(command, alias))
          .stdin(PartialString.unknown("what ssh sends"))
          .via(keyword + " from " + InputFiles.place(command))
          .run();
    }
  }

  /** ssh starts another ssh for the last hop, and hands it the hops before that one. */
  private void jump(PartialString chain) {
    call.step();
    if (!jumps.add(chain)) {
      return;
    }
    if (jumps.size() > MAX_HOPS) {
      call.unresolved("there are more than " + MAX_HOPS + " jump hosts");
      return;
    }
    int comma = chain.chars().lastIndexOf(',');
    SshTarget hop = SshTarget.ofJump(chain.substring(comma + 1).from("jump host"));
    SshSettings settings = new SshSettings();
    settings.set("user", hop.user());
    settings.set("port", hop.port());
    settings.set("proxyjump", chain.substring(0, Math.max(comma, 0)));
    settings.set("clearallforwardings", PartialString.of("yes"));
    new SshConfig(call, settings, hop.host(), configFile).read();
    report(hop.host(), settings);
  }

  /**
   * Reports the far end of {@code [address:]port:host:port}. The server connects for a local
   * forward, so its loopback is no new host; this machine connects for a remote one.
   */
  private void forward(PartialString forward, boolean remote) {
    List<PartialString> fields = HostPort.fields(forward);
    PartialString last = fields.get(fields.size() - 1);
    if (last.contains("/")) {
      return;
    }
    if (fields.size() >= 3) {
      PartialString host = fields.get(fields.size() - 2);
      String name = HostNames.normalise(host.chars());
      if (remote || name == null || !HostNames.isLoopback(name)) {
        call.contact(host, Ports.parse(last.chars()), "forwarded port");
      }
    } else if (!forward.isKnown()) {
      call.unresolved(forward.explain("the forwarded port"));
    } else if (remote) {
      call.unresolved("a remote forward without a target lets the server choose the hosts");
    }
  }
}
