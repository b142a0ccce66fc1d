package dev.hostgate.ask;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.Desk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConsentTest {
  private Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new Desk(scratch);
  }

  private static final String TWO_HOSTS = "curl https://a.test https://github.com; wget b.test";
  private static final String UNKNOWN = "curl https://a.test \"$(./pick)\"";

  /** The launcher's side: the last field of a plan of this kind, or null. */
  private static String step(Desk.Answer plan, String key) {
    List<String> fields = List.of(plan.out().split("\0"));
    int at = fields.indexOf(key);
    return at < 0 ? null : fields.get(at + 1);
  }

  private Desk.Answer run(String command) throws IOException {
    desk.terminals = "012";
    return desk.hostgate("run", command);
  }

  private Desk.Answer answer(Desk.Answer asked, String typed, String command) throws IOException {
    String fingerprint = StringUtils.substringBetween(asked.out(), "fingerprint='", "'");
    String reply = Consent.OPTION + "=" + fingerprint + ":" + typed;
    Desk.Answer plan = desk.hostgate("run", reply, "--json", command);
    assertThat(step(plan, "question")).isNull();
    return plan;
  }

  @ParameterizedTest
  @CsvSource({
    "s, on, on, off, a person decided: Allowed a.test:443",
    "Forever, on, on, on, a person decided: Allowed a.test:443",
    "d, refused, refused, off, a person decided: Denied a.test:443",
    "'', off, off, off, there was no answer",
    "o, off, off, off, none of the answers"
  })
  void oneQuestionCoversAllUnlistedHosts(
      String typed, String now, String next, String afterReset, String said) throws Exception {
    Desk.Answer asked = run(TWO_HOSTS);
    assertThat(step(asked, "question"))
        .contains("a.test:443 (curl)", "b.test:80 (wget)")
        .doesNotContain("github");
    assertThat(step(asked, "command")).isNull();
    assertThat(answer(asked, typed, TWO_HOSTS).err()).contains(said, "\"decision\":\"" + now);
    assertThat(desk.decision("a.test")).isEqualTo(next);
    assertThat(step(run(TWO_HOSTS), "question") != null).isEqualTo(next.equals("off"));
    desk.does("net", "reset");
    assertThat(desk.decision("a.test")).isEqualTo(afterReset);
  }

  @ParameterizedTest
  @CsvSource({"o, on", "d, off", "f, off"})
  void anUnresolvedDestinationIsAllowedOnceAtMost(String typed, String now) throws Exception {
    Desk.Answer asked = run(UNKNOWN);
    assertThat(step(asked, "question")).contains("a.test:443", "unknown destination", "[o]nce");
    assertThat(answer(asked, typed, UNKNOWN).err()).contains("\"decision\":\"" + now);
    assertThat(desk.gate().check(UNKNOWN).decision().label()).isEqualTo("off");
    assertThat(desk.decision("a.test")).isEqualTo("off");
  }

  @Test
  void anAnswerCountsOnlyForTheQuestionThatWasAsked() throws Exception {
    Files.writeString(desk.project.resolve("fetch.sh"), "curl https://a.test");
    Desk.Answer asked = run("bash fetch.sh");
    Files.writeString(desk.project.resolve("fetch.sh"), "curl https://b.test");
    assertThat(answer(asked, "s", "bash fetch.sh").err()).contains("does not count", "\"off\"");
    assertThat(desk.gate().settings().session().allowed()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "01", "12"})
  void withoutATerminalThereIsNeitherQuestionNorAnswer(String terminals) throws Exception {
    Desk.Answer asked = run(TWO_HOSTS);
    desk.terminals = terminals;
    assertThat(step(desk.hostgate("run", TWO_HOSTS), "question")).isNull();
    assertThat(answer(asked, "s", TWO_HOSTS).err()).contains("\"decision\":\"off");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'network': {'askOnBlockedHost': false}   | curl a.test
          'network': {'deniedDomains': ['b.test']} | curl a.test b.test
          'network': {'strict': true}              | curl a.test; python3 x.py
          'enabled': false                         | curl a.test
          'excludedCommands': ['curl *']           | curl a.test
          'enabled': true                          | curl a.test; fi
          'enabled': true                          | python3 x.py
          """)
  void nobodyIsAskedInVain(String settings, String command) throws Exception {
    Desk.settings(desk.userFile, settings);
    assertThat(step(run(command), "question")).isNull();
  }

  @Test
  void aGrantForOneRunIsUsedUpByRunAndNotByCheck() throws Exception {
    desk.does("net", "request", "--command", UNKNOWN);
    desk.typing("o\n", "net", "review");
    desk.does("check", UNKNOWN);
    assertThat(desk.hostgate("run", "--json", UNKNOWN).err())
        .contains("a person approved", "\"decision\":\"on");
    assertThat(desk.hostgate("run", "--json", UNKNOWN).err()).contains("\"decision\":\"off");
  }
}
