package dev.hostgate.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.SettingsException;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.tool.api.TaughtCommand;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one settings file may hold, and what is said when it holds something else. */
class SettingsFileTest {
  @TempDir Path home;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = home.resolve("s.json");
  }

  private Settings load() throws SettingsException {
    return PolicyContext.open(
            home, Map.of("HOME", home.toString()), SettingsFlags.NONE.withFile(file))
        .settings();
  }

  private NetworkSettings read(String text) throws Exception {
    Files.writeString(file, text);
    return NetworkSettings.of(load());
  }

  private static String network(String members) {
    return "{\"sandbox\": {\"network\": {\n" + members + "}}}";
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void everyEncodingAndLineEndReadsAlike(String charset) throws Exception {
    String text =
        "// mine\n{\"sandbox\": { /* ü */ \"network\": {\n\"deniedDomains\": [\"ü.test\",],},},}\n";
    for (String mark : List.of("", "\uFEFF")) {
      for (String lineEnd : List.of("\n", "\r\n", "\r")) {
        Files.writeString(file, mark + text.replace("\n", lineEnd), Charset.forName(charset));
        SettingValue entry = load().items(SettingKey.DENIED_DOMAINS).get(0);
        assertThat(entry.text()).isEqualTo("ü.test");
        assertThat(entry.origin())
            .isEqualTo(new SettingOrigin(SettingsLayer.FLAGS, file.toString(), 3));
      }
    }
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() throws Exception {
    Files.writeString(
        file, network("\"deniedDomains\": [\"ü.test\"]"), StandardCharsets.ISO_8859_1);
    assertThatThrownBy(this::load)
        .hasMessage(file + ":2: the text is not valid UTF-8; save the file as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "deniedDomain": []                   | unknown key "deniedDomain" in sandbox.network; did you mean "deniedDomains"?
          "denied_domains": []                 | did you mean "deniedDomains"?
          "DeniedDomains ": []                 | did you mean "deniedDomains"?
          "blockedDomains": []                 | did you mean "deniedDomains"?
          "allowDomains": []                   | did you mean "allowedDomains"?
          "denyRead": []                       | did you mean "denyRead" in sandbox.filesystem?
          "deniedDomains": "a.test"            | sandbox.network.deniedDomains must be a list, not a string; put it in [ ]
          "deniedDomains": null                | must be a list, not null
          "allowedDomains": [1]                | each item of sandbox.network.allowedDomains must be a string, not a number
          "strict": "true"                     | sandbox.network.strict must be true or false, not a string; drop the quotes
          "strict": true, "strict": false      | "sandbox.network.strict" is set twice, first on line 2
          "mode": "filtre"                     | did you mean "filter"?
          "exposePorts": [70000]               | a port from 1 to 65535
          "presets": ["gihtub"]                | unknown preset "gihtub"; did you mean "github"?
          "presets": ["cargo"]                 | did you mean "crates"?
          "presets": ["crates.io"]             | did you mean "crates"?
          "presets": ["zzzzzz"]                | the choices are default, github, npm
          "deniedDomains": ["https://a.test/"] | bad deny entry: "https://a.test" is a URL
          "commands": [{"match": "a"}]         | needs both "match" and "hosts"
          "commands": [{"match": "a", "host": []}]            | did you mean "hosts"?
          "commands": [{"match": " ", "hosts": []}]           | is empty
          "commands": [{"match": "a", "hosts": ["*.a.test"]}] | is a pattern; name each host
          "commands": [{"match": "a", "hosts": ["a b"]}]      | bad host in sandbox.network.commands
          "strict": true "mode": "filter"      | near "strict": a comma is missing
          "strict" true                        | a colon is missing
          strict: true                         | a key in double quotes was expected
          'strict': true                       | straight double quotes
          "presets": [“npm”]                   | straight double quotes
          "strict":\u00a0true                  | U+00A0
          "strict": True                       | a value was expected
          "strict": true # why                 | a comment starts with //
          "presets": ["npm"                    | a closing bracket does not match
          "presets": ["npm]                    | the file ends before
          "presets": ["a\\q"]                  | bare backslash
          "strict": true}                      | closing bracket
          """)
  void aMistakeIsAnErrorThatNamesFileLineAndCause(String members, String message) {
    assertThatThrownBy(() -> read(network(members)))
        .isInstanceOf(SettingsException.class)
        .hasMessageStartingWith(file + ":2: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          []                                         | must be an object, not a list
          ```json {}                                 | Markdown code block
          {} {}                                      | there is more after the first value
          {"sandbox": true}                          | sandbox must be an object, not true
          {"Sandbox": {}}                            | unknown key "Sandbox"; did you mean "sandbox"?
          {"sandbox": {}, "sandbox": {}}             | "sandbox" is set twice
          {"sandbox": {"netwrok": {}}}               | did you mean "network"?
          {"sandbox": {"deniedDomains": []}}         | did you mean "deniedDomains" in sandbox.network?
          {"sandbox": {"network.strict": true}}      | did you mean "strict" in sandbox.network?
          {"sandbox": {"enabld": 1, "version": 2}}   | reads only version 1 of the format; upgrade hostgate
          {"sandbox": {}, "deniedDomains": ["a"]}    | did you mean "deniedDomains" in sandbox.network?
          {"sandbox": {}, "denyRead": ["a"]}         | did you mean "denyRead" in sandbox.filesystem?
          {"sandbox": {}, "filesystem": {"a": []}}   | did you mean "filesystem" in sandbox?
          {"network": {"deniedDomains": ["a"]}}      | did you mean "network" in sandbox?
          {"sandbox": {}, "env": {"pass": ["A"]}}    | did you mean "env" in sandbox?
          {"sandbox": {}, "sandbox.enabled": true}   | did you mean "enabled" in sandbox?
          {"sandbox": {"version": 0}}                | must be 1
          """)
  void soIsAMistakeInTheOuterShape(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .hasMessageStartingWith(file + ":1: ")
        .hasMessageContaining(message);
  }

  @Test
  void brokenJsonIsNotQuotedBack() {
    assertThatThrownBy(() -> read("{\"env\": {\"KEY\": hunter2}}"))
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
    assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("nested too deeply");
  }

  @Test
  void anEmptyFileIsNotTakenForOneThatDeniesNothing() {
    assertThatThrownBy(() -> read("")).hasMessageStartingWith(file + " is empty");
  }

  @Test
  void anAgentsOwnKeysAreLeftAlone() throws Exception {
    String text =
        """
        {"env": {"A": 1, "A": 2}, "permissions": {"deny": [3]}, "model": null, "model": 1,
         "sandbox": {"version": 1, "enabled": true, "bwrapPath": null, "excludedCommands": [],
                     "network": {"mode": "preflight", "presets": [" NPM "]}}}""";
    assertThat(read(text).warnings()).isEmpty();
  }

  @Test
  void everyKeyThatIsNotEnforcedSaysSo() throws Exception {
    String text =
        """
        {"sandbox": {"enabled": false, "failIfUnavailable": true, "strictCwd": true,
          "autoAllowBashIfSandboxed": true, "allowUnsandboxedCommands": true,
          "excludedCommands": ["docker *"], "bwrapPath": "/opt/bwrap",
          "network": {"mode": "filter", "askOnBlockedHost": true, "allowUnixSockets": ["/s"],
            "exposePorts": [80], "allowManagedDomainsOnly": true},
          "filesystem": {"allowWrite": ["a"], "denyWrite": ["a"], "allowRead": ["a"],
            "denyRead": ["a"], "allowGitConfig": true, "allowManagedReadPathsOnly": true},
          "env": {"pass": ["A"]}}}""";
    String managedOnly = " is ignored: only " + HostgatePaths.MANAGED_FILE + " may set it";
    assertThat(read(text).warnings())
        .containsExactly(
            file + ":5: sandbox.network.allowManagedDomainsOnly" + managedOnly,
            file + ":7: sandbox.filesystem.allowManagedReadPathsOnly" + managedOnly);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          // none yet                                             | sets nothing
          {"sandbox": {"network": {"allowAllUnixSockets": true}}} | hostgate has no such setting
          {"sandbox": {"network": {"allowedDomains": ["*.com"]}}} | :1: allow entry dropped: "*.com"
          """)
  void nothingIsIgnoredSilently(String text, String warning) throws Exception {
    assertThat(read(text).warnings()).singleElement().asString().contains(warning);
  }

  @Test
  void anotherProgramsKeysAreLeftAlone() throws Exception {
    String text =
        """
        {"sandbox": {}, "env": {"PASS": "1", "A": "b"}, "permissions": {"deny": []}, "hooks": {},
         "model": "a", "mode": "b", "version": 3, "allow": [], "allowedTools": [], "commands": {}}""";
    assertThat(read(text).warnings()).isEmpty();
  }

  @Test
  void commandsAreTaught() throws Exception {
    String taught = "\"commands\": [{\"match\": \" acme  sync *\", \"hosts\": [\"A.test:22\"]}]";
    assertThat(read(network(taught)).commands())
        .containsExactly(
            new TaughtCommand("acme sync *", List.of(new Endpoint("a.test", 22)), file + ":2"));
  }

  @Test
  void onlyARegularFileOfSensibleSizeIsRead() throws Exception {
    assertThatThrownBy(this::load).hasMessageEndingWith("s.json does not exist");

    Files.createDirectory(file);
    assertThatThrownBy(this::load).hasMessageContaining("is a folder");

    Files.delete(file);
    assertThat(new ProcessBuilder("mkfifo", file.toString()).start().waitFor()).isZero();
    assertThatThrownBy(this::load).hasMessageContaining("is a pipe");

    Files.delete(file);
    try (RandomAccessFile huge = new RandomAccessFile(file.toFile(), "rw")) {
      huge.setLength(SettingsText.MAX_BYTES + 1);
    }
    assertThatThrownBy(this::load).hasMessageContaining("is larger than 4 MiB");
  }
}
