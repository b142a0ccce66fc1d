package dev.hostgate.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.registry.Presets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds the published schema, and the reference page, to what the loader does. */
class JsonSchemaTest {
  private static final Path DOCS = Path.of(System.getProperty("hostgate.root"), "docs");
  private static final JsonMapper JSON = new JsonMapper();

  /** Every one is tried as the value of every key, and as its list's only item. */
  private static final String VALUES =
      """
      null
      true
      0
      1
      2
      8080
      65536
      1.5
      {}
      []
      ""
      " "
      "preflight"
      "pypi"
      "a.test"
      "*.a.test:443"
      "10.0.0.0/8"
      "[::1]:80"
      "*"
      "a.*.test"
      "https://a.test/x"
      "a.test, b.test"
      "~/x"
      "~root/x"
      "$HOME/.ssh"
      "NAME=value"
      {"match": "acme *", "hosts": ["a.test:443"]}
      {"match": "acme *", "hosts": []}
      {"match": "acme *", "hosts": ["*.a.test"]}
      {"match": "acme *", "hosts": "a.test"}
      {"match": " ", "hosts": []}
      {"match": "acme *"}
      {"match": "acme *", "hosts": [], "comment": ""}
      {"name": "TOKEN", "hosts": ["a.test:443"]}
      {"name": "TOKEN", "hosts": ["*.a.test"]}
      {"name": "$TOKEN", "hosts": []}
      {"name": "TOKEN"}
      {"claude": {"allowedDomains": ["*.a.test"]}}
      {"claude": {"deniedDomains": []}}
      {"claude": []}
      """;

  private static JsonNode document;
  private static Schema schema;

  @BeforeAll
  static void readTheSchema() throws IOException {
    document = JSON.readTree(Files.readString(DOCS.resolve("settings.schema.json")));
    schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(document);
  }

  @ParameterizedTest
  @EnumSource(value = SettingKey.class, names = "OPEN", mode = EnumSource.Mode.EXCLUDE)
  void aValueIsValidJustWhenTheLoaderHasNoComplaint(SettingKey key) {
    List<String> disagreements = new ArrayList<>();
    int valid = 0;
    for (String value : VALUES.lines().toList()) {
      for (String form : List.of(value, "[" + value + "]")) {
        String file = nested(key.path(), form);
        valid += isValid(file) ? 1 : 0;
        if (isValid(file) != loadsCleanly(file)) {
          disagreements.add(form);
        }
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(valid).isPositive();
  }

  @Test
  void unknownKeysAreInvalidOnlyBelowSandbox() {
    assertThat(isValid("{\"hooks\": {}, \"$schema\": \"x\", \"sandbox\": {}}")).isTrue();
    assertThat(isValid(nested("sandbox.colour", "true"))).isFalse();
    for (String section : SettingsSchema.SECTIONS) {
      assertThat(isValid(nested(section + ".colour", "true"))).isFalse();
    }
  }

  @Test
  void itHasTheLoadersKeysAndDefaults() {
    Map<String, String> expected = new TreeMap<>();
    for (SettingKey key : SettingKey.values()) {
      SettingValue value = key.defaultValue();
      String scalar = value.node().type() == DocumentNode.Type.NULL ? "null" : value.text();
      expected.put(key.path(), key.isList() ? "[]" : scalar);
    }
    expected.remove(SettingKey.OPEN.path());
    expected.put(SettingKey.AGENTS.path(), "{}");
    expected.put(SettingKey.PRESETS.path(), "[" + Presets.DEFAULT + "]");
    Map<String, String> defaults = new TreeMap<>();
    collectDefaults(document.at("/properties/sandbox"), "sandbox", defaults);
    assertThat(defaults).isEqualTo(expected);
  }

  @Test
  void itHasEveryPreset() {
    JsonNode names =
        document.at("/properties/sandbox/properties/network/properties/presets/items/enum");
    assertThat(names.valueStream().map(JsonNode::asString))
        .containsExactlyInAnyOrderElementsOf(Presets.names());
  }

  @ParameterizedTest
  @EnumSource(value = SettingKey.class, names = "OPEN", mode = EnumSource.Mode.EXCLUDE)
  void theReferenceHasARowForTheKey(SettingKey key) throws IOException {
    assertThat(Files.readString(DOCS.resolve("settings.md")))
        .contains("\n| `" + key.path().substring("sandbox.".length()) + "` |");
  }

  private static void collectDefaults(JsonNode node, String path, Map<String, String> defaults) {
    if (!node.has("properties")) {
      defaults.put(path, node.required("default").toString().replace("\"", ""));
    }
    for (Map.Entry<String, JsonNode> inner : node.path("properties").properties()) {
      collectDefaults(inner.getValue(), path + "." + inner.getKey(), defaults);
    }
  }

  private static String nested(String path, String value) {
    long depth = path.chars().filter(c -> c == '.').count() + 1;
    return "{\"" + path.replace(".", "\": {\"") + "\": " + value + "}".repeat((int) depth);
  }

  private static boolean isValid(String file) {
    return schema.validate(JSON.readTree(file)).isEmpty();
  }

  private static boolean loadsCleanly(String text) {
    try {
      SettingsFile file = SettingsFile.parse(Path.of("s.json"), text, SettingsLayer.MANAGED);
      Settings settings =
          new Settings(
              file.settings(), file.ignored(), List.of(), List.of(), SessionSettings.empty(""));
      return NetworkSettings.of(settings).warnings().isEmpty();
    } catch (SettingsException e) {
      return false;
    }
  }
}
