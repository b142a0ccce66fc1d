package dev.hostgate.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.workspace.DiskWorkspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsLayersTest {
  private static final String USER_FILE = ".config/hostgate/settings.json";

  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();

  private Path write(String name, String network) throws Exception {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "{\"sandbox\": {\"network\": {" + network + "}}}");
  }

  private Settings load(Path... files) throws SettingsException {
    environment.put("HOME", home.toString());
    SettingsFlags flags =
        new SettingsFlags(List.of(files), List.of(), "")
            .allowing(List.of("flag.test"))
            .denying(List.of("flag.test"));
    return PolicyContext.open(home, environment, flags).settings();
  }

  private HostgatePaths places(Map<String, String> variables) throws SettingsException {
    return HostgatePaths.of(new DiskWorkspace(home, variables));
  }

  @Test
  void listsAddUpAndEveryItemKnowsItsPlace() throws Exception {
    Path user = write(USER_FILE, "\n\"deniedDomains\": [\n\"user.test\"]");
    Path extra = write("extra.json", "\"deniedDomains\": [\"extra.test\"]");
    assertThat(load(extra).items(SettingKey.DENIED_DOMAINS))
        .extracting(SettingValue::origin)
        .containsExactly(
            new SettingOrigin(SettingsLayer.FLAGS, "--deny", 0),
            new SettingOrigin(SettingsLayer.FLAGS, extra.toString(), 1),
            new SettingOrigin(SettingsLayer.USER, user.toString(), 3));
  }

  @Test
  void theStrongestSingleValueWins() throws Exception {
    write(USER_FILE, "\"strict\": true");
    Path lax = write("lax.json", "\"strict\": false");
    Path strict = write("strict.json", "\"strict\": true");
    assertThat(load().switchedOn(SettingKey.STRICT).layer()).isEqualTo(SettingsLayer.USER);
    assertThat(load(strict, lax).switchedOn(SettingKey.STRICT)).isNull();
    assertThat(load(lax, strict).switchedOn(SettingKey.STRICT).source())
        .isEqualTo(strict.toString());
  }

  @Test
  void aFileEndsTheDefaultPresetButAFlagDoesNot() throws Exception {
    assertThat(impliesDefault("\"deniedDomains\": []")).isTrue();
    assertThat(impliesDefault("\"allowedDomains\": []")).isFalse();
    assertThat(impliesDefault("\"presets\": []")).isFalse();
  }

  private boolean impliesDefault(String network) throws Exception {
    return NetworkSettings.of(load(write("s.json", network))).impliesDefaultPreset();
  }

  @Test
  void theUsersFileIsFoundAsXdgSays() throws Exception {
    assertThat(places(Map.of("HOME", "/h", "XDG_CONFIG_HOME", "/x")).userFile())
        .hasToString("/x/hostgate/settings.json");
    assertThat(places(Map.of("HOME", "/h", "XDG_CONFIG_HOME", "x")).userFile())
        .hasToString("/h/" + USER_FILE);
    assertThat(places(Map.of()).userFile())
        .isEqualTo(Path.of(System.getProperty("user.home"), USER_FILE));
  }

  @Test
  void aBrokenLinkIsNotTakenForNoSettings() throws Exception {
    Path link = Files.createDirectory(home.resolve(".config")).resolve("hostgate");
    Files.createSymbolicLink(link, home.resolve("dotfiles"));
    assertThatThrownBy(this::load)
        .hasMessageEndingWith(link + " is a symbolic link that leads nowhere");
  }

  @Test
  void switchesAreZeroOrOne() throws Exception {
    environment.put("HOSTGATE_NET", "1");
    assertThat(load().switchedOn(SettingKey.OPEN)).hasToString("HOSTGATE_NET=1");
    for (String off : List.of("0", "")) {
      environment.put("HOSTGATE_NET", off);
      assertThat(load().switchedOn(SettingKey.OPEN)).isNull();
    }
    environment.put("HOSTGATE_SANDBOX", "0");
    assertThat(load().switchedOn(SettingKey.ENABLED)).isNull();
    environment.put("HOSTGATE_NET", "yes");
    assertThatThrownBy(this::load).hasMessage("HOSTGATE_NET must be 0 or 1, not \"yes\"");
  }
}
