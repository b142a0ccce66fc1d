package dev.hostgate.policy;

import static dev.hostgate.policy.entry.EntryLists.allowing;
import static dev.hostgate.policy.entry.EntryLists.denying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntryLists;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules, on findings that are given and not analysed. */
class DecisionEngineTest {
  private static final String COMMAND = "first\n  second";
  private static final Span SPAN = new Span(8, 14);
  private static final EntryList DENIED = denying("deny.test", "*.deny.test");
  private static final EntryList ALLOWED = allowing("ok.test", "deny.test", "tls.test:443");
  private static final NetworkPolicy LISTS = new NetworkPolicy(ALLOWED, DENIED, null, null);
  private static final NetworkPolicy STRICT =
      new NetworkPolicy(ALLOWED, DENIED, null, "test.json:2");
  private static final NetworkPolicy OPEN =
      new NetworkPolicy(ALLOWED, DENIED, "HOSTGATE_NET=1", null);
  private static final Finding UNRESOLVED = new Finding.Unresolved("curl", "who knows", null, SPAN);
  private static final Finding OPAQUE = new Finding.Opaque("make", SPAN);

  private static Finding host(String endpoint) {
    return new Finding.Host(EntryLists.endpoint(endpoint), "curl", List.of(), SPAN);
  }

  private static Verdict decide(NetworkPolicy policy, Finding... findings) {
    return decide(policy, null, findings);
  }

  private static Verdict decide(NetworkPolicy policy, SyntaxError error, Finding[] findings) {
    return DecisionEngine.decide(
        COMMAND, policy, command -> new Analysis(List.of(findings), error));
  }

  private static Verdict broken(NetworkPolicy policy, boolean tooDeep, Finding... findings) {
    return decide(policy, new SyntaxError("unexpected )", 9, tooDeep), findings);
  }

  private static void assertVerdict(Verdict verdict, Reason reason, String message) {
    assertThat(verdict.reason()).isEqualTo(reason);
    assertThat(verdict.message()).isEqualTo(message);
  }

  @Test
  void aDenyEntryBeatsAllElseAndIsNamed() {
    assertVerdict(
        broken(OPEN, true, host("ok.test"), host("deny.test:443")),
        Reason.DENIED_HOST,
        "deny.test is denied by the entry deny.test (test.json:1)");
  }

  @Test
  void aKnownEndingCanBeDeniedButNeverAllowed() {
    Finding denied = new Finding.Unresolved("curl", "", new Endpoint(".deny.test", 443), SPAN);
    assertVerdict(
        decide(OPEN, denied),
        Reason.DENIED_HOST,
        "a host that ends in .deny.test is denied by the entry *.deny.test (test.json:1)");
    Finding allowed = new Finding.Unresolved("curl", "", new Endpoint("ok.test", 443), SPAN);
    assertThat(decide(LISTS, allowed).reason()).isEqualTo(Reason.UNRESOLVED);
  }

  @Test
  void unreadTextIsSearchedAndNeverAllowed() {
    Verdict verdict = broken(OPEN, false, new Finding.Unread(") de'ny'.test", "bash", SPAN));
    assertThat(verdict.decision()).isEqualTo(Decision.REFUSED);
    assertThat(verdict.hosts()).extracting(Verdict.Host::host).containsExactly("deny.test");
    assertThat(decide(LISTS, host("ok.test"), new Finding.Unread("x", "bash", SPAN)).reason())
        .isEqualTo(Reason.UNRESOLVED);
  }

  @Test
  void limitsRefuseEvenWhenOpen() {
    assertThat(broken(OPEN, true).reason()).isEqualTo(Reason.LIMIT);
    Analysis nothing = new Analysis(List.of(), null);
    String largest = "é".repeat(DecisionEngine.MAX_COMMAND_BYTES / 2);
    assertThat(DecisionEngine.decide(largest, OPEN, command -> nothing).reason())
        .isEqualTo(Reason.OPEN);
    assertVerdict(
        DecisionEngine.decide(largest + "x", OPEN, command -> nothing),
        Reason.LIMIT,
        "the command is larger than the limit of 4 MiB");
  }

