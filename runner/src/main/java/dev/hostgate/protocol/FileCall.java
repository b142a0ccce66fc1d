package dev.hostgate.protocol;

import java.net.ProtocolException;

/**
 * A call on a file that waits for a {@link FileDecision}. The launcher takes no other meanwhile.
 *
 * @param program what the caller calls itself, which is any text that it likes
 * @param path what is changed or made, with no link before its last name. That of a read is as the
 *     caller spelled it, and may lead through links
 * @param other the old name of a link or a rename, the text of a symbolic link, or empty
 * @param mode that of a new file, less the caller's umask; or the one that is to be set
 * @param supervised whether the launcher would make the call. Otherwise the kernel would
 */
public record FileCall(
    Operation operation,
    String program,
    String path,
    String other,
    int traits,
    int mode,
    boolean supervised) {
  /** The launcher's file_calls.h has the same order. */
  public enum Operation {
    READ,
    OPEN,
    MAKE_FOLDER,
    MAKE_NODE,
    SYMLINK,
    LINK,
    RENAME,
    UNLINK,
    REMOVE_FOLDER,
    TRUNCATE,
    SET_MODE,
    SET_OWNER,
    SET_TIMES,
    SET_ATTRIBUTE,
    REMOVE_ATTRIBUTE,
    ACCESS,
    BIND,
    CONNECT,
    MOUNT,
    /** No call: the last writer of the substitute at the path has closed it. */
    CLOSED
  }

  /** Each is a bit of {@link FileCall#traits}, in this order. */
  public enum Trait {
    CREATES,
    EXCLUSIVE,
    TRUNCATES,
    EXCHANGES,
    /** The file, or what is linked or renamed, is a folder. */
    OF_FOLDER,
    /** A rule says that the call may concern a guarded or pinned path. */
    MATCHES_RULE
  }

  static FileCall of(Message message) throws ProtocolException {
    Operation[] operations = Operation.values();
    if (message.number(0) < 0 || message.number(0) >= operations.length) {
      throw new ProtocolException("the launcher asked about an unknown call");
    }
    return new FileCall(
        operations[message.number(0)],
        SocketAttempt.nameIn(message.text(1)),
        message.text(2),
        message.text(3),
        message.number(4),
        message.number(5),
        message.flag(6));
  }

  @SuppressWarnings("EnumOrdinal") // The order is part of the protocol.
  public boolean is(Trait trait) {
    return (traits >> trait.ordinal() & 1) == 1;
  }

  /** Tells whether the paths are UTF-8. Java cannot name a file whose path is not. */
  public boolean hasTextPaths() {
    return path.indexOf('\uFFFD') < 0 && other.indexOf('\uFFFD') < 0;
  }
}
