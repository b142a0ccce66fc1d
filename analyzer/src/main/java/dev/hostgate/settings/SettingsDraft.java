package dev.hostgate.settings;

import com.google.common.base.Splitter;
import dev.hostgate.SettingsException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A settings file as it is to be saved. It keeps the comments, other keys, encoding and line ends
 * that the file had. Saving it is the caller's job.
 */
public final class SettingsDraft {
  private final SettingsFile file;
  private final SettingsLayer layer;
  private final Charset charset;
  private final String byteOrderMark;

  private SettingsDraft(
      SettingsFile file, SettingsLayer layer, Charset charset, String byteOrderMark) {
    this.file = file;
    this.layer = layer;
    this.charset = charset;
    this.byteOrderMark = byteOrderMark;
  }

  /** Starts from the file's present content, or from nothing if there is no file. */
  public static SettingsDraft of(Path path, SettingsLayer layer) throws SettingsException {
    if (!Files.exists(path) && !Files.isSymbolicLink(path)) {
      return blank(path, layer);
    }
    byte[] bytes = SettingsText.bytes(path, SettingsText.MAX_BYTES);
    String text = SettingsText.decode(bytes, path);
    Charset charset = SettingsText.charsetOf(bytes);
    String mark = text.getBytes(charset).length < bytes.length ? "\uFEFF" : "";
    return new SettingsDraft(SettingsFile.parse(path, text, layer), layer, charset, mark);
  }

  /** Starts a file afresh. */
  public static SettingsDraft blank(Path path, SettingsLayer layer) throws SettingsException {
    return new SettingsDraft(
        SettingsFile.parse(path, "", layer), layer, StandardCharsets.UTF_8, "");
  }

  /** Returns the file as it would be read. */
  public SettingsFile file() {
    return file;
  }

  /** Returns the draft with more items at the end of a list of strings. */
  public SettingsDraft adding(SettingKey list, List<String> items) throws SettingsException {
    if (items.isEmpty()) {
      return this;
    }
    String text =
        JsonInsertion.append(file.text(), Splitter.on('.').splitToList(list.path()), items);
    SettingsDraft draft =
        new SettingsDraft(
            SettingsFile.parse(file.path(), text, layer), layer, charset, byteOrderMark);
    if (draft.bytes().length > SettingsText.MAX_BYTES) {
      throw new SettingsException(
          file.path() + " would be larger than " + (SettingsText.MAX_BYTES >> 20) + " MiB");
    }
    return draft;
  }

  public byte[] bytes() {
    return (byteOrderMark + file.text()).getBytes(charset);
  }
}
