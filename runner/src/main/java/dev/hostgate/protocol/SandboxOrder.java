package dev.hostgate.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the launcher is to start a sandbox.
 *
 * @param arguments the sandbox program and its options, to which the launcher adds its init
 * @param filter the system-call filter, or nothing
 * @param watchingFilter one that also reports connections, to be used where it can be; or nothing
 * @param capabilities null if the sandbox program drops privileges and brings loopback up. Else the
 *     init does, and keeps those whose bits are set
 * @param recovery what a new JVM needs in order to clean up, should this one be lost
 * @param lossNote what the launcher prints in that case
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
public record SandboxOrder(
    List<String> arguments,
    byte[] filter,
    byte[] watchingFilter,
    @Nullable Integer capabilities,
    List<String> recovery,
    String lossNote) {

  Message message() {
    return Message.of(
        MessageType.SANDBOX,
        arguments,
        filter,
        watchingFilter,
        capabilities != null,
        capabilities == null ? 0 : capabilities,
        recovery,
        lossNote);
  }
}
