package dev.hostgate.e2e.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.MockRegistry;
import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real clients, with the user's own credentials, against the private forge of private_forge.py. */
@Tag("full")
class CredentialSourcesIT extends NetworkFixture {
  private static final String SERVE =
      """
      key='-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
      openssl req $key -subj /CN=authority -keyout ca.key -out ca.pem
      openssl req $key -subj /CN=forge.test -CA ca.pem -CAkey ca.key -keyout key.pem -out cert.pem \\
        -addext basicConstraints=CA:FALSE \\
        -addext subjectAltName=DNS:forge.test,DNS:github.com,DNS:api.github.com
      git init -q -b main work; echo '{"name": "lib", "version": "1.0.0"}' >work/package.json
      git -C work add .; git -C work -c user.name=a -c user.email=a@a.test commit -qm first
      git clone -q --bare work git/lib.git
      exec python3 '%s'
      """
          .formatted(
              Path.of("src/test/resources/dev/hostgate/e2e/network/private_forge.py")
                  .toAbsolutePath());

  private static final String REPOSITORY = "https://forge.test/git/lib.git";

  private Path forge;
  private Process server;

  @BeforeEach
  void startForge() throws Exception {
    forge = Files.createDirectory(caller.scratch.resolve("forge"));
    new MockRegistry(caller.scratch, forge.resolve("www"), "forge.test");
    for (String name : List.of("forge.test", "github.com", "api.github.com")) {
      NETWORK.addName(name);
    }
    server = NETWORK.serve(SERVE, forge);
    while (!Files.exists(forge.resolve("ready"))) {
      assertThat(server.waitFor(20, TimeUnit.MILLISECONDS)).as("the forge has ended").isFalse();
    }
    // Each test has its tool's own setting name the authority.
    caller
        .environment
        .keySet()
        .removeAll(List.of("CURL_CA_BUNDLE", "GIT_SSL_CAINFO", "NODE_EXTRA_CA_CERTS"));
    caller.environment.put("CA", forge + "/ca.pem");
    lend();
  }

  @AfterEach
  void stopForge() throws Exception {
    server.destroy();
    server.waitFor();
  }

  private static String secret(String part) {
    return "Hunter2Secret" + part + "0123456789";
  }

  private void lend(String... hosts) throws Exception {
    settings(
        "'network': {'allowedDomains': ['forge.test', 'github.com', 'api.github.com', '*.crates.io']}, 'credentials': {'hosts': %s}"
            .formatted(Stream.of(hosts).map(host -> "'" + host + "'").toList()));
  }

  @Override
  protected Outcome run(String command) throws Exception {
    Outcome outcome = super.run(command);
    assertThat(outcome.toString()).doesNotContain("Hunter2", "path allow --read");
    return outcome;
  }

  /** Returns the notes of a command that must fail. */
  private List<String> notesOf(String command) throws Exception {
    Outcome outcome = run(command);
    assertThat(outcome.status()).as(outcome.toString()).isNotZero();
    return outcome.err().lines().filter(line -> line.startsWith("hostgate:")).toList();
  }

  private void assertAdvises(String command, String host) throws Exception {
    assertThat(notesOf(command))
        .singleElement()
        .asString()
        .endsWith("run: hostgate auth allow " + host);
  }

  private List<String> takeRequests() throws Exception {
    List<String> lines = Files.readAllLines(forge.resolve("requests"));
    Files.delete(forge.resolve("requests"));
    return lines;
  }

  /**
   * Searches a sandbox that is lent all there is for the host, and then what hostgate has written.
   */
  private void assertNoSecretIsFound(String host) throws Exception {
    write(
        "search",
        "grep -Rsla 'Hunter[2]' ~ . \"${SSL_CERT_FILE%/*}\" /proc/*/{environ,cmdline}; echo done");
    assertThat(quietly("HOSTGATE_HOSTS=" + host + " bash search")).isEqualTo("done\n");
    assertThat(given("grep -rsla Hunter2 . ~/.local/state ~/run || :")).isEmpty();
  }

  private void storeGitPassword() throws Exception {
    given(
        """
        git config --global http.sslCAInfo "$CA"; git config --global credential.helper store
        echo "https://me:$1@forge.test" >~/.git-credentials
        """,
        secret("git"));
  }

