package dev.hostgate.protocol;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the launcher is to start a sandbox.
 *
 * @param arguments the sandbox program and its options, to which the launcher adds its init
 * @param filter the system-call filter, or empty
 * @param watchingFilter a filter that also reports connections, which is preferred where it works;
 *     or empty
 * @param capabilities the capabilities to keep, as bits, if the init must drop privileges and bring
 *     loopback up; null if the sandbox program does that
 * @param recovery what a new JVM needs in order to clean up if this one dies
 * @param lossNote what the launcher prints in that case
 * @param fileRules empty, unless the launcher is to make the command's writes
 * @param frozenFolders the folders in which only the files that exist at the start are readable
 * @param sockets the outside Unix sockets that stay reachable. With none of these and no frozen
 *     folder, Landlock is not used
 * @param sessionSockets more reachable sockets, each with the device and inode that it must still
 *     have
 * @param firstPid the process id that the command is to have, or 0 for any
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
public record SandboxStart(
    List<String> arguments,
    byte[] filter,
    byte[] watchingFilter,
    @Nullable Integer capabilities,
    List<String> recovery,
    String lossNote,
    List<FileRule> fileRules,
    List<Path> frozenFolders,
    List<Path> sockets,
    Map<Path, String> sessionSockets,
    int firstPid) {

  Message message() {
    List<String> rules = new ArrayList<>();
    fileRules.forEach(rule -> rules.add(rule.item()));
    // The launcher's landlock.c has the same letters.
    List<String> landlock = new ArrayList<>();
    frozenFolders.forEach(folder -> landlock.add("f" + folder));
    sockets.forEach(socket -> landlock.add("s" + socket));
    (frozenFolders.isEmpty() ? Map.<Path, String>of() : sessionSockets)
        .forEach((socket, key) -> landlock.add("j" + key + socket));
    return Message.of(
        MessageType.SANDBOX,
        arguments,
        filter,
        watchingFilter,
        capabilities != null,
        capabilities == null ? 0 : capabilities,
        recovery,
        lossNote,
        rules,
        landlock,
        firstPid);
  }
}
