package dev.hostgate.network.credentials.source;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Ports;
import dev.hostgate.network.credentials.LendableHosts;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.registry.Registry;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.CredentialSettings.LentVariable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Explains which credential a command lacked. Only git reports when it wants one. For any other
 * program, the evidence is that it failed and would have had a credential outside the sandbox.
 */
final class MissingCredentials {
  private static final int MAX_NOTES = 5;

  /** With these words npm and cargo stop before they connect, if they have no token. */
  private static final Pattern NEEDS_TOKEN = Pattern.compile("\\b(publish|whoami|owner|yank)\\b");

  private final PolicyContext policyContext;
  private final Map<String, String> commandEnvironment;
  private final SandboxGit git;
  private final RunObservations run;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> advised = new HashSet<>();
  private @Nullable UserCredentials stored;

  MissingCredentials(
      PolicyContext policyContext,
      Map<String, String> commandEnvironment,
      SandboxGit git,
      RunObservations run) {
    this.policyContext = policyContext;
    this.commandEnvironment = commandEnvironment;
    this.git = git;
    this.run = run;
  }

  List<String> notes() {
    return notes.stream().limit(MAX_NOTES).toList();
  }

  /** Notes a use of a host that is not in {@code credentials.hosts}. */
  void notLent(HostUse use) {
    String host = name(use.target());
    if (use.withGit() && git.hasAskedFor(use.target())) {
      advise(
          "git asked for a credential for %s, and none is lent. To lend yours".formatted(host),
          host);
    } else if (use.client() == CredentialClient.GH) {
      if (mayHaveLacked(use)) {
        String account =
            name(new Endpoint(GhSignIn.accountOf(use.target().host()), use.target().port()));
        advise(
            "gh has no sign-in for %s in the sandbox. To lend yours".formatted(account), account);
      }
    } else if (mayHaveLacked(use)) {
      String source = storedFor(use);
      if (source != null) {
        advise(
            "%s ran without your credential for %s from %s. If it needed that"
                .formatted(use.program(), host, source),
            host);
      } else if (!unbound(stored(), use).isEmpty() && !isPublicRegistry(use.target())) {
        advise(
            "%s ran without the credentials in its settings. If %s needed one"
                .formatted(use.program(), host),
            host);
      }
    }
  }

  /** Notes a use of a lent host for which the user has no credential that this program may use. */
  void notFound(HostUse use, UserCredentials user) {
    if (!git.hasAskedFor(use.target()) && !mayHaveLacked(use)) {
      return;
    }
    String host = name(use.target());
    String program = git.hasAskedFor(use.target()) ? "git" : use.program();
    String step =
        switch (use.client()) {
          case GIT, GH -> "Sign in to it outside the sandbox";
          default -> "Sign in to it outside the sandbox, or lend a variable with credentials.env";
        };
    notes.add(
        "%s is lent, but no credential of yours for it was found that %s may use. %s"
            .formatted(host, program, step));
    notes.addAll(user.faults());
    for (String phrase : unbound(user, use)) {
      notes.add(phrase + "; add one there, since a project cannot choose a credential's host");
    }
  }

  /**
   * Notes a host that a failed command connected to, and for which no program was lent anything.
   */
  void notPredicted(Endpoint target, boolean lent) {
    HostUse use = new HostUse(target, "", CredentialClient.GENERAL, false);
    if (!use.isOverHttp()) {
      return;
    }
    String host = name(target);
    String declare = declaration(target);
    if (lent && !isLentByVariable(target)) {
      notes.add(
          "%s is lent, but not to this run, in which analysis saw no use of its credential. If it needed that, %s"
              .formatted(host, declare));
    } else if (!lent && run.readNetrc() && stored().inNetrc(target) != null) {
      advise(
          "the command ran without your login for %s from .netrc. If it needed that, %s. First"
              .formatted(host, declare),
          host);
    }
  }

