package dev.hostgate.network.credentials;

import dev.hostgate.Verdict;
import dev.hostgate.workspace.GuessedCalls;
import dev.hostgate.workspace.InstallScripts;
import java.util.List;
import java.util.regex.Pattern;

/** Tells which of a command's hosts can earn it a credential. */
public final class LoanHosts {
  /** These sign in nowhere, and would not work on the held network that a loan brings. */
  private static final Pattern PROBES =
      Pattern.compile("(.*/)?(ping6?|dig|host|nslookup|trace(route|path)6?|mtr)");

  private LoanHosts() {}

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
}
