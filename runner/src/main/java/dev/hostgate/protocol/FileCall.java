package dev.hostgate.protocol;

import java.net.ProtocolException;

/**
 * A command's system call on a file, which waits for a {@link FileDecision}. The launcher handles
 * no other call meanwhile.
 *
 * @param program the name that the calling program gives itself, which can be any text
 * @param path the file that is changed or created, with no link before its last name. For a read it
 *     is the path as the program spelled it, which may lead through links
 * @param other the old name of a link or a rename, the target of a symbolic link, or empty
 * @param mode the mode of a new file after the caller's umask, or the mode that is to be set
 * @param supervised whether the launcher would make the call instead of the kernel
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
    /** Not a system call: the last writer of the substitute file at this path has closed it. */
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
