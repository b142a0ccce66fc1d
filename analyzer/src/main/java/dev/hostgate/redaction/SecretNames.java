package dev.hostgate.redaction;

import com.google.common.base.Ascii;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Tells by its name whether a variable holds a credential. */
public final class SecretNames {
  /** These words mark a secret wherever they stand, as in GITHUB_TOKEN_WORK. AUTHTOKEN is npm's. */
  private static final Set<String> SECRET_WORDS =
      names("TOKEN SECRET PASSWORD PASSWD PASSPHRASE PAT APIKEY AUTHTOKEN");

  /** These words mark a secret in front of KEY. */
  private static final Set<String> SECRET_KEYS =
      names("API ACCESS PRIVATE SIGNING ENCRYPTION MASTER");

  /** These words mark a secret as the last of several parts, as in DB_PASS. */
  private static final Set<String> LAST_PARTS = names("KEY PASS PWD PW CREDENTIALS CREDS");

  /** After a secret's word, these words say where or how it is kept, as in TOKEN_FILE. */
  private static final Set<String> DESCRIPTIONS =
      names(
          """
          ALGORITHM AUDIENCE BACKEND BUDGET CMD COMMAND COUNT DIR DURATION ENDPOINT EXPIRATION
          EXPIRES EXPIRY FILE FORMAT HEADER HELPER ISSUER LENGTH LIFETIME LIMIT METHOD MINUTES MODE
          MS NAME PATH POLICY PROMPT PROVIDER ROUNDS SECONDS SIZE TIMEOUT TTL TYPE URI URL
          """);

  /** In front of KEY, these words name a key that is not a secret. */
  private static final Set<String> PLAIN_KEYS =
      names(
          """
          CACHE COLUMN FOREIGN GROUP IDEMPOTENCY INDEX ISSUE LOOKUP OBJECT PARTITION PREFIX PROJECT
          PUB PUBLIC PUBLISHABLE RANGE SHARD SORT
          """);

  private static final Set<String> AGENT_SIGN_INS =
      names(
          """
          AMP_API_KEY ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_CUSTOM_HEADERS
          ANTHROPIC_FOUNDRY_API_KEY AWS_BEARER_TOKEN_BEDROCK CLAUDE_CODE_OAUTH_REFRESH_TOKEN
          CLAUDE_CODE_OAUTH_TOKEN CODEX_ACCESS_TOKEN CODEX_API_KEY COPILOT_GITHUB_TOKEN
          CURSOR_API_KEY CURSOR_AUTH_TOKEN
          FACTORY_API_KEY GEMINI_API_KEY OPENAI_API_KEY OPENROUTER_API_KEY
          BAILIAN_CODING_PLAN_API_KEY BAILIAN_TOKEN_PLAN_API_KEY CLINE_API_KEY
          COPILOT_PROVIDER_API_KEY COPILOT_PROVIDER_BEARER_TOKEN DASHSCOPE_API_KEY OPENCODE_API_KEY
          OPENCODE_AUTH_CONTENT OPENCODE_CONSOLE_TOKEN OPENCODE_SERVER_PASSWORD QWEN_API_KEY
          """);

  private static final Set<String> WELL_KNOWN =
      names(
          """
          ARM_CLIENT_CERTIFICATE AWS_ACCESS_KEY_ID AWS_CONTAINER_CREDENTIALS_FULL_URI
          AWS_CONTAINER_CREDENTIALS_RELATIVE_URI AZURE_OPENAI_KEY AZURE_STORAGE_CONNECTION_STRING
          AZURE_STORAGE_KEY BW_SESSION CI_JOB_JWT CI_JOB_JWT_V2 CI_REPOSITORY_URL COMPOSER_AUTH
          DD_APP_KEY DOCKER_AUTH_CONFIG GCLOUD_SERVICE_KEY GOOGLE_APPLICATION_CREDENTIALS
          GOOGLE_CLOUD_KEYFILE_JSON GOOGLE_CREDENTIALS GPG_SIGNING_KEY MYSQL_PWD NPM_CONFIG__AUTH
          PGPASSWORD RAILS_MASTER_KEY REDISCLI_AUTH SECRET_KEY_BASE SLACK_WEBHOOK_URL SOPS_AGE_KEY
          SSHPASS SSH_AUTH_SOCK SUPABASE_SERVICE_ROLE_KEY SYSTEM_ACCESSTOKEN YARN_NPM_AUTH_IDENT
          """);

  private SecretNames() {}

  /** Tells whether the name is one that people give to a secret. */
  public static boolean isSecret(String name) {
    String upper = Ascii.toUpperCase(name);
    if (WELL_KNOWN.contains(upper)
        || AGENT_SIGN_INS.contains(upper)
        || upper.startsWith("OP_SESSION_")
        || upper.endsWith(":_AUTH")) {
      return true;
    }
    boolean marked = false;
    String previous = "";
    String last = "";
    for (String part : StringUtils.split(upper, "_-.:")) {
      marked |= SECRET_WORDS.contains(part) || (part.equals("KEY") && SECRET_KEYS.contains(last));
      previous = last;
      last = part;
    }
    if (marked) {
      return !DESCRIPTIONS.contains(last);
    }
    return !previous.isEmpty()
        && LAST_PARTS.contains(last)
        && !(last.equals("KEY") && PLAIN_KEYS.contains(previous))
        && !upper.equals("PRIMARY_KEY");
  }

  /** Tells whether a coding agent signs in with the variable. No command inherits those. */
  public static boolean isAgentSignIn(String name) {
    return AGENT_SIGN_INS.contains(name);
  }

  private static Set<String> names(String text) {
    return Set.of(text.replace('\n', ' ').split(" "));
  }
}
