package dev.hostgate.network.credentials;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.workspace.GuessedCalls;
import dev.hostgate.workspace.InstallScripts;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of a command's hosts a credential may be lent for. */
public final class LendableHosts {
  private static final int HTTPS_PORT = 443;

  /** These programs never sign in, and would not work on the held network that lending requires. */
  private static final Pattern PROBES =
      Pattern.compile("(.*/)?(ping6?|dig|host|nslookup|trace(route|path)6?|mtr)");

  private LendableHosts() {}

  public static List<Verdict.Host> of(Verdict verdict) {
    return verdict.hosts().stream()
        .filter(host -> !InstallScripts.areAmong(host.via()))
        .filter(host -> !GuessedCalls.areAmong(host.via()))
        .filter(host -> !PROBES.matcher(host.program()).matches())
        .toList();
  }

  public static boolean isDeclared(Verdict.Host host) {
    return host.via().contains("HOSTGATE_HOSTS");
  }

  /**
   * Returns the endpoint that is both lent and predicted, or null. If neither has a port, that of
   * HTTPS is used.
   */
  public static @Nullable Endpoint lentAndPredicted(Endpoint lent, Verdict.Host host) {
    Integer port = host.port() == null ? lent.port() : host.port();
    Endpoint target = new Endpoint(host.host(), port == null ? HTTPS_PORT : port);
    return new LentHost(lent, SettingOrigin.DEFAULT).covers(target) ? target : null;
  }
}
