package dev.hostgate.network.credentials.lending;

import dev.hostgate.Verdict;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.credentials.KeySetup;
import dev.hostgate.network.credentials.LendableHosts;
import dev.hostgate.network.credentials.LendingLog;
import dev.hostgate.network.credentials.signing.SigningLending;
import dev.hostgate.network.credentials.ssh.SshLending;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.workspace.KeyUse;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of {@link RunLending} that concerns the user's ssh and signing keys. */
public final class KeyLending implements AutoCloseable {
  private final PolicyContext policyContext;
  private final Verdict verdict;
  private final MaskedWorkspace view;
  private final boolean byAgent;
  private @Nullable KeySetup run;
  private @Nullable SshLending ssh;
  private @Nullable ConnectionLog connections;

  /** {@code view} is the one that the command was analysed in. */
  public KeyLending(
      PolicyContext policyContext, Verdict verdict, MaskedWorkspace view, boolean byAgent) {
    this.policyContext = policyContext;
    this.verdict = verdict;
    this.view = view;
    this.byAgent = byAgent;
  }

  /** Returns the programs that will look for keys, and for which the notes come from here. */
  public static Set<String> programsIn(MaskedWorkspace view) {
    Set<String> programs = new HashSet<>();
    for (KeyUse.By use : view.keyUses()) {
      if (use.use() == KeyUse.Git.SIGNS) {
        programs.addAll(Set.of("gpg", "gpg2", "ssh-keygen"));
      } else if (use.use() instanceof KeyUse.SshLogin) {
        programs.add("ssh");
      }
    }
    return programs;
  }

  /** Adds to {@code variables}. Call it after everything else that adds settings for git. */
  void prepare(
      SandboxPolicyBuilder policyBuilder,
      KeySetup.Folder folder,
      Map<String, String> variables,
      LendingLog log)
      throws IOException {
    if (view.keyUses().isEmpty() && verdict.hosts().stream().noneMatch(LendableHosts::isDeclared)) {
      return;
    }
    KeySetup started =
        new KeySetup(policyContext, view, policyBuilder, folder, variables, log, byAgent);
    run = started;
    if (!verdict.hosts().isEmpty()) {
      ssh = new SshLending(started, verdict);
      ssh.prepare();
    }
    SigningLending.prepare(started);
  }

  void watch(ConnectionLog seen) {
    connections = seen;
  }

  void explainFailure() {
    if (ssh != null) {
      ssh.explainFailure(connections);
    }
  }

  @Override
  public void close() throws IOException {
    if (run != null) {
      run.close();
    }
  }
}