  @Test
  void anOpenNetworkNeedsNoHostAndForgivesDoubt() {
    assertVerdict(
        broken(OPEN, false, UNRESOLVED),
        Reason.OPEN,
        "the network is switched open (HOSTGATE_NET=1)");
    assertVerdict(
        decide(new NetworkPolicy(allowing("*"), DENIED, null, "test.json:2"), OPAQUE),
        Reason.OPEN,
        "the allowlist holds * (test.json:1)");
  }

  @Test
  void reasonsForOffComeInOrder() {
    assertVerdict(
        broken(STRICT, false, host("ok.test")),
        Reason.SYNTAX_ERROR,
        "syntax error at line 2, column 4: unexpected )");
    assertVerdict(
        decide(STRICT, OPAQUE, UNRESOLVED, host("a.test:443")),
        Reason.UNLISTED_HOST,
        "a.test is not on the allowlist");
    assertVerdict(
        decide(STRICT, OPAQUE, UNRESOLVED, host("ok.test")),
        Reason.UNRESOLVED,
        "the destination of curl cannot be known: who knows");
    assertVerdict(
        decide(STRICT, OPAQUE, host("ok.test")),
        Reason.OPAQUE,
        "make runs code that cannot be read, and strict is set (test.json:2)");
    assertVerdict(decide(STRICT, OPAQUE), Reason.NO_HOST, "the command names no host");
    assertVerdict(
        decide(LISTS, OPAQUE, host("ok.test:1"), host("ok.test:2")),
        Reason.ALLOWED,
        "ok.test is on the allowlist");
  }

  @Test
  void theMessageNamesAFewHostsAndThePortWhereItMatters() {
    assertThat(decide(LISTS, host("tls.test:22"), host("tls.test")).message())
        .isEqualTo("tls.test:22 and tls.test on an unknown port are not on the allowlist");
    assertThat(decide(LISTS, host("a"), host("b"), host("c"), host("d"), host("e")).message())
        .isEqualTo("a, b, c and 2 more are not on the allowlist");
  }

  @Test
  void columnsCountCodePointsInWhateverOrderFindingsCome() {
    List<Finding> findings =
        Stream.of(7, 3, 14, 11, 7)
            .<Finding>map(at -> new Finding.Opaque("x", new Span(at, at)))
            .toList();
    Verdict verdict =
        DecisionEngine.decide("😀;a😀;b\n😀;c;;d", LISTS, command -> new Analysis(findings, null));
    assertThat(verdict.opaque())
        .extracting(code -> code.line() + ":" + code.column())
        .containsExactly("1:6", "1:3", "2:5", "2:2", "1:6");
  }

  @Test
  void aReportedInternalErrorIsNeverOn() {
    Finding fault = new Finding.Unresolved("git", "internal error (Oops)", null, SPAN);
    assertThat(decide(OPEN, host("ok.test"), fault).decision()).isEqualTo(Decision.OFF);
  }

  static Stream<Runnable> faults() {
    return Stream.of(
        () -> {
          throw new IllegalStateException("hunter2");
        },
        () -> {
          throw new StackOverflowError();
        },
        () -> {
          throw new OutOfMemoryError();
        });
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aThrownFaultIsNeverOnAndStillRefusesADeniedName(Runnable fault) {
    Verdict verdict = decideDespite(fault, "curl ok.test");
    assertThat(verdict.reason()).isEqualTo(Reason.UNRESOLVED);
    assertThat(verdict.toString()).contains("internal error").doesNotContain("hunter2");
    assertThat(decideDespite(fault, "curl deny.test").decision()).isEqualTo(Decision.REFUSED);
  }

  private static Verdict decideDespite(Runnable fault, String command) {
    return DecisionEngine.decide(
        command,
        OPEN,
        text -> {
          fault.run();
          return new Analysis(List.of(), null);
        });
  }

  @Test
  void noTextOfAVerdictHoldsASecretFromAUrl() {
    String url = "https://me:hunter2@a.test/hunter2?hunter2";
    Verdict verdict =
        decide(
            LISTS,
            new Finding.Host(EntryLists.endpoint("ok.test"), url, List.of("from " + url), SPAN),
            new Finding.Unresolved(url, "about " + url, null, SPAN),
            new Finding.Opaque(url, SPAN));
    assertThat(verdict.toString()).contains("about https://a.test").doesNotContain("hunter2");
  }
}
