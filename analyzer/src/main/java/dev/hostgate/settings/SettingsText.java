package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import dev.hostgate.document.MalformedJsonException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads a settings or state file, with errors that say what to put right. */
final class SettingsText {
  static final int MAX_BYTES = 4 << 20;

  private SettingsText() {}

  static String read(Path file, int limit) throws SettingsException {
    return decode(bytes(file, limit), file).text();
  }

  /** Takes a missing file for an empty one. */
  static DecodedText readForEditing(Path file) throws SettingsException {
    boolean absent = !Files.exists(file) && !Files.isSymbolicLink(file);
    return decode(absent ? new byte[0] : bytes(file, MAX_BYTES), file);
  }

  /** Returns an empty object if there is nothing but blanks and comments. */
  static DocumentNode parse(String text, String file) throws SettingsException {
    try {
      DocumentNode root = JsonReader.COMMENTS_AND_TRAILING_COMMAS.read(text, file);
      return root.isPresent() ? root : parse("{}", file);
    } catch (MalformedJsonException e) {
      throw new SettingsException(file + ":" + e.explain(SpellingSuggestions::quote));
    }
  }

  static DecodedText decode(byte[] bytes, Path file) throws SettingsException {
    DecodedText text = new DecodedText(bytes);
    int line = text.invalidLine();
    if (line > 0) {
      throw new SettingsException(
          file
              + ":"
              + line
              + ": the text is not valid "
              + text.charset()
              + "; save the file as UTF-8");
    }
    return text;
  }

  private static byte[] bytes(Path file, int limit) throws SettingsException {
    String name = "the settings file " + file;
    try {
      // Opening a FIFO would wait for a writer, so look first.
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        String kind = attributes.isDirectory() ? "a folder" : "a pipe, socket or device";
        throw new SettingsException(name + " is " + kind + ", not a regular file");
      }
      if (attributes.size() > limit) {
        throw new SettingsException(name + " is larger than " + (limit >> 20) + " MiB");
      }
      try (InputStream in = Files.newInputStream(file)) {
        return in.readNBytes(limit);
      }
    } catch (NoSuchFileException e) {
      throw new SettingsException(name + " does not exist" + brokenLinkIn(file), e);
    } catch (AccessDeniedException e) {
      throw new SettingsException(name + " cannot be read: permission denied", e);
    } catch (IOException e) {
      String cause = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
      throw new SettingsException(name + " cannot be read: " + cause, e);
    }
  }

  private static String brokenLinkIn(Path file) {
    for (Path at = file; at != null && !Files.exists(at); at = at.getParent()) {
      if (Files.isSymbolicLink(at)) {
        return ": " + at + " is a symbolic link that leads nowhere";
      }
    }
    return "";
  }
}
