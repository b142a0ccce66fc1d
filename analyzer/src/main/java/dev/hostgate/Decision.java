package dev.hostgate;

/** What is done with a command. */
public enum Decision {
  /**
   * It runs with the network, and so does all that it starts. By default {@code hostgate run} holds
   * each connection to the allow and deny lists. A caller that enforces the verdict itself has to
   * do the same, or code that could not be read can reach any host.
   */
  ON("on"),
  /** It runs without the network. */
  OFF("off"),
  /** It does not run. */
  REFUSED("refused");

  private final String label;

  Decision(String label) {
    this.label = label;
  }

  /** Returns the name used in JSON and in reports. */
  public String label() {
    return label;
  }
}
