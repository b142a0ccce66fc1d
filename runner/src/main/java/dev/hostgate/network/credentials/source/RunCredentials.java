package dev.hostgate.network.credentials.source;

import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.network.credentials.Credential;
import dev.hostgate.network.credentials.LendableHosts;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.CredentialSettings.LentHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's own credentials that one run is lent over HTTP. */
public final class RunCredentials implements AutoCloseable {
  /** The tools of files.json whose files are read here. */
  private static final Set<String> TOOLS =
      Set.of("git", "netrc", "gh", "npm", "pnpm", "Yarn", "pip", "twine", "uv", "Cargo", "Maven");

  private final PolicyContext policyContext;
  private final Map<String, String> commandEnvironment;
  private final List<LentHost> lentHosts;
  private final List<Verdict.Host> predicted;
  private final SandboxGit git = new SandboxGit();
  private final Set<HostUse> uses = new LinkedHashSet<>();
  private final Map<HostUse, List<FoundCredential>> lent = new LinkedHashMap<>();
  private @Nullable UserCredentials user;

  /** Looks the credentials up, which runs the user's helpers if a predicted host is lent. */
  public RunCredentials(PolicyContext policyContext, Verdict verdict, MaskedWorkspace view) {
    this.policyContext = policyContext;
    commandEnvironment = view.environment();
    lentHosts = new CredentialSettings(policyContext.settings()).hosts();
    boolean online =
        verdict.decision() == Decision.ON || RunPolicy.holdsEveryCommand(policyContext);
    predicted = LendableHosts.of(verdict);
    for (Verdict.Host host : predicted) {
      Set<Endpoint> targets = lentTargets(host);
      for (Endpoint target : targets.isEmpty() ? Set.of(withUsualPort(host)) : targets) {
        HostUse use = HostUse.of(host, target, view.keyUses());
        if (use != null && (online || HostNames.leadsToLoopback(host.host())) && uses.add(use)) {
          add(use, !targets.isEmpty());
        }
      }
    }
  }

  /**
   * Tells whether {@code hostgate auth allow} is the way to use what a tool's hidden file holds.
   */
  public static boolean lendsFor(String tool) {
    return TOOLS.contains(tool);
  }

  private static Endpoint withUsualPort(Verdict.Host host) {
    return new Endpoint(host.host(), host.port() == null ? Ports.ofScheme("https") : host.port());
  }

  /** For gh, the host that one signs in to stands for its API's servers too. */
  private Set<Endpoint> lentTargets(Verdict.Host host) {
    Set<Endpoint> targets = new LinkedHashSet<>();
    for (LentHost lentHost : lentHosts) {
      Endpoint named = lentHost.endpoint();
      boolean ofAccount =
          CredentialClient.of(host.program()) == CredentialClient.GH
              && GhSignIn.accountOf(host.host()).equals(named.host());
      Endpoint target =
          LendableHosts.lentAndPredicted(
              ofAccount ? new Endpoint(host.host(), named.port()) : named, host);
      if (target != null) {
        targets.add(target);
      }
    }
    return targets;
  }

  private void add(HostUse use, boolean isLent) {
    if (isLent) {
      lent.put(use, user().find(use));
    }
    if (use.withGit() && use.mayRunGit()) {
      FoundCredential login = isLent ? user().loginForGit(use) : null;
      if (isLent) {
        git.lend(use.target(), login == null ? null : login.login());
      }
      if (login == null) {
        git.watch();
      }
    }
  }

  private UserCredentials user() {
    if (user == null) {
      user = new UserCredentials(policyContext);
    }
    return user;
  }

  /** Gives each credential with its host. Of two that fit a request, the first is to be sent. */
  public void forEach(BiConsumer<Endpoint, Credential> lend) {
    List<Map.Entry<Endpoint, FoundCredential>> all = new ArrayList<>();
    lent.forEach((use, found) -> found.forEach(one -> all.add(Map.entry(use.target(), one))));
    all.sort(Comparator.comparing(entry -> entry.getValue().rank(), Comparator.reverseOrder()));
    all.forEach(entry -> lend.accept(entry.getKey(), entry.getValue().credential()));
  }

  private Stream<CredentialSource> sourcesInUse() {
    return uses.stream()
        .flatMap(use -> user().sourcesOf(use.client(), use.withGit()).stream())
        .distinct();
  }

  /**
   * Returns the authorities that the run's tools are set to trust, which hostgate must trust too.
   */
  public List<Path> authorities() {
    return sourcesInUse().flatMap(source -> source.authorities().stream()).toList();
  }

  /** Returns the further variables that must lead to the sandbox's file of certificates. */
  public List<String> authorityVariables() {
    return sourcesInUse().flatMap(source -> source.authorityVariables().stream()).toList();
  }

  /** Returns the variables to set for the command. None of them is secret. */
  public Map<String, String> variables() {
    Map<String, String> variables = new TreeMap<>();
    lent.values()
        .forEach(found -> found.forEach(one -> one.variables().forEach(variables::putIfAbsent)));
    variables.keySet().removeIf(name -> !commandEnvironment.getOrDefault(name, "").isEmpty());
    variables.putAll(git.variables(commandEnvironment));
    return variables;
  }

  /** Returns the notes on credentials that the command has lacked. No helper is run for them. */
  public List<String> notes(RunObservations run) {
    MissingCredentials missing =
        new MissingCredentials(policyContext, commandEnvironment, git, run);
    for (HostUse use : uses) {
      List<FoundCredential> found = lent.get(use);
      if (found == null) {
        missing.notLent(use);
      } else if (found.isEmpty() || git.hasAskedFor(use.target())) {
        missing.notFound(use, user());
      }
    }
    for (Endpoint target : run.failed() ? run.reached() : List.<Endpoint>of()) {
      missing.checkVariables(target, predicted);
      if (uses.stream().noneMatch(use -> use.target().equals(target))) {
        missing.notPredicted(target, lentHosts.stream().anyMatch(host -> host.covers(target)));
      }
    }
    Set<String> notes = new LinkedHashSet<>(user == null ? List.of() : user.timeouts());
    notes.addAll(missing.notes());
    return List.copyOf(notes);
  }

  @Override
  public void close() {
    git.close();
  }
}
