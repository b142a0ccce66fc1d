package dev.hostgate.network.credentials.ssh;

import dev.hostgate.network.credentials.UnusableKeyException;

/** A key of the user's that can sign. */
interface SshIdentity {
  SshKey key();

  /** Returns what the log calls it. */
  String name();

  /** Returns an agent's answer to that request. */
  byte[] sign(SessionBinding binding, byte[] data, int flags) throws UnusableKeyException;

  /** One that the user's agent holds. */
  record InAgent(SshAgentClient agent, SshKey key) implements SshIdentity {
    @Override
    public String name() {
      return "ssh agent's key " + key.fingerprint();
    }

    @Override
    public byte[] sign(SessionBinding binding, byte[] data, int flags) throws UnusableKeyException {
      return agent.sign(binding, key, data, flags);
    }
  }
}
