package dev.hostgate.redaction;

import com.google.common.primitives.Ints;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Has git answer github.com's request for a password with the token in the environment. */
final class GitHubCredentialHelper {
  private static final String COUNT = "GIT_CONFIG_COUNT";

  /** git compares scheme, host and port, so no subdomain, other port or plain HTTP matches. */
  private static final String KEY = "credential.https://github.com.helper";

  /** printf is built into the shell, so the token is in no process's arguments. */
  private static final String HELPER =
      "!f() { t=${GH_TOKEN:-$GITHUB_TOKEN}; if test \"$1\" = get && test -n \"$t\"; then"
          + " printf 'username=x-access-token\\npassword=%s\\n' \"$t\"; fi; }; f";

  private GitHubCredentialHelper() {}

  /** Returns the variables to add: none if there is no token. */
  static Map<String, String> variables(Map<String, String> environment) {
    if (environment.getOrDefault("GH_TOKEN", "").isEmpty()
        && environment.getOrDefault("GITHUB_TOKEN", "").isEmpty()) {
      return Map.of();
    }
    String written = environment.getOrDefault(COUNT, "").strip();
    Integer count = written.isEmpty() ? Integer.valueOf(0) : Ints.tryParse(written);
    if (count == null || count < 0 || count > environment.size()) {
      // git stops at such a count, and says why.
      return Map.of();
    }
    Map<String, String> added = new LinkedHashMap<>();
    // An empty value drops the helpers before it. One such as "store" would write the token down.
    added.put("GIT_CONFIG_KEY_" + count, KEY);
    added.put("GIT_CONFIG_VALUE_" + count, "");
    added.put("GIT_CONFIG_KEY_" + (count + 1), KEY);
    added.put("GIT_CONFIG_VALUE_" + (count + 1), HELPER);
    added.put(COUNT, Integer.toString(count + 2));
    return Collections.unmodifiableMap(added);
  }
}
