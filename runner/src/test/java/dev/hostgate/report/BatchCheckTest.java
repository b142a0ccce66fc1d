package dev.hostgate.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Hostgate;
import dev.hostgate.settings.SettingsFlags;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchCheckTest {
  private static final String DENIED = "{\"command\": \"curl deny.test\"}";
  private static final String REFUSED = "{\"decision\":\"refused\",\"reason\":\"denied-host\"";

  @TempDir Path home;

  private BatchCheck batch() {
    Map<String, String> environment = Map.of("HOME", home.toString(), "HOSTGATE_NET", "1");
    return new BatchCheck(home, environment, SettingsFlags.NONE.denying(List.of("deny.test")));
  }

  private List<String> answers(byte[] input) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    batch().run(new ByteArrayInputStream(input), out);
    return out.toString(UTF_8).lines().toList();
  }

  private List<String> answers(String... lines) throws IOException {
    return answers(String.join("\n", lines).getBytes(UTF_8));
  }

  private static void assertErrorThenAnswer(List<String> answers, String error) {
    assertThat(answers).hasSize(2);
    assertThat(answers.get(0)).startsWith("{\"error\":").contains(error).doesNotContain("hunter2");
    assertThat(answers.get(1)).startsWith(REFUSED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                             | a request is a JSON object
          ["ls"]                                         | a request is a JSON object
          {"command": hunter2}                           | broken JSON at column
          {"command": "ls"                               | broken JSON
          {"command": "ls"} {}                           | more on the line
          {"comand": "ls"}                               | has no
          {"command": ["ls"]}                            | must be a string
          {"command": "ls", "command": "pwd"}            | twice
          {"command": "l\\u0000s"}                       | NUL
          {"command": "ls", "cwd": 1}                    | must be a string
          {"command": "ls", "cwd": "gone"}               | gone does not exist
          {"command": "ls", "env": []}                   | must be an object
          {"command": "ls", "env": {"A": 1}}             | must be a string
          {"command": "ls", "env": {"HOSTGATE_NET": "2"}} | must be 0 or 1
          """)
  void aBadLineGetsAnErrorAndTheBatchGoesOn(String line, String error) throws Exception {
    assertErrorThenAnswer(answers(line, DENIED), error);
  }

  @Test
  void soDoInvalidUtf8AndAnOversizedLine() throws Exception {
    assertErrorThenAnswer(
        answers(("{\"command\": \"é\"}\n" + DENIED).getBytes(ISO_8859_1)), "not valid UTF-8");
    assertErrorThenAnswer(answers(" ".repeat(BatchCheck.MAX_LINE_BYTES + 1), DENIED), "32 MiB");
  }

  @Test
  void anOversizedCommandIsRefused() throws Exception {
    assertThat(answers("{\"command\": \"" + "x".repeat(Hostgate.MAX_COMMAND_BYTES + 1) + "\"}"))
        .singleElement()
        .asString()
        .startsWith("{\"decision\":\"refused\",\"reason\":\"limit\"");
  }

  @Test
  void takesAByteOrderMarkCrlfNullsAndTheCallersOwnKeys() throws Exception {
    String line = "{\"id\": {\"command\": 1}, \"command\": \"curl deny.test\", \"cwd\": null}\r";
    assertThat(answers("\uFEFF" + line, line, ""))
        .hasSize(2)
        .allMatch(answer -> answer.startsWith(REFUSED));
  }

  @Test
  void aRequestsEnvironmentReplacesOursAndFindsItsOwnSettings() throws Exception {
    Files.writeString(
        Files.createDirectory(home.resolve("hostgate")).resolve("settings.json"),
        "{\"sandbox\": {\"network\": {\"allowedDomains\": [\"*.com\"]}}}");
    List<String> answers =
        answers(
            "{\"command\": \"ls\", \"env\": {\"XDG_CONFIG_HOME\": \"" + home + "\"}}",
            "{\"command\": \"ls\"}");
    assertThat(answers.get(0)).startsWith("{\"decision\":\"off\"").contains("\"warnings\":[");
    assertThat(answers.get(1)).startsWith("{\"decision\":\"on\"").doesNotContain("warnings");
  }

  @Test
  void anAnswerIsFlushedBeforeTheNextRequestIsRead() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<Long> answeredAtEachRead = new ArrayList<>();
    byte[] line = (DENIED + "\n").getBytes(UTF_8);
    InputStream lineByLine =
        new ByteArrayInputStream((DENIED + "\n").repeat(2).getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            answeredAtEachRead.add(out.toString(UTF_8).lines().count());
            return super.read(into, offset, line.length);
          }
        };
    batch().run(lineByLine, new BufferedOutputStream(out));
    assertThat(answeredAtEachRead).containsExactly(0L, 1L, 2L);
  }
}