  /** Checks the lent variables against a host that a failed command has connected to. */
  void checkVariables(Endpoint target, List<Verdict.Host> predicted) {
    for (LentVariable variable : new CredentialSettings(policyContext.settings()).variables()) {
      List<LentHost> hosts = variable.hosts().stream().filter(one -> one.covers(target)).toList();
      if (hosts.isEmpty()) {
        continue;
      }
      if (variable.secretIn(policyContext.workspace()).isEmpty()) {
        notes.add(
            "$%s is lent to %s, but is not set where hostgate or the agent was started"
                .formatted(variable.name(), name(target)));
      } else if (hosts.stream().noneMatch(lent -> isPredicted(lent, target, predicted))) {
        notes.add(
            "$%s stayed a placeholder for %s, since analysis saw no use of that host. If the command needed it, %s"
                .formatted(variable.name(), name(target), declaration(target)));
      }
    }
  }

  private static boolean isPredicted(LentHost lent, Endpoint target, List<Verdict.Host> predicted) {
    return predicted.stream()
        .map(host -> LendableHosts.lentAndPredicted(lent.endpoint(), host))
        .anyMatch(both -> both != null && new LentHost(both, lent.origin()).covers(target));
  }

  private static String declaration(Endpoint target) {
    return "put HOSTGATE_HOSTS=%s in front of the command"
        .formatted(Printable.shellQuote(name(target)));
  }

  private boolean mayHaveLacked(HostUse use) {
    if (!run.failed() || isLentByVariable(use.target())) {
      return false;
    }
    return switch (use.client()) {
      case GIT, OTHER -> false;
      case GH ->
          GhSignIn.variablesOf(use.target().host()).stream()
              .noneMatch(commandEnvironment::containsKey);
      case TWINE -> !commandEnvironment.containsKey("TWINE_PASSWORD");
      case NPM, YARN, CARGO, UV ->
          run.mayHaveReached(use.target()) || NEEDS_TOKEN.matcher(run.command()).find();
      default -> run.mayHaveReached(use.target());
    };
  }

  private boolean isLentByVariable(Endpoint target) {
    return new CredentialSettings(policyContext.settings())
        .variables().stream()
            .filter(variable -> commandEnvironment.containsKey(variable.name()))
            .anyMatch(variable -> variable.hosts().stream().anyMatch(host -> host.covers(target)));
  }

  /**
   * Returns where a credential is that the program would have used outside the sandbox, or null.
   */
  private @Nullable String storedFor(HostUse use) {
    FoundCredential netrc = stored().inNetrc(use.target());
    String unread = netrc == null || run.readNetrc() ? "" : netrc.credential().name();
    if (use.client() == CredentialClient.GENERAL && !use.mayRunGit()) {
      return netrc == null || !unread.isEmpty() ? null : netrc.credential().name();
    }
    return stored().find(new HostUse(use.target(), use.program(), use.client(), false)).stream()
        .map(found -> found.credential().name())
        .filter(name -> !name.equals(unread))
        .filter(name -> !isPassed(name))
        .findFirst()
        .orElse(null);
  }

  /** Tells whether a source is a variable that the command has had. */
  private boolean isPassed(String source) {
    String name = source.substring(1);
    return source.startsWith("$")
        && commandEnvironment.containsKey(name)
        && commandEnvironment.get(name).equals(policyContext.workspace().environment().get(name));
  }

  private static List<String> unbound(UserCredentials user, HostUse use) {
    return use.client() == CredentialClient.GENERAL
        ? List.of()
        : user.sourcesOf(use.client(), false).stream()
            .flatMap(source -> source.unbound().stream())
            .toList();
  }

  private static boolean isPublicRegistry(Endpoint target) {
    return Stream.of(Registry.values())
        .flatMap(
            registry -> Stream.concat(Stream.of(registry.index()), registry.companions().stream()))
        .anyMatch(url -> RegistryUrl.parse(url).isOn(target));
  }

  private UserCredentials stored() {
    if (stored == null) {
      stored = new UserCredentials(policyContext, null);
    }
    return stored;
  }

  private void advise(String start, String host) {
    if (advised.add(host)) {
      notes.add(
          "%s, %s: hostgate auth allow %s"
              .formatted(
                  start,
                  run.byAgent() ? "ask the user to run" : "run",
                  Printable.shellQuote(host)));
    }
  }

  private static String name(Endpoint target) {
    boolean usual = Objects.equals(target.port(), Ports.ofScheme("https"));
    return (usual ? new Endpoint(target.host(), null) : target).toString();
  }
}
