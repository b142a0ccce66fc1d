package dev.hostgate.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.Decision;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each layer may and may not set. JSON is written here with single quotes. */
class LayerPermissionsTest {
  private static final String USER = "home/.config/hostgate/settings.json";
  private static final String PROJECT = "project/.hostgate/settings.json";
  private static final String MANAGED = "managed.json";
  private static final String WIDE =
      """
      'enabled': false, 'allowUnsandboxedCommands': true, 'excludedCommands': ['curl *'],
      'bwrapPath': '/bin/true',
      'network': {'allowedDomains': ['wide.test'], 'presets': ['go'], 'mode': 'monitor', 'hold': false,
        'commands': [{'match': 'x', 'hosts': []}], 'allowUnixSockets': ['/s'], 'exposePorts': [1]}
      """;

  @TempDir Path root;
  private Path cwd;
  private SettingsFlags flags = SettingsFlags.NONE;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void makeAProject() throws IOException {
    root = root.toRealPath();
    cwd = Files.createDirectories(root.resolve("project/.git")).getParent();
    environment.put("HOME", root + "/home");
    environment.put("XDG_RUNTIME_DIR", root + "/run");
  }

  @Test
  void eachLayerOverridesTheNext() throws Exception {
    assertEnabled(true, SettingsLayer.DEFAULT);
    settings(USER, "'enabled': false");
    assertEnabled(false, SettingsLayer.USER);
    settings(PROJECT, "'enabled': true");
    assertEnabled(true, SettingsLayer.PROJECT);
    environment.put("HOSTGATE_SANDBOX", "0");
    assertEnabled(false, SettingsLayer.ENVIRONMENT);
    session("'enabled': true");
    assertEnabled(true, SettingsLayer.SESSION);
    flags = flags.withFile(settings("flag.json", "'enabled': false"));
    assertEnabled(false, SettingsLayer.FLAGS);
    settings(MANAGED, "'enabled': true");
    assertEnabled(true, SettingsLayer.MANAGED);
    assertThat(policyContext().settings().ignored())
        .extracting(item -> item.origin().layer())
        .containsExactly(SettingsLayer.FLAGS, SettingsLayer.ENVIRONMENT, SettingsLayer.USER);
  }

  @Test
  void noLayerLiftsTheDenyOfAnother() throws Exception {
    settings(MANAGED, "'network': {'allowedDomains': ['*'], 'deniedDomains': []}");
    settings(USER, "'network': {'deniedDomains': ['user.test']}");
    settings(PROJECT, "'network': {'deniedDomains': ['project.test']}");
    settings(
        PROJECT.replace(".json", ".local.json"), "'network': {'deniedDomains': ['local.test']}");
    session("'open': true, 'denied': ['session.test']");
    for (String host : List.of("user", "project", "local", "session")) {
      assertThat(decision(host + ".test")).isEqualTo(Decision.REFUSED);
    }
    assertThat(decision("other.test")).isEqualTo(Decision.ON);
  }

  @Test
  void aProjectCannotWidenAndIsToldSo() throws Exception {
    settings(
        PROJECT,
        WIDE
            + ", 'autoAllowBashIfSandboxed': true, 'strictCwd': false, 'env': {'pass': ['A']},"
            + "'filesystem': {'allowWrite': ['/'], 'allowRead': ['/'], 'allowGitConfig': true}");
    assertThat(policyContext().settings().all()).isEmpty();
    assertThat(policyContext().settings().ignored()).hasSize(17);
    assertThat(policyContext().impliesDefaultPreset()).isTrue();

    trust(PROJECT);
    assertThat(policyContext().settings().all())
        .extracting(Settings.Setting::key)
        .containsExactlyInAnyOrder(
            SettingKey.ALLOWED_DOMAINS, SettingKey.PRESETS, SettingKey.COMMANDS);
  }

