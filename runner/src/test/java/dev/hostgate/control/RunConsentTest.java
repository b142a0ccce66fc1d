package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.command.CommandVerdicts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunConsentTest {
  private CliFixture desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new CliFixture(scratch);
  }

  private static final String TWO_HOSTS = "curl https://a.test https://github.com; wget b.test";
  private static final String UNKNOWN = "curl https://a.test \"$(./pick)\"";

  /** Runs the command at a terminal, where the person types this if asked. */
  private String run(String command, String typed) throws IOException {
    desk.terminals = "012";
    desk.launcher.questions.clear();
    desk.launcher.person = () -> typed + "\n";
    return desk.hostgate("run", "--json", command).err();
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
    assertThat(run(TWO_HOSTS, typed)).contains(said, "\"decision\":\"" + now);
    assertThat(desk.launcher.questions)
        .singleElement()
        .asString()
        .contains("a.test:443 (curl)", "b.test:80 (wget)")
        .doesNotContain("github");
    assertThat(desk.decision("a.test")).isEqualTo(next);
    run(TWO_HOSTS, "");
    assertThat(desk.launcher.questions).hasSize(next.equals("off") ? 1 : 0);
    desk.does("net", "reset");
    assertThat(desk.decision("a.test")).isEqualTo(afterReset);
  }

  @ParameterizedTest
  @CsvSource({"o, on", "d, off", "f, off"})
  void anUnresolvedDestinationIsAllowedOnceAtMost(String typed, String now) throws Exception {
    assertThat(run(UNKNOWN, typed)).contains("\"decision\":\"" + now);
    assertThat(desk.launcher.questions.get(0))
        .contains("a.test:443", "unknown destination", "[o]nce");
    assertThat(CommandVerdicts.check(desk.policyContext(), UNKNOWN).decision().label())
        .isEqualTo("off");
    assertThat(desk.decision("a.test")).isEqualTo("off");
  }

  @Test
  void anAnswerCountsOnlyForTheQuestionThatWasAsked() throws Exception {
    Files.writeString(desk.project.resolve("fetch.sh"), "curl https://a.test");
    desk.terminals = "012";
    desk.launcher.person =
        () -> {
          Files.writeString(desk.project.resolve("fetch.sh"), "curl https://b.test");
          return "s\n";
        };

    assertThat(desk.hostgate("run", "--json", "bash fetch.sh").err())
        .contains("does not count", "\"off\"");
    assertThat(desk.policyContext().settings().session().allowed()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "01", "12"})
  void withoutATerminalThereIsNeitherQuestionNorAnswer(String terminals) throws Exception {
    desk.terminals = terminals;
    desk.launcher.person = () -> "s\n";

    assertThat(desk.hostgate("run", "--json", TWO_HOSTS).err()).contains("\"decision\":\"off");
    assertThat(desk.launcher.questions).isEmpty();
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
    CliFixture.settings(desk.userFile, settings);
    run(command, "s");

    assertThat(desk.launcher.questions).isEmpty();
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
