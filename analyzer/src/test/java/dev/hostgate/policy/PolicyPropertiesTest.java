package dev.hostgate.policy;

import static dev.hostgate.policy.entry.EntryLists.allowing;
import static dev.hostgate.policy.entry.EntryLists.denying;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import dev.hostgate.Decision;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.EntryLists;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class PolicyPropertiesTest {
  private static final Span SPAN = new Span(0, 1);

  /** Few labels, so that entries and hosts often meet. */
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of("a", "b", "ab")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(labels -> String.join(".", labels) + ".test");
  }

  @Provide
  Arbitrary<Endpoint> endpoints() {
    return Combinators.combine(names(), Arbitraries.of(22, 443).injectNull(0.3)).as(Endpoint::new);
  }

  @Provide
  Arbitrary<List<String>> lists() {
    return Combinators.combine(Arbitraries.of("", "*."), names(), Arbitraries.of("", ":22", ":443"))
        .as((star, name, port) -> star + name + port)
        .list()
        .ofMaxSize(6);
  }

  @Provide
  Arbitrary<List<Finding>> findings() {
    Arbitrary<Finding> hosts = endpoints().map(at -> new Finding.Host(at, "x", List.of(), SPAN));
    Arbitrary<Finding> others =
        Arbitraries.of(new Finding.Unresolved("x", "y", null, SPAN), new Finding.Opaque("x", SPAN));
    return Arbitraries.oneOf(hosts, hosts, hosts, others).list().ofMaxSize(3);
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of("* . : / [ ] :: @ % a 0 1 10 0x 256 ffff é - :// ? ,".split(" "))
        .list()
        .ofMaxSize(9)
        .map(parts -> String.join("", parts));
  }

  /** The entry syntax, as plainly as it can be put. */
  private static boolean covers(String entry, Endpoint at, boolean deny) {
    String[] parts = entry.split(":");
    boolean host =
        entry.startsWith("*")
            ? at.host().endsWith(parts[0].substring(1))
            : at.host().equals(parts[0]);
    return host
        && (parts.length == 1 || (at.port() == null ? deny : parts[1].equals("" + at.port())));
  }

  private static Decision decide(
      List<Finding> findings, List<String> allow, List<String> deny, boolean open, boolean strict) {
    NetworkPolicy policy =
        new NetworkPolicy(
            allowing(allow.toArray(String[]::new)),
            denying(deny.toArray(String[]::new)),
            open ? "switch" : null,
            strict ? "file" : null);
    return DecisionEngine.decide("x", policy, command -> new Analysis(findings, null)).decision();
  }

  @Property(tries = 3000)
  void theRulesAreTheFourOfTheManual(
      @ForAll("findings") List<Finding> findings,
      @ForAll("lists") List<String> allow,
      @ForAll("lists") List<String> deny,
      @ForAll boolean open,
      @ForAll boolean strict) {
    List<Endpoint> hosts = new ArrayList<>();
    boolean doubt = false;
    for (Finding finding : findings) {
      if (finding instanceof Finding.Host host) {
        hosts.add(host.endpoint());
      }
      doubt |=
          finding instanceof Finding.Unresolved || (strict && finding instanceof Finding.Opaque);
    }
    boolean denied =
        hosts.stream().anyMatch(at -> deny.stream().anyMatch(e -> covers(e, at, true)));
    boolean allowed =
        hosts.stream().allMatch(at -> allow.stream().anyMatch(e -> covers(e, at, false)));
    boolean on = open || (!hosts.isEmpty() && allowed && !doubt);

    assertThat(decide(findings, allow, deny, open, strict))
        .isEqualTo(denied ? Decision.REFUSED : on ? Decision.ON : Decision.OFF);
  }

  @Property
  void moreDenyEntriesNeverLoosen(
      @ForAll("findings") List<Finding> findings,
      @ForAll("lists") List<String> allow,
      @ForAll("lists") List<String> deny,
      @ForAll("lists") List<String> more) {
    List<String> both = Stream.concat(deny.stream(), more.stream()).toList();
    assertThat(decide(findings, allow, both, false, false))
        .isGreaterThanOrEqualTo(decide(findings, allow, deny, false, false));
  }

  @Property(tries = 20_000)
  void anyTextIsAnEntryThatReadsBackOrGetsAdvice(@ForAll("scraps") String text) {
    try {
      String normal = EntrySyntax.parse(text, "").toString();
      assertThat(EntryLists.entries(normal).get(0)).hasToString(normal);
    } catch (BadEntryException e) {
      assertThat(e.getMessage()).containsPattern("write|remove");
    }
  }

  @Property
  void aRangeHoldsTheAddressesThatShareItsPrefix(
      @ForAll int base,
      @ForAll @IntRange(max = 31) int bit,
      @ForAll @IntRange(max = 32) int prefix) {
    Endpoint neighbour = new Endpoint(dotted(base ^ (Integer.MIN_VALUE >>> bit)), 1);
    EntryList range = allowing(dotted(base) + "/" + prefix);
    assertThat(range.match(new Endpoint(dotted(base), 1))).isNotNull();
    assertThat(range.match(neighbour) != null).isEqualTo(bit >= prefix);
  }

  @Property
  void everySpellingOfAnAddressIsOneEntry(@ForAll int address) {
    assertThat(
            EntryLists.entries(
                Integer.toUnsignedString(address),
                "0x" + Integer.toHexString(address),
                "0" + Integer.toOctalString(address),
                (address >>> 24) + "." + (address & 0xFFFFFF),
                String.format(Locale.ROOT, "[::ffff:%x:%x]", address >>> 16, address & 0xFFFF)))
        .extracting(Entry::toString)
        .containsOnly(dotted(address));
  }

  @Property
  void noQuotingHidesADeniedName(
      @ForAll("names") String name, @ForAll @Size(14) List<@IntRange(max = 5) Integer> styles) {
    List<String> forms = List.of("%c", "'%c'", "\"%c\"", "\\%c", "$'\\x%x'", "%c\\\n");
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      word.append(String.format(Locale.ROOT, forms.get(styles.get(i)), (int) name.charAt(i)));
    }
    assertThat(DeniedNameSearch.find(") curl " + word + "/x", denying(name))).isNotNull();
  }

  private static String dotted(int address) {
    return InetAddresses.fromInteger(address).getHostAddress();
  }
}