  @Test
  void gitClonesAndPushesWithTheUsersHelper() throws Exception {
    caller.install("git-lfs");
    storeGitPassword();
    given("git lfs install --skip-repo; git init -q -b main; git remote add origin " + REPOSITORY);
    assertAdvises("git pull origin main", "forge.test");
    assertThat(notesOf("git push origin no-such-branch:")).isEmpty();

    lend("forge.test");
    assertThat(caller.hostgate("auth").out()).containsPattern("forge.test +git's ");
    given(
        """
        git config credential.helper '!touch ~/ran; :'; git config lfs.$1/info/lfs.access basic
        git config lfs.locksverify false; git lfs install --local; git lfs track '*.bin'
        """,
        REPOSITORY);
    String stored = Files.readString(home.resolve(".git-credentials"));
    quietly(
        "git pull -q origin main && echo big >a.bin && git add a.bin .gitattributes && git commit -qm big && git push -q origin main");
    assertThat(quietly("git clone -q " + REPOSITORY + " ~/.cache/copy && cat ~/.cache/copy/a.bin"))
        .isEqualTo("big\n");
    assertThat(takeRequests())
        .contains("POST /git/lib.git/git-receive-pack git accepted")
        .anyMatch(line -> line.matches("PUT .*/lfs/objects/\\w+ git accepted"));
    assertThat(home.resolve("ran")).doesNotExist();
    assertThat(home.resolve(".git-credentials")).hasContent(stored);
    assertNoSecretIsFound("forge.test");

    given("echo https://me:expired-password@forge.test >~/.git-credentials");
    assertThat(notesOf("git fetch"))
        .singleElement()
        .asString()
        .contains("refused the credential from git's");
    assertThat(home.resolve(".git-credentials")).content().contains("expired-password");
    given("git config --global credential.helper '!read -r </dev/tty #'");
    assertThat(notesOf("git fetch"))
        .satisfiesExactly(
            note -> assertThat(note).contains("forge.test is lent, but no credential"),
            note -> assertThat(note).contains("failed or wanted to prompt"));
  }

  @Test
  void gitSignsInOnlyWhenAskedAndALoginInItsUrlComesFirst() throws Exception {
    storeGitPassword();
    given("echo https://me:expired-password@forge.test >~/.git-credentials; git init -q");
    given("git remote add origin \"https://me:$1@forge.test/git/lib.git\"", secret("git"));
    lend("forge.test");

    assertThat(quietly("git ls-remote origin")).contains("refs/heads/main");
  }

  @Test
  void ghAndItsGitUseTheSignIn() throws Exception {
    caller.install("gh").environment.put("SSL_CERT_FILE", forge + "/ca.pem");
    caller.environment.put("GH_NO_UPDATE_NOTIFIER", "1");
    given(
        """
        mkdir ~/.config/gh; echo 'version: "1"' >~/.config/gh/config.yml
        printf 'github.com:\\n  user: me\\n  oauth_token: %s\\n' "$1" >~/.config/gh/hosts.yml
        """,
        secret("gh"));
    assertAdvises("gh api user", "github.com");
    lend("github.com");
    assertThat(quietly("gh api user --jq .login")).isEqualTo("me\n");
    assertThat(quietly("git ls-remote https://github.com/git/lib.git")).contains("refs/heads/main");
    assertThat(quietly("curl -s https://api.github.com/user")).contains("sign in");
    assertNoSecretIsFound("github.com");
  }

  @Test
  void npmGetsItsOwnTokenAndItsScriptsCannotUseGits() throws Exception {
    caller.install("npm").install("node").environment.put("NPM_TOKEN", secret("npm"));
    storeGitPassword();
    given(
        """
        printf '%s\\n' registry=https://forge.test/npm/ '//forge.test/npm/:_authToken=${NPM_TOKEN}' \\
          "cafile=$CA" update-notifier=false audit=false fund=false >~/.npmrc
        git init -q -b other; git commit -q --allow-empty -m other
        """);
    write(
        "install.js",
        """
        for (const words of [["ls-remote", "%1$s"], ["push", "%1$s", "other"]]) {
          const git = require("child_process").spawnSync("git", words);
          console.log(words[0], git.status === 0 ? "works" : "fails");
        }
        process.exitCode = process.argv.length - 2;
        """
            .formatted(REPOSITORY));
    given(
        "echo \"$1\" >package.json",
        "{\"name\": \"app\", \"version\": \"1.0.0\", \"scripts\": {\"postinstall\": \"node install.js\"}}");
    assertAdvises("npm whoami", "forge.test");
    assertThat(
            notesOf("curl -fs -H \"Authorization: Bearer $NPM_TOKEN\" https://forge.test/npm/tiny"))
        .anyMatch(note -> note.endsWith("hostgate auth allow --env NPM_TOKEN HOST"));

    lend("forge.test");
    assertThat(quietly("npm install tiny && npm install"))
        .contains("ls-remote fails", "push fails");
    assertThat(takeRequests())
        .contains("GET /npm/tiny.tgz npm accepted")
        .filteredOn(line -> line.contains("/git/"))
        .isNotEmpty()
        .allMatch(line -> line.endsWith(" none refused"));
    assertThat(quietly("npm install git+" + REPOSITORY + " && npm run postinstall"))
        .contains("ls-remote works", "push fails");
    assertThat(caller.project.resolve("node_modules/lib/package.json")).exists();
    assertThat(quietly("npm whoami && npm publish >&2")).isEqualTo("me\n");
    assertThat(takeRequests())
        .contains(
            "PUT /npm/app npm accepted",
            "GET /git/lib.git/info/refs?service=git-receive-pack none refused");

    Outcome unread = caller.hostgate("run", "--mode", "filter", "node install.js fail");
    assertThat(unread.out()).contains("ls-remote fails");
    assertThat(unread.err()).contains("is lent, but not to this run", "HOSTGATE_HOSTS=forge.test");
    assertThat(quietly("HOSTGATE_HOSTS=forge.test node install.js")).contains("push works");
    assertNoSecretIsFound("forge.test");
  }

