package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Hostgate;
import dev.hostgate.call.Invocation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.CommandSpec;

class CliTest {
  private record Answer(int status, String out, String err) {}

  @TempDir Path folder;

  private final ScriptedLauncher launcher = new ScriptedLauncher();
  private InputStream in = InputStream.nullInputStream();

  @ParameterizedTest
  @CsvSource({
    "check|true, 0, Network off",
    "check|--allow|a.test|curl a.test, 0, Network on",
    "check|curl a.test|--allow=a.test|--allow=b.test, 0, Network on",
    "check|curl a.test, 1, --allow a.test",
    "check|--json|curl a.test, 1, '\"reason\":\"unlisted-host\"'",
    "check|--allow|a.test|curl a.test; fi, 1, 'line 1, column 14'",
    "check|--allow|a.test|--deny|*.test|curl a.test, 3, Refused",
    "check|--|--help, 0, Network off",
    "check|--allow=a.test|echo '${sys:user.dir}' $$, 0, ${sys:user.dir}' $$",
    "--help, 0, Examples:",
    "check|--help, 0, --batch",
    "--version, 0, hostgate"
  })
  void answers(String arguments, int status, String text) throws IOException {
    Answer answer = hostgate(arguments.split("\\|"));

    assertThat(answer.err()).isEmpty();
    assertThat(answer.out()).contains(text);
    assertThat(answer.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({
    "chek|true, chek",
    "check, a command is needed",
    "check|git|push, put it in quotes",
    "check|--alow|a.test|true, --alow",
    "check|--batch|true, --batch reads",
    "check|--cwd|absent|true, absent does not exist",
    "check|--settings|absent.json|true, absent.json",
    "check|--deny|a b|true, a b",
    "check|--\033[2J|true, Unknown option"
  })
  void namesTheCauseOfAnError(String arguments, String cause) throws IOException {
    assertError(hostgate(arguments.split("\\|")), cause);
  }

  @Test
  void needsASubcommand() throws IOException {
    assertError(hostgate(), "hostgate --help");
  }

  @Test
  void doesNotExpandAtFiles() throws IOException {
    Path file = Files.writeString(folder.resolve("arguments"), "--help");

    assertThat(hostgate("check", "--json", "@" + file).out()).startsWith("{\"decision\"");
  }

  @Test
  void findsSettingsFromTheCallersFolder() throws IOException {
    Files.createDirectory(folder.resolve("sub"));
    Files.writeString(folder.resolve("s.json"), "{\"sandbox\":\n{");

    assertError(hostgate("check", "--cwd", "sub", "--settings", "s.json", "true"), "s.json:2");
  }

  @Test
  void warnsOfADroppedEntry() throws IOException {
    assertThat(hostgate("check", "--allow", "*.com", "true").err())
        .startsWith("hostgate: warning: ")
        .contains("*.com");
  }

  @Test
  void answersABatch() throws IOException {
    give("{\"command\": \"curl a.test\"}\nnonsense\n".getBytes(UTF_8));

    Answer answer = hostgate("check", "--batch", "--allow", "a.test");

    assertThat(answer.out()).matches("\\{\"decision\":\"on\".*\n\\{\"error\".*\n");
    assertThat(answer.status()).isZero();
  }

  @Test
  void rejectsInputThatBashCouldNotBeGivenAsAnalysed() throws IOException {
    give(new byte[] {'l', 's', ' ', (byte) 0xE9});
    assertError(hostgate("check", "-"), "not valid UTF-8: byte 4 is 0xE9");
    give(new byte[] {'l', 0, 's'});
    assertError(hostgate("check", "-"), "NUL");
  }

  @Test
  void refusesInputPastTheLimitWithoutReadingItAll() throws IOException {
    give("é".repeat(Hostgate.MAX_COMMAND_BYTES).getBytes(UTF_8));

    Answer answer = hostgate("check", "-");

    assertThat(answer.out()).contains("4 MiB");
    assertThat(answer.status()).isEqualTo(3);
    assertThat(in.available()).isPositive();
  }

  @Test
  void anInternalErrorRunsNoCommand() throws IOException {
    in =
        new InputStream() {
          @Override
          public int read() {
            throw new IllegalStateException("a secret");
          }
        };

    assertThat(hostgate("run", "-"))
        .isEqualTo(new Answer(125, "", "hostgate: internal error (IllegalStateException)\n"));
    assertThat(launcher.started).isZero();
  }

  @Test
  void everyHelpHasAnExampleOfItsOwnCommand() throws IOException {
    List<CommandSpec> commands = new ArrayList<>(List.of(ArgumentSyntax.fullSpec()));
    for (int at = 0; at < commands.size(); at++) {
      CommandSpec command = commands.get(at);
      command.subcommands().values().forEach(line -> commands.add(line.getCommandSpec()));
      String[] words = (command.qualifiedName() + " --help").split(" ");

      assertThat(hostgate(Arrays.copyOfRange(words, 1, words.length)).out())
          .containsPattern("(?s)\nExamples:\n.*  " + command.qualifiedName());
    }
  }

  @Test
  void runGivesTheVerdictAsJson() throws IOException {
    Answer answer = hostgate("run", "--json", "--deny", "a.test", "curl a.test");

    assertThat(answer.err()).matches("\\{\"decision\":\"refused\".*\n");
    assertThat(answer.status()).isEqualTo(126);
    assertThat(launcher.started).isZero();
  }

  private static void assertError(Answer answer, String cause) {
    assertThat(answer.err()).startsWith("hostgate: ").contains(cause);
    assertThat(answer.err()).doesNotContain("Exception", "\033");
    assertThat(answer.out()).isEmpty();
    assertThat(answer.status()).isEqualTo(2);
  }

  private void give(byte[] input) {
    in = new ByteArrayInputStream(input);
  }

  private Answer hostgate(String... arguments) throws IOException {
    Invocation call =
        ScriptedLauncher.call(folder, 0, List.of(arguments), List.of("HOME=" + folder), false);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = new Cli(call, launcher, in, out, err).execute();
    return new Answer(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
