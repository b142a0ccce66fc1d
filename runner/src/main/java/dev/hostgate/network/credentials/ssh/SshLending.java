package dev.hostgate.network.credentials.ssh;

import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.credentials.KeySetup;
import dev.hostgate.network.credentials.LendableHosts;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.network.credentials.ssh.SshAgentConnection.LentServer;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.workspace.KeyUse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides for which servers one run may use the user's ssh keys, and says why not for the rest. */
public final class SshLending {
  private static final String DECLARED = "HOSTGATE_HOSTS";
  private static final int MAX_CLIENTS = 32;

  /** Any other program that starts ssh, such as a package manager, may run others' code too. */
  private static final Set<String> CLIENTS =
      Set.of("git", "git-lfs", "ssh", "scp", "sftp", "rsync");

  /** A note that is due if the command fails after {@code program} has connected by ssh. */
  private record Refusal(String program, String note) {}

  private final KeySetup run;
  private final Verdict verdict;
  private final List<LentHost> lent;
  private final List<Verdict.Host> declared = new ArrayList<>();
  private final List<LentServer> loans = new ArrayList<>();
  private final List<Refusal> refusals = new ArrayList<>();
  private @Nullable SshCredentials credentials;

  public SshLending(KeySetup run, Verdict verdict) {
    this.run = run;
    this.verdict = verdict;
    lent = new CredentialSettings(run.policyContext().settings()).hosts();
    for (Verdict.Host host : LendableHosts.of(verdict)) {
      if (LendableHosts.isDeclared(host) && isAllowed(host)) {
        declared.add(host);
      }
    }
  }

  /** Starts the agent, if any server is lent. */
  public void prepare() {
    for (KeyUse.By use : run.view().keyUses()) {
      if (use.use() instanceof KeyUse.SshLogin login && isAllowed(login.server())) {
        addPredicted(use.program(), login);
      }
    }
    declared.forEach(this::addDeclared);
    if (loans.isEmpty()) {
      return;
    }
    try {
      List<LentServer> all = List.copyOf(loans);
      Path socket =
          run.serve(
              "ssh",
              MAX_CLIENTS,
              (in, out) -> new SshAgentConnection(all, run.log()).serve(in, out));
      run.set("SSH_AUTH_SOCK", socket.toString());
      PublicFiles.show(run, all.stream().map(LentServer::server).toList());
    } catch (UnusableKeyException e) {
      loans.forEach(loan -> refuse(loan.program(), loan.server().endpoint(), e.getMessage()));
    }
  }

  private void addPredicted(String program, KeyUse.SshLogin login) {
    Endpoint target = login.server();
    boolean entitled =
        CLIENTS.contains(program) || declared.stream().anyMatch(host -> names(host, target));
    String declaration = DECLARED + "=" + Printable.shellQuote(target.host());
    if (!isLent(target)) {
      refuseUnlent(program, target, entitled ? "" : "put " + declaration + " in front of it, and ");
    } else if (!entitled) {
      refuse(
          program,
          target,
          "whatever else %s runs could use it too. To lend it anyway, put %s in front of the command"
              .formatted(program, declaration));
    } else {
      try {
        SshServer server = credentials().serverOf(login);
        if (server.knownHosts().isEmpty()) {
          refuseUnknown(program, target);
        } else {
          loans.add(new LentServer(server, program));
        }
      } catch (UnusableKeyException e) {
        refuse(program, target, e.getMessage());
      }
    }
  }

