package dev.hostgate.document;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import dev.hostgate.value.Snippet;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentNodeTest {
  private static void assertLocated(String file, DocumentNode value, String written) {
    Snippet snippet = requireNonNull(value.snippet());
    assertThat(file.substring(snippet.offset(0), snippet.offset(snippet.length())))
        .isEqualTo(written);
  }

  @Test
  void jsonOffsetsHoldAcrossTheParsersBuffers() throws Exception {
    StringBuilder text = new StringBuilder("{");
    for (int i = 0; i < 20_000; i++) {
      text.append(
          "\"k" + i + "\": " + List.of("\"v\\n\"", "12.5", "[true]", "null").get(i % 4) + ",\r\n");
    }
    String file = text + "}";
    DocumentNode root = DocumentFormat.JSON.parse(file, "a.json");
    List<String> lines = file.substring(1).lines().toList();
    for (int i = 0; i < 20_000; i++) {
      DocumentNode value = root.get("k" + i);
      assertThat(file.substring(value.keyStart(), value.end()) + ",").isEqualTo(lines.get(i));
      assertThat(value.start()).isEqualTo(file.indexOf(' ', value.keyStart()) + 1);
      assertThat(value.origin()).isEqualTo("a.json:" + (i + 1));
    }
  }

  @Test
  void aRepeatedKeyCountsLastAndStaysVisible() throws Exception {
    DocumentNode root = JsonReader.STRICT.read("{\"x\": {\"a\": 1,\n\"a\":\n2}}", "");
    assertThat(root.textOf("x", "a")).isEqualTo("2");
    assertThat(root.get("x").members())
        .extracting(member -> member.value().keyLine())
        .containsExactly(1, 2);
    assertThat(root.fileHasDuplicateKeys()).isTrue();
    assertThat(JsonReader.STRICT.read("{\"a\": {\"a\": 1}}", "").fileHasDuplicateKeys()).isFalse();
  }

  @Test
  void yamlAndTomlOffsetsCountCharsAfterAnEmoji() throws Exception {
    String yaml = "a: 😀\nb: &x !!str 'it''s so'\nc: &y !reference [a]\n";
    DocumentNode root = DocumentFormat.YAML.parse(yaml, "");
    assertLocated(yaml, root.get("b"), "it''s so");
    assertThat(root.get("c").hasTag("!reference")).isTrue();
    assertThat(root.get("c").hasTag("!ref")).isFalse();
    String toml = "a = '😀'\nb = ['😀', \"x\\ty\"]\n";
    DocumentNode item = DocumentFormat.TOML.parse(toml, "").itemsOf("b").get(1);
    assertLocated(toml, item, "x\\ty");
    assertThat(item.line()).isEqualTo(2);
  }

  @Test
  void iniIsReadUpToItsFirstFault() {
    IniReader.Sections read =
        IniReader.PYTHON.read(
            "[a]\r\nKey = 1\r\n; note\r\n  2\r\nbare\r\nb=3", "f", Ascii::toLowerCase);
    assertThat(read.root().get("a").entries()).containsOnlyKeys("key");
    assertThat(read.root().textOf("a", "key")).isEqualTo("1\n2");
    assertThat(read.root().get("a", "key").origin()).isEqualTo("f:2");
    assertThat(read.faultyLine()).isEqualTo(5);
  }
}
