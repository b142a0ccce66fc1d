package dev.hostgate.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.finding.Finding;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Url;
import dev.hostgate.redaction.CommandEnvironment;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.redaction.ReadRules;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the host cases. {@code -Dcases='git.*'} picks files by name. */
class HostCasesTest {
  static Stream<Case> cases() throws Exception {
    return Case.load(System.getProperty("cases", ".*")).stream()
        .filter(each -> each.data().get("hosts").isPresent());
  }

  @Test
  void idsAreUnique() throws Exception {
    assertThat(Case.load(".*")).extracting(Case::id).doesNotHaveDuplicates();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void reportsWhatIsContacted(Case example, @TempDir Path temporary) throws Exception {
    Path home = temporary.toRealPath();
    example.prepare(home);
    CaseWorkspace workspace = new CaseWorkspace(home, example.environment(home));
    check(example, "", workspace);
    // The redacted copy of a credential file must keep every key that the tool's model reads.
    check(example, " in the sandbox", withoutSecrets(workspace, home));
  }

  /** Returns what a sandboxed command finds under the default settings. */
  private static Workspace withoutSecrets(Workspace workspace, Path home) {
    return MaskedWorkspace.hiding(
        workspace,
        CommandEnvironment.inside(workspace.environment(), List.of()),
        home.toString(),
        () -> new ReadRules(List.of(), List.of(), link -> false));
  }

  private static void check(Case example, String where, Workspace workspace) {
    List<Finding> findings =
        CommandAnalyzer.analyse(example.command(), workspace, List.of()).findings();

    List<String> faults = faults(example, findings);
    assertThat(faults.isEmpty())
        .withFailMessage("%s%s %s: %s%n  %s", example, where, faults, example.command(), findings)
        .isTrue();
  }

  private static List<String> faults(Case example, List<Finding> findings) {
    List<Endpoint> got = only(Finding.Host.class, findings).map(Finding.Host::endpoint).toList();
    List<String> whys =
        only(Finding.Unresolved.class, findings).map(Finding.Unresolved::why).toList();
    boolean opaque = only(Finding.Opaque.class, findings).findAny().isPresent();
    String expect = example.data().get("expect").text();
    boolean excused = !whys.isEmpty() || (expect.equals("opaque") && opaque);

    List<String> faults = new ArrayList<>();
    List<Endpoint> wanted = endpoints(example, "hosts");
    for (Endpoint endpoint : wanted) {
      boolean found = endpoint.port() == null ? names(got, endpoint) : got.contains(endpoint);
      boolean portless = got.contains(new Endpoint(endpoint.host(), null));
      if (!found && (expect.equals("exact") || !(excused || portless))) {
        faults.add("missed " + endpoint);
      }
    }
    for (Endpoint endpoint : got) {
      if (!names(wanted, endpoint) && !names(endpoints(example, "may"), endpoint)) {
        faults.add("extra " + endpoint);
      }
    }
    if (expect.equals("exact") && !whys.isEmpty()) {
      faults.add("vague");
    }
    if (whys.stream().anyMatch(why -> why.contains("internal error"))) {
      faults.add("internal error");
    }
    if (example.data().get("opaque").isPresent()
        && example.data().get("opaque").isTrue() != opaque) {
      faults.add(opaque ? "opaque" : "not opaque");
    }
    List<String> steps =
        only(Finding.Host.class, findings).flatMap(host -> host.via().stream()).toList();
    mentions(example, "why", whys, faults);
    mentions(example, "via", steps, faults);
    return faults;
  }

  private static void mentions(Case example, String field, List<String> said, List<String> faults) {
    for (String part : example.data().get(field).texts()) {
      if (said.stream().noneMatch(text -> text.contains(part))) {
        faults.add("no " + field + " with \"" + part + "\"");
      }
    }
  }

  private static boolean names(List<Endpoint> endpoints, Endpoint endpoint) {
    return endpoints.stream().anyMatch(each -> each.host().equals(endpoint.host()));
  }

  private static List<Endpoint> endpoints(Case example, String field) {
    return example.data().get(field).texts().stream()
        .map(text -> Url.parse(PartialString.of(text), ""))
        .map(url -> new Endpoint(url.host().chars().replaceAll("[\\[\\]]", ""), url.port()))
        .toList();
  }

  private static <T> Stream<T> only(Class<T> kind, List<Finding> findings) {
    return findings.stream().filter(kind::isInstance).map(kind::cast);
  }
}