  @Test
  void aNestedProjectKeepsOnlyWhatTheTrustedOneKeepsOfTheDefault() throws Exception {
    settings(PROJECT, "'network': {'presets': ['github', 'go']}");
    cwd = Files.createDirectories(cwd.resolve("sub/.git")).getParent();
    assertThat(decision("pypi.org")).isEqualTo(Decision.ON);
    trust(PROJECT);
    assertThat(decision("github.com")).isEqualTo(Decision.ON);
    assertThat(decision("pypi.org")).isEqualTo(Decision.OFF);
    assertThat(decision("proxy.golang.org")).isEqualTo(Decision.OFF);
  }

  @Test
  void aProjectTightensItselfAndThoseBelowIt() throws Exception {
    settings(
        PROJECT,
        """
        'enabled': true, 'strictCwd': true, 'failIfUnavailable': true,
        'network': {'strict': true, 'deniedDomains': ['a.test'], 'allowedDomains': ['b.test']},
        'filesystem': {'denyRead': ['secret'], 'denyWrite': ['~/x']}
        """);
    trust(PROJECT);
    assertThat(policyContext().settings().all()).hasSize(8);
    cwd = Files.createDirectories(cwd.resolve("sub/.git")).getParent();
    assertThat(policyContext().settings().all()).hasSize(8);
    assertThat(decision("github.com")).isEqualTo(Decision.OFF);
    assertThat(decision("b.test")).isEqualTo(Decision.OFF);
    assertThat(policyContext().sandbox().denyRead().get(0).absolute())
        .isEqualTo(root + "/project/secret");
    assertThat(policyContext().sandbox().denyWrite().get(0).absolute()).isEqualTo(root + "/home/x");
  }

  @Test
  void aNewRepositoryInASubfolderShedsNothingOfTheSession() throws Exception {
    environment.putAll(Map.of("HOSTGATE_NET", "1", "HOSTGATE_SANDBOX", "0"));
    session("'enabled': true, 'open': false, 'denied': ['a.test'], 'allowed': ['b.test']");
    cwd = Files.createDirectories(cwd.resolve("sub/.git")).getParent();
    assertEnabled(true, SettingsLayer.SESSION);
    assertThat(decision("a.test")).isEqualTo(Decision.REFUSED);
    assertThat(decision("b.test")).isEqualTo(Decision.OFF);
  }

  @Test
  void norDoesOneAboveAFolderThatWasItsOwnProject() throws Exception {
    cwd = Files.createDirectories(root.resolve("loose/folder"));
    session("'denied': ['a.test']");
    Files.createDirectory(root.resolve("loose/.git"));
    assertThat(decision("a.test")).isEqualTo(Decision.REFUSED);
  }

  @Test
  void underManagedDomainsOnlyNothingElseWidens() throws Exception {
    settings(MANAGED, "'network': {'allowManagedDomainsOnly': true, 'allowedDomains': ['m.test']}");
    settings(USER, WIDE);
    settings(PROJECT, WIDE);
    trust(PROJECT);
    flags = flags.withFile(settings("flag.json", WIDE)).allowing(List.of("wide.test"));
    environment.putAll(
        Map.of("HOSTGATE_NET", "1", "HOSTGATE_SANDBOX", "0", "HOSTGATE_ALLOW_UNSANDBOXED", "1"));
    session(
        "'open': true, 'enabled': false, 'allowed': ['wide.test'], 'once': [{'command':"
            + (" 'curl wide.test', 'folder': '" + cwd + "'}]"));
    assertThat(policyContext().settings().all())
        .allMatch(set -> set.origin().layer() == SettingsLayer.MANAGED);
    assertThat(decision("wide.test")).isEqualTo(Decision.OFF);
    assertThat(decision("github.com")).isEqualTo(Decision.OFF);
    assertThat(decision("m.test")).isEqualTo(Decision.ON);
    assertThat(policyContext().warnings())
        .hasSize(4)
        .allMatch(line -> line.contains("allowManagedDomains"));

    flags = flags.denying(List.of("m.test"));
    assertThat(decision("m.test")).isEqualTo(Decision.REFUSED);
  }

