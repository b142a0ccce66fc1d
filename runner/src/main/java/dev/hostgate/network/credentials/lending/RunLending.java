package dev.hostgate.network.credentials.lending;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.credentials.Credential;
import dev.hostgate.network.credentials.HttpLending;
import dev.hostgate.network.credentials.LendableHosts;
import dev.hostgate.network.credentials.LendingLog;
import dev.hostgate.network.credentials.source.RunCredentials;
import dev.hostgate.network.credentials.source.RunObservations;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.CredentialSettings.LentVariable;
import dev.hostgate.state.StateFolders;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one run is lent. A credential goes only to a run for which its host was predicted
 * or declared, so other code that merely runs beside an allowed host cannot use it.
 */
public final class RunLending implements AutoCloseable {

  private final PolicyContext policyContext;
  private final Map<String, String> commandEnvironment;
  private final CredentialSettings settings;
  private final LendingLog log;
  private final RunCredentials usersOwn;
  private final Map<String, String> variables = new TreeMap<>();
  private Function<Endpoint, String> programs = any -> "";
  private @Nullable HttpLending http;
  private @Nullable KeyLending keys;
  private @Nullable Path folder;

  /** Looks the credentials up, which may run the user's helpers. */
  public RunLending(PolicyContext policyContext, Verdict verdict, MaskedWorkspace view) {
    this.policyContext = policyContext;
    commandEnvironment = view.environment();
    settings = new CredentialSettings(policyContext.settings());
    log = new LendingLog(policyContext.hostgatePaths(), target -> programs.apply(target));
    for (Verdict.Host host : LendableHosts.of(verdict)) {
      addVariables(name -> true, lent -> LendableHosts.lentAndPredicted(lent.endpoint(), host));
    }
    usersOwn = new RunCredentials(policyContext, verdict, view);
    usersOwn.forEach((target, credential) -> http().add(target, credential));
    variables.putAll(usersOwn.variables());
  }

  /** Lends a wrapped agent the variables that it signs in with, for which nothing is predicted. */
  public void addSignIn(List<String> names) {
    addVariables(names::contains, LentHost::endpoint);
  }

  /** Lends the ssh and signing keys that the command has been seen to want. */
  public void addKeys(KeyLending wanted) {
    keys = wanted;
  }

  private void addVariables(
      Predicate<String> wanted, Function<LentHost, @Nullable Endpoint> target) {
    for (LentVariable variable : settings.variables()) {
      String secret = variable.secretIn(policyContext.workspace());
      String placeholder = commandEnvironment.get(variable.name());
      for (LentHost host : variable.hosts()) {
        Endpoint endpoint = target.apply(host);
        if (endpoint != null
            && placeholder != null
            && !secret.isEmpty()
            && wanted.test(variable.name())) {
          http().add(endpoint, Credential.variable(variable.name(), secret, placeholder));
        }
      }
    }
  }

  private HttpLending http() {
    if (http == null) {
      http = new HttpLending(log);
    }
    return http;
  }

  /** Tells whether the run's connections must pass through hostgate for this. */
  public boolean needsHeldNetwork() {
    return http != null;
  }

  /** Adds the rules that must be in place before the sandbox starts. */
  public void prepare(SandboxPolicyBuilder policyBuilder) throws IOException {
    if (http != null) {
      http.trustAlso(usersOwn.authorities());
      variables.putAll(
          http.publishIn(
              folder(policyBuilder),
              policyBuilder,
              policyContext.workspace().ownEnvironment(),
              commandEnvironment));
      String bundle = requireNonNull(variables.get("SSL_CERT_FILE"));
      usersOwn.authorityVariables().forEach(name -> variables.put(name, bundle));
    }
    if (keys != null) {
      keys.prepare(policyBuilder, () -> folder(policyBuilder), variables, log);
    }
  }

  /** Returns a folder that only this run's sandbox sees, and cannot write. */
  private Path folder(SandboxPolicyBuilder policyBuilder) throws IOException {
    if (folder == null) {
      folder =
          Files.createTempDirectory(StateFolders.runtime(policyContext.hostgatePaths()), "lent-");
      policyBuilder.showingRuntimeFolder(folder);
    }
    return folder;
  }

  /** Returns the variables to set for the command. */
  public Map<String, String> variables() {
    return variables;
  }

  /** {@code connections} knows which program uses a destination. */
  public void attributeBy(ConnectionLog connections) {
    programs = connections::programOf;
    if (keys != null) {
      keys.watch(connections);
    }
  }

  /**
   * Returns the handler that must see a client's bytes first, or null if its host is lent nothing.
   */
  public @Nullable ChannelHandler interceptorFor(Endpoint target, Channel server) {
    return http == null ? null : http.interceptorFor(target, server);
  }

  public List<String> takeNotes(boolean failed) {
    if (keys != null && failed) {
      keys.explainFailure();
    }
    return log.take(failed);
  }

  /** Returns the notes on the user's own credentials that the command has lacked. */
  public List<String> notesOnMissing(RunObservations run) {
    return usersOwn.notes(run);
  }

  @Override
  public void close() throws IOException {
    if (keys != null) {
      keys.close();
    }
    usersOwn.close();
    if (folder != null) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
