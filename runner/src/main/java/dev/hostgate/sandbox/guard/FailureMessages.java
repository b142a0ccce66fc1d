package dev.hostgate.sandbox.guard;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts a failure into words. Some of Java's exceptions have only a path for their message. */
final class FailureMessages {
  private FailureMessages() {}

  static String of(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof NoSuchFileException) {
      return "its folder is gone";
    }
    return failure instanceof FileSystemException fault && fault.getReason() != null
        ? fault.getReason()
        : String.valueOf(failure.getMessage());
  }
}
