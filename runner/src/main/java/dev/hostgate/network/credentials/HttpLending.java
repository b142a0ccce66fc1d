package dev.hostgate.network.credentials;

import static java.util.Objects.requireNonNull;

import dev.hostgate.net.Endpoint;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.SettingOrigin;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The credentials that one run is lent over HTTP, by the host that each may go to. */
public final class HttpLending {
  /** A null port matches any port. */
  private final Map<Endpoint, List<Credential>> byHost = new LinkedHashMap<>();

  private final Map<Endpoint, HostCredentials> inUse = new HashMap<>();
  private final List<Path> authorityFiles = new ArrayList<>();
  private final LendingLog log;
  private @Nullable TrustStore trust;

  public HttpLending(LendingLog log) {
    this.log = log;
  }

  /**
   * Adds a credential. If several fit a request that has none, the one that was added first is
   * sent.
   */
  public void add(Endpoint target, Credential credential) {
    byHost.computeIfAbsent(target, any -> new ArrayList<>()).add(credential);
  }

  public void trustAlso(List<Path> files) {
    authorityFiles.addAll(files);
  }

  /** Writes the files that the command is to trust, and returns the variables that lead to them. */
  public Map<String, String> publishIn(
      Path folder,
      SandboxPolicyBuilder policyBuilder,
      Map<String, String> user,
      Map<String, String> command)
      throws IOException {
    try {
      trust = TrustStore.of(user, authorityFiles);
      return trust.publishIn(folder, policyBuilder, command);
    } catch (GeneralSecurityException e) {
      throw new IOException("no certificate can be made for lending: " + e.getMessage(), e);
    }
  }

  /**
   * Returns the handler that must see the client's bytes first, or null if the host is lent
   * nothing.
   */
  public @Nullable ChannelHandler interceptorFor(Endpoint target, Channel server) {
    List<Credential> credentials = new ArrayList<>();
    byHost.forEach(
        (host, own) ->
            credentials.addAll(
                new LentHost(host, SettingOrigin.DEFAULT).covers(target) ? own : List.of()));
    if (credentials.isEmpty()) {
      return null;
    }
    HostCredentials host =
        inUse.computeIfAbsent(target, any -> new HostCredentials(target, credentials, log));
    return new TlsInterceptor(host, requireNonNull(trust), server);
  }
}