  @Test
  void pipUvAndTwineUseTheirOwnLogins() throws Exception {
    install("uv", caller.install("uv").bin.resolve("uv").toRealPath());
    caller.install("twine").environment.put("UV_INDEX_OWN_USERNAME", "me");
    caller.environment.put("UV_INDEX_OWN_PASSWORD", secret("index"));
    given(
        """
        mkdir ~/.config/{pip,uv} dist; cp "$3"/www/*.whl dist
        printf '%s\\n' [global] "index-url = https://me:$1@forge.test/simple" "cert = $CA" \\
          'disable-pip-version-check = 1' 'no-input = 1' >~/.config/pip/pip.conf
        printf '%s\\n' [[index]] 'name = "own"' 'url = "https://forge.test/simple"' 'default = true' \\
          'authenticate = "always"' >~/.config/uv/uv.toml
        printf '%s\\n' [distutils] 'index-servers = own' [own] 'repository = https://forge.test/legacy/' \\
          'username = me' "password = $2" "ca_cert = $CA" >~/.pypirc
        """,
        secret("index"), secret("upload"), forge.toString());
    String pip = "/usr/bin/python3 -m pip -q download tiny";
    assertAdvises(pip, "forge.test");
    lend("forge.test");
    for (String command : List.of(pip + " && ls tiny-1-*.whl", "twine upload -r own dist/*")) {
      Outcome outcome = run(command);
      assertThat(outcome.status()).as(outcome.toString()).isZero();
    }
    caller.environment.put("SSL_CERT_FILE", forge + "/ca.pem");
    quietly("uv -q pip install --python /usr/bin/python3 --target lib tiny && ls lib/tiny.py");
    assertThat(takeRequests()).contains("POST /legacy/ upload accepted");
    assertNoSecretIsFound("forge.test");
  }

  @Test
  void cargoAndMavenUseWhatTheUsersSettingsTieToTheHost() throws Exception {
    caller.install("cargo").install("mvn");
    for (String name : List.of("cargo", "rustc")) {
      Process rustc = new ProcessBuilder("rustc", "--print", "sysroot").start();
      install(name, Path.of(rustc.inputReader().readLine(), "bin", name));
    }
    // Java takes the home folder from the account, not from HOME.
    caller.environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Duser.home=" + home);
    caller.environment.put("MAVEN_PASSWORD", secret("maven"));
    given(
        """
        mkdir ~/.cargo ~/.m2 src; touch src/lib.rs
        printf '%s\\n' "http.cainfo = '$CA'" "registry.global-credential-providers = ['cargo:token']" \\
          "registries.own.index = 'sparse+https://forge.test/cargo/'" >~/.cargo/config.toml
        echo "registries.own.token = '$1'" >~/.cargo/credentials.toml
        printf '%s\\n' [package] "name = 'app'" "version = '1.0.0'" "edition = '2021'" "include = ['src']" \\
          [dependencies] "tiny = {version = '1', registry = 'own'}" >Cargo.toml
        echo '<settings><servers><server><id>own</id><username>me</username>
          <password>${env.MAVEN_PASSWORD}</password></server></servers><mirrors><mirror><id>own</id>
          <mirrorOf>*</mirrorOf><url>https://forge.test/maven</url></mirror></mirrors></settings>' >~/.m2/settings.xml
        echo '<project><modelVersion>4.0.0</modelVersion><parent><groupId>test</groupId><artifactId>tiny
          </artifactId><version>1</version></parent><artifactId>app</artifactId></project>' >pom.xml
        """,
        secret("cargo"));
    assertAdvises("cargo fetch", "forge.test");
    lend("forge.test");
    // Then cargo would wait for the crate to appear in the index.
    caller.environment.putAll(Map.of("RUSTC_BOOTSTRAP", "1", "CARGO_PUBLISH_TIMEOUT", "0"));
    quietly("cargo fetch && cargo publish --registry own --no-verify -Zpublish-timeout");
    caller.environment.put("SSL_CERT_FILE", forge + "/ca.pem");
    quietly("mvn -B validate");
    assertThat(takeRequests())
        .contains(
            "GET /crates/tiny/1.0.0/download cargo accepted",
            "PUT /cargo/api/v1/crates/new cargo accepted",
            "GET /maven/test/tiny/1/tiny-1.pom maven accepted");
    assertNoSecretIsFound("forge.test");
  }

  /** Puts a program on PATH whose installation may lie where only root can reach it. */
  private void install(String name, Path program) throws Exception {
    Path shown = Files.createDirectory(caller.scratch.resolve(name));
    NETWORK.mount(program.getParent().getParent(), shown);
    Files.deleteIfExists(caller.bin.resolve(name));
    Files.createSymbolicLink(caller.bin.resolve(name), shown.resolve("bin").resolve(name));
  }
}
