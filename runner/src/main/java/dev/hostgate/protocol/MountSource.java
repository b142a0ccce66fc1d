package dev.hostgate.protocol;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where the launcher copies a mount from. Its platform.h has the same order. */
enum MountSource {
  /** A file outside the sandbox, which is mounted read-only. */
  MACHINE,
  /** A mount in this run's sandbox, together with the mounts below it. */
  OWN_SANDBOX,
  OTHER_SANDBOX;

  /** {@code namespace} is that of another sandbox, and otherwise empty. */
  @SuppressWarnings("EnumOrdinal") // The order is part of the protocol.
  Message copying(List<Path> paths, String namespace) {
    return Message.of(MessageType.COPY_MOUNTS, texts(paths), ordinal(), namespace);
  }

  static List<String> texts(List<Path> paths) {
    List<String> texts = new ArrayList<>();
    for (Path path : paths) {
      texts.add(path.toString());
    }
    return texts;
  }
}