  private void addDeclared(Verdict.Host host) {
    Endpoint usual = usualEndpoint(host);
    Set<Endpoint> wanted = new LinkedHashSet<>();
    for (LentHost entry : lent) {
      Integer port = host.port() == null ? entry.endpoint().port() : host.port();
      if (entry.covers(new Endpoint(host.host(), port))) {
        wanted.add(new Endpoint(host.host(), port));
      }
    }
    boolean predicted = logins(host.program()).stream().anyMatch(login -> names(host, login));
    try {
      int before = loans.size();
      for (Endpoint endpoint : wanted) {
        credentials()
            .serversAt(endpoint)
            .forEach(s -> loans.add(new LentServer(s, host.program())));
      }
      if (!predicted && wanted.isEmpty()) {
        refuseUnlent(host.program(), usual, "");
      } else if (!predicted && loans.size() == before) {
        refuseUnknown(host.program(), usual);
      }
    } catch (UnusableKeyException e) {
      refuse(host.program(), usual, e.getMessage());
    }
  }

  private void refuseUnlent(String program, Endpoint target, String firstStep) {
    String agent = run.variable("SSH_AUTH_SOCK");
    if (agent.isEmpty() || !run.reaches(Path.of(agent))) {
      String call =
          "hostgate auth allow "
              + Printable.shellQuote(new Endpoint(target.host(), null).toString());
      refusals.add(
          new Refusal(
              program,
              "%s had none of the user's ssh keys for %s. If it could not sign in, %s%s"
                  .formatted(program, target, firstStep, run.personsStep(call))));
    }
  }

  private void refuseUnknown(String program, Endpoint target) {
    String port = target.port() == null ? "" : "-p " + target.port() + " ";
    refuse(
        program,
        target,
        "it is not in the user's known_hosts. To check its host key and add it, outside the sandbox "
            + run.personsStep("ssh " + port + Printable.shellQuote(target.host())));
  }

  private void refuse(String program, Endpoint target, @Nullable String why) {
    refusals.add(new Refusal(program, "no ssh key was lent for " + target + ": " + why));
  }

  /** Gives the notes for a failed command. {@code seen} is null if no connection was watched. */
  public void explainFailure(@Nullable ConnectionLog seen) {
    for (Refusal refusal : refusals) {
      if (hasConnected(refusal.program(), seen)) {
        run.log().noteOnFailure(refusal.note());
      }
    }
  }

  /**
   * Tells whether the program has connected to any of its servers. One behind a jump host is never
   * seen.
   */
  private boolean hasConnected(String program, @Nullable ConnectionLog seen) {
    for (Endpoint server : logins(program)) {
      if (seen == null || HostNames.leadsToLoopback(server.host()) || seen.hasAllowed(server)) {
        return true;
      }
    }
    for (Verdict.Host host : declared) {
      if (seen != null && host.program().equals(program) && seen.hasAllowed(usualEndpoint(host))) {
        return true;
      }
    }
    return false;
  }

  private List<Endpoint> logins(String program) {
    List<Endpoint> servers = new ArrayList<>();
    for (KeyUse.By use : run.view().keyUses()) {
      if (use.use() instanceof KeyUse.SshLogin login && use.program().equals(program)) {
        servers.add(login.server());
      }
    }
    return servers;
  }

  private boolean isLent(Endpoint target) {
    return lent.stream().anyMatch(entry -> entry.covers(target));
  }

  private boolean isAllowed(Endpoint target) {
    return verdict.hosts().stream().anyMatch(host -> names(host, target) && isAllowed(host));
  }

  /** With an open network, or a person's approval, a host needs no entry. */
  private boolean isAllowed(Verdict.Host host) {
    return host.status() == Verdict.Status.ALLOWED
        || verdict.decision() == Decision.ON
        || run.policyContext().sandbox().mode().value() == SandboxSettings.Mode.MONITOR;
  }

  private SshCredentials credentials() {
    if (credentials == null) {
      credentials = new SshCredentials(run.programs());
    }
    return credentials;
  }

  private static boolean names(Verdict.Host host, Endpoint target) {
    return host.host().equals(target.host())
        && (host.port() == null || host.port().equals(target.port()));
  }

  private static Endpoint usualEndpoint(Verdict.Host host) {
    return new Endpoint(host.host(), SshServer.USUAL_PORT);
  }
}
