package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import java.nio.file.Path;

/** Reads the JSON that hostgate itself writes: sessions, trust records, requests, log lines. */
public final class StateFile {
  /** The version of all those formats. */
  public static final int VERSION = 1;

  /** Room for a settings file of the largest size, with every character escaped. */
  private static final int MAX_BYTES = 8 * SettingsText.MAX_BYTES;

  private StateFile() {}

  /** Reads a file. {@code remedy} ends the message if it is damaged or of another version. */
  public static DocumentNode read(Path file, String remedy) throws SettingsException {
    try {
      return parse(SettingsText.read(file, MAX_BYTES), file.toString());
    } catch (SettingsException e) {
      throw new SettingsException(e.getMessage() + "; " + remedy, e);
    }
  }

  /** Parses one object and checks its version. */
  public static DocumentNode parse(String text, String name) throws SettingsException {
    DocumentNode root = SettingsText.parse(text, name);
    String version = root.textOf("version");
    if (version.isEmpty()) {
      throw new SettingsException(name + " is damaged: it has no version");
    }
    if (!version.equals(Integer.toString(VERSION))) {
      throw new SettingsException(name + " was written by another version of hostgate");
    }
    return root;
  }
}
