package dev.hostgate.network.credentials.ssh;

/** The few messages of the ssh agent protocol that hostgate speaks. */
final class SshAgentProtocol {
  static final int FAILURE = 5;
  static final int SUCCESS = 6;
  static final int REQUEST_IDENTITIES = 11;
  static final int IDENTITIES_ANSWER = 12;
  static final int SIGN_REQUEST = 13;
  static final int SIGN_RESPONSE = 14;
  static final int EXTENSION = 27;
  static final String SESSION_BIND = "session-bind@openssh.com";

  private SshAgentProtocol() {}
}
