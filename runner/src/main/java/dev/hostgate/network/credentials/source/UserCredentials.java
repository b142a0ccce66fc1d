package dev.hostgate.network.credentials.source;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.net.Endpoint;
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
  private final Map<Client, List<CredentialSource>> registries = new EnumMap<>(Client.class);
  private final Map<List<Object>, List<Found>> answers = new HashMap<>();

  /** Nothing is read or run until it is asked. */
  public UserCredentials(Gatekeeper gate) {
    this(gate, HelperPrograms.DEADLINE);
  }

  /** {@code deadline} is the time that a helper has, or null if none may be run. */
  UserCredentials(Gatekeeper gate, @Nullable Duration deadline) {
    user = new UserFiles(gate);
    programs = deadline == null ? null : new HelperPrograms(user, deadline);
    netrc = new Netrc(user);
    gitHelpers = programs == null ? target -> List.of() : new GitHelpers(user, programs);
    gh = new GhSignIn(user, programs);
    CredentialSource npm = new NpmTokens(user);
    registries.put(Client.NPM, List.of(npm));
    registries.put(Client.YARN, List.of(new YarnTokens(user), npm));
    registries.put(Client.PIP, List.of(new PipIndexes(user)));
    registries.put(Client.UV, List.of(new UvIndexes(user)));
    registries.put(Client.TWINE, List.of(new TwineRepositories(user)));
    registries.put(Client.CARGO, List.of(new CargoTokens(user)));
    registries.put(Client.MAVEN, List.of(new MavenServers(user)));
  }

  /**
   * Returns the names of the sources that have a credential for a host, such as "~/.npmrc". This
   * runs the user's helpers. Without a port, the host stands for any.
   */
  public List<String> namesFor(Endpoint target) {
    return sourcesOf(Client.GENERAL, true).stream()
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

  /** Returns the sources whose settings a client heeds. */
  List<CredentialSource> sourcesOf(Client client, boolean withGit) {
    Stream<CredentialSource> forGit = withGit ? Stream.of(netrc, gitHelpers, gh) : Stream.of();
    return Stream.concat(forGit, registriesOf(client).stream()).toList();
  }

  private List<CredentialSource> registriesOf(Client client) {
    return client == Client.GENERAL
        ? registries.values().stream().flatMap(List::stream).distinct().toList()
        : registries.getOrDefault(client, List.of());
  }

  /** Returns what a use of a host gets, each limited to the requests that it is for. */
  List<Found> find(HostUse use) {
    Endpoint target = use.target();
    Client client = use.client();
    List<Found> found = new ArrayList<>();
    Found forGit = use.withGit() ? loginForGit(use) : null;
    if (forGit != null) {
      // git tries without a login first, and then prefers one in its URL to that of a helper.
      forGit = client == Client.GIT ? forGit.onlyByPlaceholder() : forGit;
      boolean mayPush = client == Client.GIT || client == Client.GH || client == Client.GENERAL;
      found.add(forGit.onlyFor(mayPush ? Requests::isGit : Requests::isGitFetch).ranked(FIRST));
    }
    List<Found> others = new ArrayList<>();
    if (client == Client.GENERAL) {
      ask(netrc, target).forEach(others::add);
    }
    if (client == Client.GENERAL || client == Client.GH) {
      ask(gh, target).limit(1).forEach(found::add);
    }
    for (CredentialSource source : registriesOf(client)) {
      ask(source, target)
          .map(one -> client == Client.PIP ? one.onlyFor(Requests::isReading) : one)
          .forEach(others::add);
    }
    if (EnumSet.of(Client.PIP, Client.UV, Client.GO, Client.NETRC_READER).contains(client)) {
      ask(netrc, target).forEach(one -> others.add(one.onlyFor(Requests::isReading)));
    }
    // On a forge, a registry's token can often push too.
    others.forEach(one -> found.add(one.onlyFor(request -> !Requests.isGit(request))));
    // Git LFS and git's dumb protocol ask for paths of any kind.
    if (forGit != null && (client == Client.GIT || client == Client.GENERAL)) {
      found.add(forGit.ranked(LAST));
    }
    return found;
  }

  /** Returns the first login in git's own order, or null. A helper is asked only if need be. */
  @Nullable Found loginForGit(HostUse use) {
    List<CredentialSource> order =
        use.client() == Client.GH ? List.of(gh, netrc, gitHelpers) : List.of(netrc, gitHelpers, gh);
    for (CredentialSource source : order) {
      Optional<Found> login =
          ask(source, use.target()).filter(one -> one.login() != null).findFirst();
      if (login.isPresent()) {
        return login.get();
      }
    }
    return null;
  }

  @Nullable Found inNetrc(Endpoint target) {
    return ask(netrc, target).findFirst().orElse(null);
  }

  /** An answer is kept, since each has its own placeholders and a helper is slow. */
  private Stream<Found> ask(CredentialSource source, Endpoint target) {
    return answers.computeIfAbsent(List.of(source, target), key -> source.find(target)).stream();
  }
}
