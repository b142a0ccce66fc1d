package dev.hostgate.status;

import com.google.common.collect.Lists;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.source.UserCredentials;
import dev.hostgate.network.credentials.ssh.SshCredentials;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.CredentialSettings.LentVariable;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is lent, for {@code status} and {@code auth}. It shows no secret. */
public final class LendingStatus {
  private static final int RECENT_USES = 10;

  private final PolicyContext policyContext;
  private final CredentialSettings settings;

  public LendingStatus(PolicyContext policyContext) {
    this.policyContext = policyContext;
    settings = new CredentialSettings(policyContext.settings());
  }

  private static List<String> namesOf(List<LentHost> hosts) {
    return hosts.stream().map(host -> host.endpoint().toString()).toList();
  }

  /** Returns a few words for each thing that is lent. */
  List<String> brief() {
    List<String> items = new ArrayList<>(namesOf(settings.hosts()));
    settings.variables().forEach(variable -> items.add("$" + variable.name()));
    if (settings.signing()) {
      items.add("signing");
    }
    return items;
  }

  /** Returns what the settings lend. It runs none of the user's credential helpers. */
  JsonBuilder json() {
    return new JsonBuilder()
        .with("hosts", namesOf(settings.hosts()))
        .with(
            "env",
            Lists.transform(
                settings.variables(),
                variable ->
                    new JsonBuilder()
                        .with("name", variable.name())
                        .with("hosts", namesOf(variable.hosts()))
                        .with("set", isSet(variable.name()))))
        .with("signing", settings.signing());
  }

  /** Returns the same with what the user has for each host, and the last uses. */
  public JsonBuilder details() throws IOException {
    return JsonBuilder.versioned()
        .with("credentials", json())
        .with(
            "found",
            Lists.transform(
                settings.hosts(),
                host ->
                    new JsonBuilder()
                        .with("host", host.endpoint())
                        .with("sources", sourcesOf(host.endpoint()))))
        .with("recentUses", Lists.transform(uses(), LogEntry::json));
  }

  /** Returns those details as text. */
  public String report() throws IOException {
    if (brief().isEmpty()) {
      return "Nothing is lent. To let commands use your credential for a host: hostgate auth allow HOST\n";
    }
    TextTable lent = new TextTable();
    for (LentHost host : settings.hosts()) {
      List<String> sources = sourcesOf(host.endpoint());
      lent.row(
          host.endpoint().toString(),
          InsideSandbox.isInside()
              ? ""
              : sources.isEmpty() ? "nothing was found" : String.join(", ", sources),
          "(" + host.origin() + ")");
    }
    for (LentVariable variable : settings.variables()) {
      for (LentHost host : variable.hosts()) {
        lent.row(
            host.endpoint().toString(),
            "$" + variable.name() + (isSet(variable.name()) ? "" : ", which is not set"),
            "(" + host.origin() + ")");
      }
    }
    if (settings.signing()) {
      lent.row(
          "signing",
          "commits and tags",
          "(" + policyContext.settings().value(SettingKey.SIGNING).origin() + ")");
    }
    TextTable uses = new TextTable();
    uses().forEach(use -> uses.row(use.time(), use.endpoint(), use.program(), use.entry()));
    return "Lent\n" + lent.render("  ") + uses.section("Recent uses");
  }

  private List<LogEntry> uses() throws IOException {
    return DecisionLog.recent(
        policyContext.hostgatePaths(), entry -> entry.status().equals(LogEntry.LENT), RECENT_USES);
  }

  private boolean isSet(String variable) {
    return !new LentVariable(variable, List.of()).secretIn(policyContext.workspace()).isEmpty();
  }

  /**
   * Returns where the user's credentials for a host come from. It runs the user's helpers, which
   * would find nothing inside the sandbox.
   */
  private List<String> sourcesOf(Endpoint host) {
    if (InsideSandbox.isInside()) {
      return List.of();
    }
    List<String> names = new ArrayList<>(new UserCredentials(policyContext).namesFor(host));
    new SshCredentials(policyContext).namesFor(host).forEach(name -> names.add("ssh with " + name));
    return names;
  }

  /** Returns what a person who has just lent these should know. */
  public List<String> advice(List<Endpoint> hosts, @Nullable String variable) {
    List<String> lines = new ArrayList<>();
    if (variable != null && !isSet(variable)) {
      lines.add(
          "$" + variable + " is not set here. Set it where you start hostgate or your agent.");
    }
    NetworkPolicy policy = policyContext.network().policy();
    for (Endpoint host : hosts) {
      if (variable == null) {
        List<String> sources = sourcesOf(host);
        lines.add(
            sources.isEmpty()
                ? "Nothing was found for "
                    + host
                    + " yet. Sign in to it as usual, outside the sandbox."
                : host + " gets: " + String.join(", ", sources));
      }
      if (!policy.isOpen() && !policy.allowed().coversOnSomePort(host.host())) {
        lines.add(
            host
                + " is not allowed yet: hostgate net allow --forever "
                + Printable.shellQuote(host.toString()));
      }
    }
    return lines;
  }

  /** Returns a line for each entry that still covers one of the hosts. */
  public List<String> stillLent(List<Endpoint> hosts) {
    List<LentHost> all = new ArrayList<>(settings.hosts());
    settings.variables().forEach(variable -> all.addAll(variable.hosts()));
    return all.stream()
        .filter(lent -> hosts.stream().anyMatch(lent::covers))
        .map(lent -> lent.endpoint() + " is still lent a credential by " + lent.origin() + ".")
        .toList();
  }
}