  @ParameterizedTest
  @CsvSource({
    "preflight, true,  true",
    "preflight, false, false",
    "exact,     false, true",
    "filter,    false, true",
    "monitor,   false, true"
  })
  void holdMattersOnlyInTheModePreflight(String mode, boolean hold, boolean holds)
      throws Exception {
    settings(USER, "'network': {'mode': '" + mode + "', 'hold': " + hold + "}");
    assertThat(policyContext().sandbox().mode().value().label()).isEqualTo(mode);
    assertThat(policyContext().sandbox().hold().value()).isEqualTo(hold);
    assertThat(policyContext().sandbox().holdsConnections()).isEqualTo(holds);
  }

  @Test
  void theModeExactCanBeAFlag() throws Exception {
    flags = flags.with(SettingKey.MODE, "--mode", List.of("exact"));
    assertThat(policyContext().sandbox().mode().value()).isEqualTo(SandboxSettings.Mode.EXACT);
  }

  @Test
  void underManagedDomainsOnlyAProjectCanSetNoModeButExact() throws Exception {
    settings(MANAGED, "'network': {'allowManagedDomainsOnly': true}");
    settings(PROJECT, "'network': {'mode': 'filter'}");
    assertThat(policyContext().sandbox().mode().value()).isEqualTo(SandboxSettings.Mode.PREFLIGHT);
    settings(PROJECT, "'network': {'mode': 'exact'}");
    assertThat(policyContext().sandbox().mode().value()).isEqualTo(SandboxSettings.Mode.EXACT);
  }

  @Test
  void trustFromBeforeAProjectCouldSetTheModeCoversAllButThat() throws Exception {
    settings(PROJECT, "'network': {'mode': 'monitor', 'allowedDomains': ['team.test']}");
    trust(PROJECT);
    assertThat(decision("team.test")).isEqualTo(Decision.ON);
    assertThat(policyContext().sandbox().mode().value()).isEqualTo(SandboxSettings.Mode.PREFLIGHT);
    assertThat(policyContext().settings().ignored().get(0).message())
        .contains("except for its mode");
  }

  @Test
  void aProjectCanOnlySwitchHoldingOn() throws Exception {
    settings(PROJECT, "'network': {'hold': false}");
    assertThat(policyContext().sandbox().holdsConnections()).isTrue();

    settings(USER, "'network': {'hold': false}");
    settings(PROJECT, "'network': {'hold': true}");
    assertThat(policyContext().sandbox().holdsConnections()).isTrue();
    assertThat(policyContext().sandbox().hold().origin().layer()).isEqualTo(SettingsLayer.PROJECT);
  }

  @Test
  void underManagedDomainsOnlyTheAdministratorAloneEndsHolding() throws Exception {
    settings(USER, "'network': {'hold': false}");
    settings(MANAGED, "'network': {'allowManagedDomainsOnly': true}");
    assertThat(policyContext().sandbox().holdsConnections()).isTrue();

    settings(MANAGED, "'network': {'allowManagedDomainsOnly': true, 'hold': false}");
    assertThat(policyContext().sandbox().holdsConnections()).isFalse();
  }

  @Test
  void underManagedReadPathsOnlyNoOtherLayerShowsAPath() throws Exception {
    settings(MANAGED, "'filesystem': {'allowManagedReadPathsOnly': true, 'allowRead': ['/m']}");
    settings(USER, "'filesystem': {'allowRead': ['/u'], 'denyRead': ['/d']}");
    assertThat(policyContext().sandbox().allowRead())
        .extracting(rule -> rule.text())
        .containsExactly("/m");
    assertThat(policyContext().sandbox().denyRead()).hasSize(1);
    assertThat(policyContext().settings().ignored())
        .extracting("key")
        .containsExactly(SettingKey.ALLOW_READ.path());
  }

