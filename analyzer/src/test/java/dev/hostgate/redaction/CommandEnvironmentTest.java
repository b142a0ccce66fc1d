package dev.hostgate.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which variables a sandboxed command gets. */
class CommandEnvironmentTest {
  private static Map<String, String> inside(String name, String value, String... passed) {
    return CommandEnvironment.inside(Map.of(name, value), List.of(passed)).variables();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TOKEN",
        "A_SECRET",
        "a_password",
        "A_PASSWD",
        "GH_PAT",
        "A_APIKEY",
        "A_API_KEY",
        "A_ACCESS_KEY",
        "A_SECRET_KEY",
        "A_PRIVATE_KEY",
        "A_AUTH_TOKEN",
        "PGPASSWORD",
        "AWS_ACCESS_KEY_ID",
        "TF_TOKEN_app_test",
        "POETRY_PYPI_TOKEN_WORK",
        "npm_config_//a.test/:_authToken",
        "DB_PASS",
        "DB_PWD",
        "STRIPE_KEY",
        "COSMOS_PRIMARY_KEY",
        "GITHUB_TOKEN_WORK",
        "API_KEY_2",
        "DB_PASSWORD_PROD",
        "A_CREDENTIALS"
      })
  void aSecretsNameIsEnough(String name) {
    assertThat(inside(name, "hunter2")).isEmpty();
    assertThat(inside(name, "hunter2", name)).containsEntry(name, "hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PATH",
        "COMPAT",
        "TOKEN_FILE",
        "MAX_TOKENS",
        "PWD",
        "OLDPWD",
        "KEY",
        "SORT_KEY",
        "SORT_KEY_ORDER",
        "PRIMARY_KEY",
        "CACHE_KEY",
        "STRIPE_PUBLISHABLE_KEY",
        "GIT_CONFIG_KEY_0",
        "PASSWORD_STORE_DIR",
        "OAUTH_TOKEN_URL",
        "SSH_ASKPASS",
        "TOKENIZERS_PARALLELISM",
        "PASS_THROUGH"
      })
  void otherNamesAreLeftAlone(String name) {
    assertThat(inside(name, "value")).containsOnlyKeys(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATABASE_URL   | postgres://me:hunter2@db.test/app?a=hunter2 | postgres://db.test/app
          DATABASE_URL   | postgres://me:hun/ter2@db.test/app          |
          DATABASE_URL   | postgres://me:a@localhost/hunter2@db.test   |
          REDIS_URL      | rediss://:hunter2@10.0.0.1:6380             | rediss://10.0.0.1:6380
          JDBC           | jdbc:mysql://db.test/a?ssl=1&password=a     |
          OPTIONS        | --db postgres://me:hunter2@db.test -v       |
          MC_HOST_store  | https://me:hunter2@store.test               | https://store.test
          PIP_INDEX_URL  | https://me:hunter2@index.test/simple        | https://index.test/simple
          DATABASE_URL   | postgres://me:hunter2@localhost:5432/app    | =
          DATABASE_URL   | postgres://me:hunter2@[::1]/app             | =
          DATABASE_URL   | postgres://me:hunter2@/app                  | =
          JDBC           | jdbc:mysql://127.0.0.1:3306/a?password=a    | =
          DATABASE_URL   | postgres://me@db.test:5432/app              | =
          PACKAGE        | https://npm.test:8443/@scope/name           | =
          https_proxy    | http://me:hunter2@proxy.test:3128           | =
          HOST_PWD       | /home/me/project                            | =
          TLS_KEY        | /etc/ssl/private/site.pem                   | =
          A_SECRET_KEY   | /hunter2/aGVsbG8                            |
          SKIP_TOKEN     | true                                        | =
          """)
  void theValueCountsToo(String name, String value, String expected) {
    assertThat(inside(name, value).get(name)).isEqualTo("=".equals(expected) ? value : expected);
  }
}
