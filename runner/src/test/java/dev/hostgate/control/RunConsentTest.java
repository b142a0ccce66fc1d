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
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private static final String TWO_HOSTS = "curl https://a.test https://github.com; wget b.test";
  private static final String UNKNOWN = "curl https://a.test \"$(./pick)\"";

  /** Runs the command at a terminal, where the person types this if asked. */
  private String run(String command, String typed) throws IOException {
    cli.terminals = "012";
    cli.launcher.questions.clear();
    cli.launcher.person = () -> typed + "\n";
    return cli.hostgate("run", "--json", command).err();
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
    assertThat(cli.launcher.questions)
        .singleElement()
        .asString()
        .contains("a.test:443 (curl)", "b.test:80 (wget)")
        .doesNotContain("github");
    assertThat(cli.decision("a.test")).isEqualTo(next);
    run(TWO_HOSTS, "");
    assertThat(cli.launcher.questions).hasSize(next.equals("off") ? 1 : 0);
    cli.does("net", "reset");
    assertThat(cli.decision("a.test")).isEqualTo(afterReset);
  }

  @ParameterizedTest
  @CsvSource({"o, on", "d, off", "f, off"})
  void anUnresolvedDestinationIsAllowedOnceAtMost(String typed, String now) throws Exception {
    assertThat(run(UNKNOWN, typed)).contains("\"decision\":\"" + now);
    assertThat(cli.launcher.questions.get(0))
        .contains("a.test:443", "unknown destination", "[o]nce");
    assertThat(CommandVerdicts.check(cli.policyContext(), UNKNOWN).decision().label())
        .isEqualTo("off");
    assertThat(cli.decision("a.test")).isEqualTo("off");
  }

  @Test
  void anAnswerCountsOnlyForTheQuestionThatWasAsked() throws Exception {
    Files.writeString(cli.project.resolve("fetch.sh"), "curl https://a.test");
    cli.terminals = "012";
    cli.launcher.person =
        () -> {
          Files.writeString(cli.project.resolve("fetch.sh"), "curl https://b.test");
          return "s\n";
        };

    assertThat(cli.hostgate("run", "--json", "bash fetch.sh").err())
        .contains("does not count", "\"off\"");
    assertThat(cli.policyContext().settings().session().allowed()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "01", "12"})
  void withoutATerminalThereIsNeitherQuestionNorAnswer(String terminals) throws Exception {
    cli.terminals = terminals;
    cli.launcher.person = () -> "s\n";

    assertThat(cli.hostgate("run", "--json", TWO_HOSTS).err()).contains("\"decision\":\"off");
    assertThat(cli.launcher.questions).isEmpty();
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
    CliFixture.settings(cli.userFile, settings);
    run(command, "s");

    assertThat(cli.launcher.questions).isEmpty();
  }

  @Test
  void aGrantForOneRunIsUsedUpByRunAndNotByCheck() throws Exception {
    cli.does("net", "request", "--command", UNKNOWN);
    cli.typing("o\n", "net", "review");
    cli.does("check", UNKNOWN);
    assertThat(cli.hostgate("run", "--json", UNKNOWN).err())
        .contains("a person approved", "\"decision\":\"on");
    assertThat(cli.hostgate("run", "--json", UNKNOWN).err()).contains("\"decision\":\"off");
  }
}
