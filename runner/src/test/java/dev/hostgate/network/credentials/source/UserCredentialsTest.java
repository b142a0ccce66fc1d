package dev.hostgate.network.credentials.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.Credential;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.SettingsFlags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of the user's credentials a command gets for which request. The helpers are real. */
class UserCredentialsTest {
  private static final String FETCH = "GET /a.git/info/refs?service=git-upload-pack";
  private static final String PUSH = "POST /a.git/git-receive-pack";
  private static final Endpoint FORGE = new Endpoint("forge.test", 443);

  /** What is in /tmp is not the user's own. */
  static final class OutsideTmp implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
        throws IOException {
      return Files.createTempDirectory(Path.of("/var/tmp"), "hostgate-test").toRealPath();
    }
  }

  @TempDir(factory = OutsideTmp.class)
  Path home;

  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void setUp() throws Exception {
    environment.putAll(
        Map.of(
            "HOME",
            home.toString(),
            "PATH",
            home + "/bin:/usr/bin:/bin",
            "GIT_CONFIG_NOSYSTEM",
            "1"));
    write("project/package.json", "{}");
    write(".npmrc", "registry=https://forge.test/npm/");
    lend("\"forge.test\", \"other.test\", \"github.com\"");
  }

  private void lend(String hosts) throws IOException {
    write(
        ".config/hostgate/settings.json",
        """
        {"sandbox": {"credentials": {"hosts": [%s]},
          "network": {"allowedDomains": ["forge.test", "other.test"], "presets": ["default", "maven"]}}}
        """
            .formatted(hosts));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text + "\n");
  }

  private void program(String name, String body) throws IOException {
    assertThat(write(name, "#!/bin/sh\n" + body).toFile().setExecutable(true)).isTrue();
  }

  /** Sets up a helper that leaves its argument and environment in ~/asked. */
  private void helper(String body) throws IOException {
    program("bin/git-credential-own", "{ echo \"$1 in $PWD\"; env; } >>~/asked; " + body);
    write(".gitconfig", "[credential]\nhelper = own");
  }

  private void workingHelper() throws IOException {
    helper("echo username=me; echo password=from-git");
  }

  private PolicyContext policyContext() throws Exception {
    return PolicyContext.open(home.resolve("project"), environment, SettingsFlags.NONE);
  }

  private RunCredentials start(String command) throws Exception {
    PolicyContext policyContext = policyContext();
    CommandContext commandContext = CommandContext.inside(policyContext);
    return new RunCredentials(
        policyContext,
        CommandVerdicts.check(policyContext, command, commandContext),
        commandContext.view());
  }

  /** Returns the header that a request gets, with a login decoded, or nothing. */
  private String sent(String command, String host, String request) throws Exception {
    String[] words = request.split(" ");
    List<String> headers = new ArrayList<>();
    try (RunCredentials run = start(command)) {
      run.forEach(
          (target, credential) -> {
            if (target.host().equals(host)
                && credential.isFor(new Credential.Request(words[0], words[1]))) {
              headers.add(credential.authorization());
            }
          });
    }
    String header = headers.isEmpty() ? "" : headers.get(0);
    return header.startsWith("Basic ") ? NpmTokens.decode(header.substring(6)) : header;
  }

  private String sent(String command, String request) throws Exception {
    return sent(command, "forge.test", request);
  }

  private List<String> notes(String command, int status, boolean byAgent) throws Exception {
    try (RunCredentials run = start(command)) {
      return run.notes(new RunObservations(command, status, byAgent, null, false));
    }
  }

  @Test
  void eachProgramGetsOnlyItsOwnSource() throws Exception {
    workingHelper();
    write(".npmrc", "registry=https://forge.test/npm/\n//forge.test/npm/:_authToken=from-npm");
    assertThat(sent("npm install a", "GET /npm/a")).isEqualTo("Bearer from-npm");
    assertThat(sent("npm install a", "GET /npm-other/a")).isEmpty();
    assertThat(sent("npm install a", FETCH)).isEmpty();
    assertThat(sent("pip install -i https://forge.test/npm/ a", "GET /npm/a")).isEmpty();
    assertThat(sent("nc forge.test 443", "GET /npm/a")).isEmpty();
    assertThat(home.resolve("asked")).doesNotExist();
    assertThat(sent("git clone https://forge.test/a.git", PUSH)).isEqualTo("me:from-git");
    for (String general :
        List.of("curl https://forge.test", "HOSTGATE_HOSTS=forge.test npm test")) {
      assertThat(sent(general, "GET /npm/a")).isEqualTo("Bearer from-npm");
      assertThat(sent(general, "GET /other")).isEqualTo("me:from-git");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "npm install git+https://forge.test/a.git",
        "pip install git+https://forge.test/a.git",
        "cargo install --git https://forge.test/a.git"
      })
  void aGitDependencyIsLentForFetchingOnly(String command) throws Exception {
    workingHelper();
    write(".npmrc", "//forge.test/:_authToken=from-npm");
    assertThat(sent(command, FETCH)).isEqualTo("me:from-git");
    assertThat(sent(command, "POST /a.git/git-upload-pack")).isEqualTo("me:from-git");
    for (String request :
        List.of(
            PUSH,
            "GET /a.git/info/refs?service=git-receive-pack",
            "POST /a.git/info/lfs/objects/batch",
            "POST /a.git/git-receive-pack?/git-upload-pack",
            "POST /api/v1/contents/git-upload-pack")) {
      assertThat(sent(command, request)).as(request).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git clone git@forge.test:a",
        "git clone ssh://forge.test:443/a",
        "pip install git+ssh://forge.test:2222/a",
        "ssh forge.test",
        "git clone https://unlisted.test/a",
        "git clone https://pypi.org/a",
        "npm test"
      })
  void noHelperIsAskedWithoutAnAllowedAndLentHostOverHttp(String command) throws Exception {
    workingHelper();
    lend("\"forge.test\", \"unlisted.test\"");
    assertThat(notes(command, 1, false)).isEmpty();
    assertThat(home.resolve("asked")).doesNotExist();
  }

  @Test
  void aHelperIsOnlyReadAndSeesLittleOfTheCaller() throws Exception {
    workingHelper();
    program("project/bin/git", "touch ~/ran");
    program("other/bin/git", "touch ~/ran");
    write("other/.git/HEAD", "");
    Files.createSymbolicLink(home.resolve("bin/git"), home.resolve("project/bin/git"));
    environment.merge(
        "PATH", "bin:%1$s/project/bin:%1$s/other/bin:".formatted(home), (old, more) -> more + old);
    environment.putAll(
        Map.of(
            "OTHER_TOKEN",
            "x",
            "DISPLAY",
            ":0",
            "BASH_ENV",
            "x",
            "GIT_CONFIG_GLOBAL",
            home + "/project/config"));
    assertThat(new UserCredentials(policyContext()).namesFor(FORGE))
        .containsExactly("git's credential helper");
    assertThat(home.resolve("ran")).doesNotExist();
    assertThat(home.resolve("asked"))
        .content()
        .containsOnlyOnce(" in /\n")
        .startsWith("get ")
        .doesNotContain("OTHER_TOKEN", "DISPLAY", "BASH_ENV", "project", "other/bin");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[include]\npath = project/config",
        "[include]\npath = ~/project/missing\n[credential]\nhelper = own",
        "[credential]\nhelper = !sh $HOME/project/helper",
        "[credential]\nhelper = linked"
      })
  void aHelperThatACommandCouldChangeIsNotRun(String configuration) throws Exception {
    workingHelper();
    program("project/helper", "touch ~/asked");
    write("project/config", "[credential]\nhelper = own");
    Files.createSymbolicLink(
        home.resolve("bin/git-credential-linked"), home.resolve("project/helper"));
    write(".gitconfig", configuration);
    UserCredentials user = new UserCredentials(policyContext());
    assertThat(user.namesFor(FORGE)).isEmpty();
    assertThat(user.faults()).singleElement().asString().contains("sandboxed command can write");
    assertThat(home.resolve("asked")).doesNotExist();
  }

  @Test
  void aHelperThatHangsIsStoppedAndNotAskedAgain() throws Exception {
    helper("echo $$ >~/pid; exec sleep 60");
    UserCredentials user = new UserCredentials(policyContext(), Duration.ofSeconds(2));
    assertThat(user.namesFor(FORGE)).isEmpty();
    assertThat(user.namesFor(new Endpoint("other.test", null))).isEmpty();
    assertThat(user.faults()).singleElement().asString().contains("gave no answer in 2 s");
    Path process = Path.of("/proc", Files.readString(home.resolve("pid")).strip(), "exe");
    for (int i = 0; i < 100 && Files.exists(process); i++) {
      Thread.sleep(50);
    }
    assertThat(Files.exists(process)).isFalse();
  }

  @Test
  void whatAFailingHelperPrintsIsNotRepeated() throws Exception {
    helper("echo hunter2; echo hunter2 >&2; exit 1");
    assertThat(notes("curl https://forge.test", 22, false))
        .anyMatch(note -> note.contains("failed or wanted to prompt for forge.test"))
        .noneMatch(note -> note.contains("hunter2"));
  }

  @Test
  void netrcCountsOnlyForTheHostThatAnEntryNames() throws Exception {
    write(
        ".netrc",
        """
        # machine other.test login old password old
        machine a.test password of-a
        machine other.test login lonely
        macdef init
        machine forge.test login in password macro

        machine FORGE.test
          login me password "two \\"words"
        default login any password thing
        """);
    assertThat(sent("curl https://forge.test", "PUT /")).isEqualTo("me:two \"words");
    assertThat(sent("curl https://other.test", "other.test", "GET /")).isEmpty();
    assertThat(sent("curl https://github.com", "github.com", "GET /")).isEmpty();
    String pip = "pip install -i https://forge.test/simple a";
    assertThat(sent(pip, "GET /simple/a/")).startsWith("me:");
    assertThat(sent(pip, "POST /legacy/") + sent(pip, FETCH) + sent("npm i a", "GET /npm/a"))
        .isEmpty();
  }

  @Test
  void ghsTokenComesFromItsVariablesItsFileOrItsKeyring() throws Exception {
    program("bin/gh", "test \"$*\" = 'auth token --hostname github.com' && echo from-keyring");
    write(".config/gh/hosts.yml", "github.com:\n  user: me");
    assertThat(sent("gh api user", "api.github.com", "GET /user")).isEqualTo("token from-keyring");
    write(".config/gh/hosts.yml", "github.com:\n  oauth_token: from-file");
    assertThat(sent("gh release upload -R a/b v1 file", "uploads.github.com", "POST /a"))
        .isEqualTo("token from-file");
    environment.putAll(
        Map.of("GITHUB_TOKEN", "from-variable", "GH_ENTERPRISE_TOKEN", "enterprise"));
    assertThat(sent("git clone https://github.com/a", "github.com", PUSH))
        .isEqualTo("x-access-token:from-variable");
    assertThat(sent("curl https://api.github.com", "api.github.com", "GET /user")).isEmpty();
    assertThat(sent("GH_HOST=forge.test gh api user", "GET /api/v3/user")).isEmpty();
    environment.put("GH_HOST", "forge.test");
    assertThat(sent("gh api user", "GET /api/v3/user")).isEqualTo("token enterprise");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          npm i a --registry URL | .npmrc | //forge.test/r/:_auth=bWU6c2VjcmV0 | me:secret
          npm i a --registry URL | .npmrc | //forge.test/r/:username=me%n//forge.test/r/:_password="c2VjcmV0" | me:secret
          npm i a                | .npmrc | registry=https://me:secret@forge.test/r/ | me:secret
          npm i a --registry URL | .npmrc | //forge.test/r/:_authToken=${UNSET_TOKEN} | ``
          npm i a --registry URL | .npmrc | //forge.test:8443/r/:_authToken=secret | ``
          npm i a --registry URL | project/.npmrc | //forge.test/r/:_authToken=${A_TOKEN} | ``
          pnpm add a --registry URL | .config/pnpm/auth.ini | //forge.test/:_authToken=${A_TOKEN} | Bearer secret
          yarn add a --registry URL | .yarnrc.yml | npmRegistries: {//forge.test/r: {npmAuthToken: "${A_TOKEN:-x}"}} | Bearer secret
          yarn add a --registry URL | .yarnrc.yml | npmScopes: {a: {npmRegistryServer: URL, npmAuthIdent: "me:secret"}} | me:secret
          yarn add a --registry URL | .yarnrc.yml | npmAuthToken: secret | ``
          pip install a | .pip/pip.conf | [install]%nextra-index-url =%n  https://me:s%%40t@forge.test/simple | me:s@t
          uv pip install a | .config/uv/uv.toml | index-url = "https://me:secret@forge.test/r" | me:secret
          uv pip install a | .config/uv/uv.toml | index = [{name = "my-own", url = "URL"}] | :secret
          uv pip install a | project/uv.toml | index = [{name = "my-own", url = "URL"}] | ``
          uv pip install a -i URL | .local/share/uv/credentials/credentials.toml | [[credential]]%nservice = "URL"%nusername = "me"%npassword = "secret" | me:secret
          twine upload -r a b | .pypirc | [a]%nrepository = URL%npassword = secret | __token__:secret
          twine upload --repository-url URL b | .pypirc | [pypi]%npassword = secret | ``
          cargo search --registry my-own a | .cargo/config.toml | registries.my-own.index = "sparse+URL" | secret
          cargo search --registry my-own a | .cargo/config.toml | registries.my-own.index = "URL" | ``
          cargo search --registry my-own a | project/.cargo/config.toml | registries.my-own.index = "sparse+URL" | ``
          """)
  void aRegistrysCredentialGoesWhereTheUsersOwnFileSays(
      String command, String file, String text, String expected) throws Exception {
    for (String name :
        List.of(
            "A_TOKEN",
            "UV_INDEX_MY_OWN_PASSWORD",
            "CARGO_REGISTRIES_MY_OWN_TOKEN",
            "TWINE_PASSWORD")) {
      environment.put(name, "secret");
    }
    write(file, text.formatted().replace("URL", "https://forge.test/r/"));
    String line = command.replace("URL", "https://forge.test/r/");
    assertThat(CommandVerdicts.check(policyContext(), line).hosts())
        .anyMatch(host -> host.host().equals("forge.test"));
    assertThat(sent(line, "GET /r/a")).isEqualTo(expected);
    try (RunCredentials run = start(line)) {
      assertThat(run.variables().values())
          .noneMatch(value -> (value + NpmTokens.decode(value)).contains("secret"));
    }
  }

  @Test
  void aPomCannotGiveAServersIdAnotherHost() throws Exception {
    String settings =
        "<settings><servers><server><id>own</id><username>me</username><password>%s</password></server></servers>%s</settings>";
    String repository =
        "<repositories><repository><id>own</id><url>https://%s/r</url></repository></repositories>";
    write("project/pom.xml", "<project>" + repository.formatted("other.test") + "</project>");
    write(".m2/settings.xml", settings.formatted("secret", ""));
    assertThat(sent("mvn verify", "other.test", "GET /r/a")).isEmpty();
    assertThat(notes("mvn verify", 1, false))
        .anyMatch(note -> note.contains("no mirror or repository for the server own"));
    String profile = "<profiles><profile>" + repository + "</profile></profiles>";
    write(".m2/settings.xml", settings.formatted("secret", profile.formatted("forge.test")));
    assertThat(sent("mvn verify", "other.test", "GET /r/a")).isEmpty();
    write(".m2/settings.xml", settings.formatted("secret", profile.formatted("other.test")));
    assertThat(sent("mvn verify", "other.test", "GET /r/a")).isEqualTo("me:secret");
    write(
        ".m2/settings.xml",
        settings.formatted("{" + "c2VjcmV0".repeat(5) + "}", profile.formatted("other.test")));
    assertThat(notes("mvn verify", 1, false)).anyMatch(note -> note.contains("is encrypted"));
  }

  @Test
  void aFileInTheProjectIsNotTheUsersAlthoughAVariableNamesIt() throws Exception {
    write("project/npmrc", "registry=https://forge.test/\n//forge.test/:_authToken=${HOME}");
    environment.put("NPM_CONFIG_USERCONFIG", "npmrc");
    assertThat(sent("npm install a", "GET /a")).isEmpty();
    assertThat(notes("npm install a", 1, false))
        .anyMatch(note -> note.contains("npmrc is not used"));
  }

  @Test
  void onlyAFailureThatLackedAStoredCredentialGetsTheAdvice() throws Exception {
    workingHelper();
    lend("");
    assertThat(notes("npm install a", 1, false)).isEmpty();
    write(".npmrc", "registry=https://forge.test/\n//forge.test/:_authToken=secret");
    assertThat(notes("npm install a", 0, false)).isEmpty();
    assertThat(notes("npm install a", 130, false)).isEmpty();
    assertThat(notes("git clone https://forge.test/a", 128, false)).isEmpty();
    assertThat(notes("npm install a", 1, true))
        .singleElement()
        .asString()
        .contains("~/.npmrc", "ask the user to run: hostgate auth allow forge.test");
    assertThat(home.resolve("asked")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "curl https://forge.test",
        "HOSTGATE_HOSTS=forge.test node install.js",
        "git commit -S -m a; git push https://forge.test/a.git; ssh forge.test",
        "npm run push"
      })
  void anInstallScriptEarnsNothingByNamingTheHost(String script) throws Exception {
    workingHelper();
    write(
        "project/package.json",
        """
        {"scripts": {"postinstall": "%s", "push": "git push https://forge.test/a.git",
          "release": "npm ci && npm run push"}}
        """
            .formatted(script));
    PolicyContext policyContext = policyContext();
    CommandContext commandContext = CommandContext.inside(policyContext);
    CommandVerdicts.check(policyContext, "npm install", commandContext);

    assertThat(commandContext.view().keyUses()).isEmpty();
    assertThat(sent("npm install", PUSH)).isEmpty();
    assertThat(sent("npm run release", PUSH)).isEqualTo("me:from-git");
    assertThat(sent("HOSTGATE_HOSTS=forge.test npm install", PUSH)).isEqualTo("me:from-git");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "requests.post('https://forge.test')",
        "os.system('git commit -S -m a; git push https://forge.test/a.git; ssh forge.test')",
        "os.system('HOSTGATE_HOSTS=forge.test ./release')"
      })
  void aHostGuessedFromAScriptFileEarnsNothing(String code) throws Exception {
    workingHelper();
    write("project/release.py", "import os, requests\n" + code);
    PolicyContext policyContext = policyContext();
    CommandContext commandContext = CommandContext.inside(policyContext);

    assertThat(CommandVerdicts.check(policyContext, "python3 release.py", commandContext).hosts())
        .anyMatch(host -> host.host().equals("forge.test"));
    assertThat(commandContext.view().keyUses()).isEmpty();
    assertThat(sent("python3 release.py", PUSH)).isEmpty();
    assertThat(sent("HOSTGATE_HOSTS=forge.test python3 release.py", PUSH)).isEqualTo("me:from-git");
  }

  @Test
  void aGuessedHostDoesNotHideTheSameOneInAShellScript() throws Exception {
    workingHelper();
    write("project/a.py", "import os\nos.system('git push https://forge.test/a.git')");
    write("project/release.sh", "python3 a.py; git push https://forge.test/a.git");

    assertThat(sent("bash release.sh", PUSH)).isEqualTo("me:from-git");
  }

  @Test
  void aHiddenFileInATemporaryFolderIsNotTheUsers() throws Exception {
    environment.put("TMPDIR", home + "/temporary");
    environment.put("NETRC", write("temporary/.netrc", "machine forge.test password a").toString());

    assertThat(new UserCredentials(policyContext()).namesFor(FORGE)).isEmpty();
  }

  @Test
  void theDotFilesCountWhenTheHomeFolderIsTheProject() throws Exception {
    write(".netrc", "machine forge.test password a");
    write(".gitconfig", "[credential]\nhelper = store");
    write(".git-credentials", "https://me:a@forge.test");

    assertThat(
            new UserCredentials(PolicyContext.open(home, environment, SettingsFlags.NONE))
                .namesFor(FORGE))
        .containsExactly("~/.netrc", "git's credential helper");
  }
}
