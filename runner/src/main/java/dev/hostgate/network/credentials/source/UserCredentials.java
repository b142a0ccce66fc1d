package dev.hostgate.network.credentials.source;

import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.PolicyContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user already has for a host, and which program may use it. It serves one call. */
public final class UserCredentials {
  private static final int FIRST = Integer.MAX_VALUE;
  private static final int LAST = -1;

  private final UserFiles user;
  private final @Nullable HelperPrograms programs;
  private final CredentialSource netrc;
  private final CredentialSource gitHelpers;
  private final CredentialSource gh;
  private final Map<CredentialClient, List<CredentialSource>> registries =
      new EnumMap<>(CredentialClient.class);
  private final Map<List<Object>, List<FoundCredential>> answers = new HashMap<>();

  /** Nothing is read or run until it is asked. */
  public UserCredentials(PolicyContext policyContext) {
    this(policyContext, HelperPrograms.DEADLINE);
  }

  /** {@code deadline} is the time that a helper has, or null if none may be run. */
  UserCredentials(PolicyContext policyContext, @Nullable Duration deadline) {
    user = new UserFiles(policyContext);
    programs = deadline == null ? null : new HelperPrograms(user, deadline);
    netrc = new Netrc(user);
    gitHelpers = programs == null ? target -> List.of() : new GitHelpers(user, programs);
    gh = new GhSignIn(user, programs);
    CredentialSource npm = new NpmTokens(user);
    registries.put(CredentialClient.NPM, List.of(npm));
    registries.put(CredentialClient.YARN, List.of(new YarnTokens(user), npm));
    registries.put(CredentialClient.PIP, List.of(new PipIndexes(user)));
    registries.put(CredentialClient.UV, List.of(new UvIndexes(user)));
    registries.put(CredentialClient.TWINE, List.of(new TwineRepositories(user)));
    registries.put(CredentialClient.CARGO, List.of(new CargoTokens(user)));
    registries.put(CredentialClient.MAVEN, List.of(new MavenServers(user)));
  }

  /**
   * Returns the names of the sources that have a credential for a host, such as "~/.npmrc". This
   * runs the user's helpers. Without a port, the host stands for any.
   */
  public List<String> namesFor(Endpoint target) {
    return sourcesOf(CredentialClient.GENERAL, true).stream()
        .flatMap(source -> ask(source, target))
        .map(found -> found.credential().name())
        .distinct()
        .toList();
  }

  /** Returns a sentence for each file or helper that could not be used so far. */
  public List<String> faults() {
    return Stream.concat(timeouts().stream(), user.faults().stream()).toList();
  }

  /** Returns those of the faults that have cost time. */
  List<String> timeouts() {
    return programs == null ? List.of() : programs.timeouts();
  }

  /** Returns the sources whose settings a client reads. */
  List<CredentialSource> sourcesOf(CredentialClient client, boolean withGit) {
    Stream<CredentialSource> forGit = withGit ? Stream.of(netrc, gitHelpers, gh) : Stream.of();
    return Stream.concat(forGit, registriesOf(client).stream()).toList();
  }

  private List<CredentialSource> registriesOf(CredentialClient client) {
    return client == CredentialClient.GENERAL
        ? registries.values().stream().flatMap(List::stream).distinct().toList()
        : registries.getOrDefault(client, List.of());
  }

  /** Returns what a use of a host gets, each limited to the requests that it is for. */
  List<FoundCredential> find(HostUse use) {
    Endpoint target = use.target();
    CredentialClient client = use.client();
    List<FoundCredential> found = new ArrayList<>();
    FoundCredential forGit = use.withGit() ? loginForGit(use) : null;
    if (forGit != null) {
      // git tries without a login first, and then prefers one in its URL to that of a helper.
      forGit = client == CredentialClient.GIT ? forGit.onlyByPlaceholder() : forGit;
      boolean mayPush =
          client == CredentialClient.GIT
              || client == CredentialClient.GH
              || client == CredentialClient.GENERAL;
      found.add(
          forGit.onlyFor(mayPush ? RequestKinds::isGit : RequestKinds::isGitFetch).ranked(FIRST));
    }
    List<FoundCredential> others = new ArrayList<>();
    if (client == CredentialClient.GENERAL) {
      ask(netrc, target).forEach(others::add);
    }
    if (client == CredentialClient.GENERAL || client == CredentialClient.GH) {
      ask(gh, target).limit(1).forEach(found::add);
    }
    for (CredentialSource source : registriesOf(client)) {
      ask(source, target)
          .map(one -> client == CredentialClient.PIP ? one.onlyFor(RequestKinds::isReading) : one)
          .forEach(others::add);
    }
    if (EnumSet.of(
            CredentialClient.PIP,
            CredentialClient.UV,
            CredentialClient.GO,
            CredentialClient.NETRC_READER)
        .contains(client)) {
      ask(netrc, target).forEach(one -> others.add(one.onlyFor(RequestKinds::isReading)));
    }
    // On a forge, a registry's token can often push too.
    others.forEach(one -> found.add(one.onlyFor(request -> !RequestKinds.isGit(request))));
    // Git LFS and git's dumb protocol ask for paths of any kind.
    if (forGit != null && (client == CredentialClient.GIT || client == CredentialClient.GENERAL)) {
      found.add(forGit.ranked(LAST));
    }
    return found;
  }

  /** Returns the first login in git's own order, or null. A helper is asked only if need be. */
  @Nullable FoundCredential loginForGit(HostUse use) {
    List<CredentialSource> order =
        use.client() == CredentialClient.GH
            ? List.of(gh, netrc, gitHelpers)
            : List.of(netrc, gitHelpers, gh);
    for (CredentialSource source : order) {
      Optional<FoundCredential> login =
          ask(source, use.target()).filter(one -> one.login() != null).findFirst();
      if (login.isPresent()) {
        return login.get();
      }
    }
    return null;
  }

  @Nullable FoundCredential inNetrc(Endpoint target) {
    return ask(netrc, target).findFirst().orElse(null);
  }

  /**
   * Asks a source once. The answer is cached, since each has its own placeholders and a helper is
   * slow.
   */
  private Stream<FoundCredential> ask(CredentialSource source, Endpoint target) {
    return answers.computeIfAbsent(List.of(source, target), key -> source.find(target)).stream();
  }
}
