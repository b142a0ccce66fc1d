package dev.hostgate.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.workspace.DiskWorkspace;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is shown of a credential file. */
class RedactedCopyTest {
  @TempDir Path home;

  private Path save(String name, String text, Charset charset) throws Exception {
    Path file = home.toRealPath().resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, charset);
  }

  private MaskedWorkspace view() throws Exception {
    return MaskedWorkspace.hiding(
        new DiskWorkspace(home, Map.of()),
        CommandEnvironment.inside(Map.of("NPM_TOKEN", "hunter2"), List.of("NPM_TOKEN")),
        home.toRealPath().toString(),
        () -> new ReadRules(List.of(), List.of(), path -> false));
  }

  private String shown(String name, String text, Charset charset) throws Exception {
    Path file = save(name, text, charset);
    return new String(view().read(file.toString()), UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .npmrc | registry=https://kept.test/¶//kept.test/:_authToken=hunter2¶_auth = hunter2¶; old hunter2
          .npmrc | @a:registry = "https://me:hunter2@kept.test/?key=hunter2" # hunter2
          .npmrc | proxy=http://me:hun/ter2#hunter2@kept.test:3128
          .yarnrc | registry "https://kept.test"¶_authToken hunter2
          .yarnrc.yml | npmRegistryServer: https://kept.test¶npmAuthToken: hunter2
          .pypirc | [a]¶repository = https://kept.test¶password = x¶  hunter2
          .ssh/config | Host kept.test¶ ProxyCommand sshpass -p hunter2 ssh jump # hunter2¶ SetEnv A=hunter2
          .docker/config.json | {"auths": {"a": {"auth": "hunter2"}}, "currentContext": "kept.test"}
          .config/gh/hosts.yml | kept.test:¶  oauth_token: hunter2¶  users: {me: {oauth_token: hunter2}}
          .kube/config | clusters: [{cluster: {server: "https://kept.test"}}]¶users: [{user: {token: hunter2}}]
          .m2/settings.xml | <settings><servers><server><id>kept.test</id><password>hunter2</password></server></servers></settings>
          .nuget/NuGet/NuGet.Config | <c><packageSources><add key="a" value="https://me:hunter2@kept.test"/></packageSources>¶<apikeys><add key="a" value="hunter2"/></apikeys>¶<config><add key="http_proxy.password" value="hunter2"/></config></c>
          .my.cnf | [client]¶host = kept.test¶password = hunter2¶[mysql]¶safe-updates
          .my.cnf | [client]¶  host=kept.test¶  password="hunter2"
          .my.cnf | [client]¶host=kept.test¶  password=hunter2
          .gradle/gradle.properties | org.gradle.jvmargs=-Da \\¶ -Db=kept.test¶  nexusPassword=hunter2
          .pg_service.conf | [work]¶host=kept.test¶password=hunter2
          .gitconfig | [url "https://hunter2@kept.test/"]¶insteadOf = work:¶[github]¶token = hunter2¶[sendemail]¶smtpPass = "hunter2 a"
          .gitconfig | [http "https://kept.test"]¶extraHeader = Authorization: Bearer hunter2
          .bashrc | export A=kept.test GH_TOKEN=hunter2¶# DB_PASS='a hunter2'¶export X_API_KEY="hunter2$a"¶alias a='curl https://me:hunter2@a.test'
          .zshrc | export DATABASE_URL=postgres://me:hunter2@db.test/a¶SIGNING_KEY="-----BEGIN¶hunter2¶-----END"¶echo kept.test
          .config/fish/config.fish | set -gx GH_TOKEN hunter2¶set -x HOST kept.test
          .curlrc | proxy = kept.test¶user = "me:hunter2"¶-u me:hunter2
          .wgetrc | https_proxy = kept.test¶proxy_password = hunter2
          .bunfig.toml | [install.scopes]¶a = { url = "https://kept.test", token = "hunter2" }
          .claude/settings.json | {"env": {"ANTHROPIC_AUTH_TOKEN":"hunter2", "A": "kept.test"},¶"headers": {"Authorization": "Bearer hunter2"}}
          .codex/config.toml | [mcp_servers.a]¶url = "https://kept.test"¶env = { GITHUB_PAT = "hunter2" }
          .aws/config | [default]¶endpoint_url = https://kept.test¶aws_secret_access_key = hunter2
          """)
  void keepsWhereAToolGoesAndNoCredential(String file, String lines) throws Exception {
    for (String saved : List.of(lines.replace("¶", "\n"), "\uFEFF" + lines.replace("¶", "\r\n"))) {
      assertThat(shown(file, saved, UTF_8)).contains("kept.test").doesNotContain("hunter2");
    }
    assertThat(shown(file, lines.replace("¶", "\n"), Charset.forName("UTF-16")).replace("\0", ""))
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          .gitconfig | [user]¶signingKey = ABCD1234¶[core]¶askPass = /bin/ask¶[alias]¶gh-token = !gh auth token
          .gitconfig | [credential]¶helper = "!f() { echo password=$GH_TOKEN; }; f"
          .bashrc | export GH_TOKEN=$(gh auth token) NPM_TOKEN="$GH_TOKEN" DB_PASS="a$(ask "b")"
          .bashrc | alias token='gh auth token'¶case $1 in --token=*) ;; esac¶export TOKEN_FILE=~/t
          .bashrc | export SSH_AUTH_SOCK=~/.1password/agent.sock GOOGLE_APPLICATION_CREDENTIALS=/home/me/a.json
          .bashrc | up() { git push https://me:${GH_TOKEN}@a.test/a; open "https://a.test?q=$@"; }
          .gemini/settings.json | {"useToken": true, "password": null, "maxToken": 100, "db": "postgres://a:b@localhost/a"}
          .config/opencode/opencode.json | {"apiKey": "{env:ACME_API_KEY}", "token": "{file:~/t}"}
          .cargo/config.toml | [registry]¶global-credential-providers = ["cargo:token"]
          .codex/config.toml | env_key = "OPENAI_API_KEY"¶model_max_output_tokens = 100¶bearer_token_env_var = "GH_TOKEN"
          """)
  void leavesSettingsWithoutASecretAsTheyAre(String file, String lines) throws Exception {
    String text = lines.replace("¶", "\n");
    assertThat(shown(file, text, UTF_8)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          .claude/settings.json | {"allow": ["Bash(PGPASSWORD=hunter2 psql:*)", "Bash(A_TOKEN='hunter2' a)"]}
          .claude/settings.json | {"command": "A_TOKEN=\\"hunter2\\" a", "headers": "x-api-key: hunter2"}
          .cursor/mcp.json | {"args": ["--api-key", "hunter2", "--access-token=hunter2", "--token", "--quiet"]}
          .cursor/mcp.json | {"url": "https://a.test/mcp?acmeApiKey=hunter2&v=1"}
          .cursor/mcp.json | {"headers": "{\\"X-Api-Key\\":\\"hunter2\\"}"}
          .gitconfig | helper = "!f() { echo username=me; echo password=hunter2; }; f"
          .gitconfig | extraHeader = "PRIVATE-TOKEN: hunter2"
          """)
  void removesOnlyTheSecretFromInsideAString(String file, String text) throws Exception {
    assertThat(shown(file, text, UTF_8)).isEqualTo(text.replace("hunter2", ""));
  }

  @Test
  void removesTheLoginFromADatabasesUrlInAList() throws Exception {
    assertThat(shown(".cursor/mcp.json", "[\"postgres://me:hunter2@db.test/a\"]", UTF_8))
        .isEqualTo("[\"postgres://db.test/a\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .npmrc         | yes=false ; hunter2                | yes=false
          .npmrc         | a-switch-of-next-year = true       | a-switch-of-next-year = true
          .npmrc         | audit-level=low                    | audit-level=low
          .yarnrc        | --install.frozen-lockfile true     | --install.frozen-lockfile true
          .yarnrc.yml    | enableHardenedMode: true           | "enableHardenedMode": true
          .bundle/config | BUNDLE_DISABLE_SHARED_GEMS: "true" | BUNDLE_DISABLE_SHARED_GEMS: "true"
          .ssh/config    | ForwardAgent no                    | ForwardAgent no
          .my.cnf        | safe-updates                       | safe-updates
          """)
  void keepsWhatMakesAToolSafer(String file, String line, String kept) throws Exception {
    assertThat(shown(file, line + "\n", UTF_8)).contains(kept).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".bash_history",
        ".local/share/fish/fish_history",
        ".psql_history",
        ".mylogin.cnf",
        ".mozilla/firefox/a.default/cookies.sqlite",
        ".config/google-chrome/Default/Login Data",
        "snap/firefox/common/logins.json"
      })
  void historiesAndBrowsersProfilesAreHidden(String name) throws Exception {
    Path file = save(name, "hunter2", UTF_8);

    assertThat(view().masks())
        .anyMatch(mask -> mask.kind() == FileMask.Kind.HIDDEN && file.startsWith(mask.path()));
  }

  @Test
  void aReferenceToAPassedVariableStays() throws Exception {
    String text = "//a.test/:_authToken=${NPM_TOKEN}\n//b.test/:_authToken=${OTHER_TOKEN}\n";

    assertThat(shown(".npmrc", text, UTF_8)).isEqualTo("//a.test/:_authToken=${NPM_TOKEN}\n\n");
  }

  @Test
  void aMalformedFileShowsNothingAndStaysMalformed() throws Exception {
    assertThat(shown(".docker/config.json", "{\"auth\": hunter2", UTF_8))
        .isEqualTo(RedactionRule.MALFORMED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .config/pip/pip.conf | index-url = https://me:a#b@c@a.test/x # kept | index-url = https://a.test/x # kept
          .pip/pip.conf        | # find-links = HTTP://token@a.test           | # find-links = HTTP://a.test
          .config/uv/uv.toml   | a = ["https://me:pw@a.test", "ssh://git@b"]  | a = ["https://a.test", "ssh://git@b"]
          .cargo/config.toml   | registries.a = {token = 'pw', index = "x"}   | registries.a = {token = '', index = "x"}
          """)
  void aFileOfSettingsLosesOnlyItsLogins(String name, String text, String expected)
      throws Exception {
    assertThat(shown(name, text, UTF_8)).isEqualTo(expected);
  }
}
