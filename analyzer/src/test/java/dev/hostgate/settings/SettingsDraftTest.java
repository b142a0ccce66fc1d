package dev.hostgate.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsDraftTest {
  private static final String BEFORE =
      """
      // Grüße, [mine] 🙂
      {
        "model": "a \\"quoted\\" // text",
        "sandbox": {
          "network": {
            "deniedDomains": [
              "old.test" // because, ]
              // "gone.test",
            ]
          }
        }
      }
      """;
  private static final String AFTER =
      BEFORE
          .replace("\"old.test\"", "\"old.test\",")
          .replace("\"gone.test\",\n", "\"gone.test\",\n        \"new.test\"\n");

  @TempDir Path folder;

  private SettingsDraft edit(byte[] content) throws Exception {
    Path file = Files.write(folder.resolve("s.json"), content);
    return SettingsDraft.of(file, SettingsLayer.USER)
        .adding(SettingKey.DENIED_DOMAINS, List.of("new.test"));
  }

  private String edit(String text) throws Exception {
    return edit(text.getBytes("UTF-8")).file().text();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void keepsEncodingMarkAndLineEnds(String name) throws Exception {
    Charset charset = Charset.forName(name);
    for (String mark : List.of("", "\uFEFF")) {
      for (String newline : List.of("\n", "\r\n", "\r")) {
        assertThat(edit((mark + BEFORE.replace("\n", newline)).getBytes(charset)).bytes())
            .isEqualTo((mark + AFTER.replace("\n", newline)).getBytes(charset));
      }
    }
  }

  /** Here a tilde is a line end, and N and D are the names of the section and of the list. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                  | {'sandbox': {N: {D: ['new.test']}}}
          {'a': 12}                           | {'a': 12, 'sandbox': {N: {D: ['new.test']}}}
          {'sandbox': {'enabled': true}}      | {'sandbox': {'enabled': true, N: {D: ['new.test']}}}
          {'sandbox': {N: {D: []}}}           | {'sandbox': {N: {D: ['new.test']}}}
          {'sandbox': {N: {D: ['a.test',]}}}  | {'sandbox': {N: {D: ['a.test', 'new.test',]}}}
          {'sandbox': {N: {D: [/* , */]}}}    | {'sandbox': {N: {D: ['new.test'/* , */]}}}
          {'x': {'sandbox': 1}, 'sandbox': {}}| {'x': {'sandbox': 1}, 'sandbox': {N: {D: ['new.test']}}}
          {'sandbox': {N: {D: [~]}}}          | {'sandbox': {N: {D: [~  'new.test'~]}}}
          {'sandbox': {N: {D: [~ 'a.test',~]}}} | {'sandbox': {N: {D: [~ 'a.test',~ 'new.test',~]}}}
          {'sandbox': {N: {~\t'strict': true~}}}| {'sandbox': {N: {~\t'strict': true,~\tD: [~\t\t'new.test'~\t]~}}}
          // mine | // mine~{~  'sandbox': {~    N: {~      D: [~        'new.test'~      ]~    }~  }~}~
          """)
  void insertsInTheMannerOfTheFile(String before, String after) throws Exception {
    assertThat(edit(spelled(before))).isEqualTo(spelled(after));
  }

  private static String spelled(String brief) {
    return brief
        .replace("D:", "'deniedDomains':")
        .replace("N:", "'network':")
        .replace('\'', '"')
        .replace('~', '\n');
  }

  @Test
  void onlyInsertsWhateverLiesBetweenTheTokens() throws Exception {
    List<String> fillers = List.of("", " ", "\n", "\r\n\t", "/* ,]}\n */", "// ,]}\n", "/*/*/");
    List<String> shapes =
        List.of(
            "{ 'a' : -1.50e3 }",
            "{ 'a' : [ null , { } ] , }",
            "{ 'sandbox' : { 'bwrapPath' : null } , 'z' : 'z' }",
            "{ 'sandbox' : { 'network' : { 'mode' : 'pre\\u0066light' , } } }",
            "{ 'sandbox' : { 'network' : { 'deniedDomains' : [ 'a.test' , 'b.test' ] } } }");
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      StringBuilder text = new StringBuilder();
      for (String token : spelled(shapes.get(round % shapes.size())).split(" ")) {
        text.append(token).append(fillers.get(random.nextInt(fillers.size())));
      }
      SettingsFile file = edit(text.toString().getBytes("UTF-8")).file();
      assertThat(file.items(SettingKey.DENIED_DOMAINS))
          .extracting(SettingValue::text)
          .endsWith("new.test");
      assertThat(file.text().chars().boxed().toList())
          .containsSubsequence(text.chars().boxed().toList());
    }
  }

  @Test
  void findsItsPlaceInALargeFile() throws Exception {
    String padding = "// " + "x".repeat(200_000) + "\n";
    assertThat(edit(padding + BEFORE)).isEqualTo(padding + AFTER);
  }

  @Test
  void makesNoFileThatCouldNotBeRead() {
    assertThatThrownBy(() -> edit("{\"sandbox\": []}")).hasMessageContaining("must be an object");
    assertThatThrownBy(() -> edit(" ".repeat(SettingsText.MAX_BYTES - 2) + "{}"))
        .hasMessageEndingWith("would be larger than 4 MiB");
  }
}