  @Test
  void onlyTheManagedFileHasTheManagedSwitches() throws Exception {
    settings(
        USER,
        "'network': {'allowManagedDomainsOnly': true},"
            + "'filesystem': {'allowManagedReadPathsOnly': true}");
    assertThat(policyContext().settings().all()).isEmpty();
    assertThat(policyContext().warnings())
        .hasSize(2)
        .allMatch(line -> line.contains(HostgatePaths.MANAGED_FILE));
  }

  @Test
  void aSessionThatOthersCouldHaveWrittenIsAnError() throws Exception {
    session("'open': true");
    Files.setPosixFilePermissions(
        root.resolve("run/hostgate"), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(this::policyContext).hasMessageContaining("is open to other users");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'filesystem': {'denyRead': ['$HOME/.ssh']}   | variables are not expanded
          'filesystem': {'denyWrite': ['%APPDATA%/x']} | variables are not expanded
          'filesystem': {'denyRead': ['~me/.ssh']}     | only ~/ stands for the home folder
          'filesystem': {'allowWrite': [' ']}          | has an empty item
          'filesystem': {'allowRead': ['a\\u0000']}    | NUL
          'env': {'pass': ['TOKEN=hunter2']}           | takes the bare name
          """)
  void anItemThatCannotMeanWhatWasIntendedIsAnError(String members, String cause) throws Exception {
    Path file = settings(USER, members);
    assertThatThrownBy(this::policyContext)
        .hasMessageStartingWith(file + ":1: sandbox.")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  private void assertEnabled(boolean on, SettingsLayer layer) throws Exception {
    assertThat(policyContext().sandbox().enabled().value()).isEqualTo(on);
    assertThat(policyContext().sandbox().enabled().origin().layer()).isEqualTo(layer);
  }

  private Decision decision(String host) throws Exception {
    PolicyContext policyContext = policyContext();
    return policyContext.check("curl " + host, policyContext.workspace()).decision();
  }

  private PolicyContext policyContext() throws Exception {
    return PolicyContext.open(workspace(), flags);
  }

  private Path settings(String name, String members) throws IOException {
    return write(root.resolve(name), "{'sandbox': {" + members + "}}");
  }

  private void session(String members) throws Exception {
    HostgatePaths hostgatePaths = HostgatePaths.of(workspace());
    String owner = hostgatePaths.session();
    write(
        hostgatePaths.sessionFile(owner),
        "{'version': 1, 'owner': '" + owner + "', " + members + "}");
    Files.setPosixFilePermissions(
        hostgatePaths.runtimeFolder(), PosixFilePermissions.fromString("rwx------"));
  }

  private void trust(String name) throws Exception {
    Path file = root.resolve(name);
    String content = Files.readString(file).replace("\"", "\\'").replace("\n", "\\n");
    write(
        HostgatePaths.of(workspace()).trustRecord(file),
        "{'version': 1, 'file': '" + file + "', 'content': '" + content + "'}");
  }

  private static Path write(Path file, String json) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, json.replace('\'', '"'));
  }

  private Workspace workspace() {
    return new Administered(new DiskWorkspace(cwd, environment), root.resolve(MANAGED));
  }

  /** The disk, with a scratch file in place of the administrator's. */
  private record Administered(Workspace disk, Path managed) implements Workspace {
    private String actual(String path) {
      return path.equals(HostgatePaths.MANAGED_FILE) ? managed.toString() : path;
    }

    @Override
    public String cwd() {
      return disk.cwd();
    }

    @Override
    public Map<String, String> environment() {
      return disk.environment();
    }

    @Override
    public Kind kind(String path) {
      return disk.kind(actual(path));
    }

    @Override
    public byte[] read(String path) throws IOException {
      return disk.read(actual(path));
    }

    @Override
    public List<String> list(String folder) {
      return disk.list(folder);
    }

    @Override
    public String realPath(String path) {
      return disk.realPath(path);
    }
  }
}
