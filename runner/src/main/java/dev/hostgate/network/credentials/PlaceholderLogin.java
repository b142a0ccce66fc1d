package dev.hostgate.network.credentials;

import java.util.Map;

/** A user and password as a command sees them, with a placeholder for each part that is secret. */
public record PlaceholderLogin(String user, String password) {
  /** Takes the parts that the credential was made of. */
  public static PlaceholderLogin of(Credential credential, String user, String password) {
    Map<String, String> placeholders = credential.placeholders();
    return new PlaceholderLogin(
        placeholders.getOrDefault(user, user), placeholders.getOrDefault(password, password));
  }
}
