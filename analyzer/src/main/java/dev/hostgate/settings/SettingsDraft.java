package dev.hostgate.settings;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DecodedText;
import dev.hostgate.document.JsonEditor;
import dev.hostgate.document.JsonWriter;
import java.nio.file.Path;
import java.util.List;

/**
 * A settings file as it is to be saved. It keeps the comments, other keys, encoding and line ends
 * that the file had. Saving it is the caller's job.
 */
public final class SettingsDraft {
  private final SettingsFile file;
  private final SettingsLayer layer;
  private final DecodedText original;

  private SettingsDraft(Path path, String text, SettingsLayer layer, DecodedText original)
      throws SettingsException {
    this.file = SettingsFile.parse(path, text, layer);
    this.layer = layer;
    this.original = original;
  }

  /** Starts from the file's present content, or from nothing if there is no file. */
  public static SettingsDraft of(Path path, SettingsLayer layer) throws SettingsException {
    DecodedText original = SettingsText.readForEditing(path);
    return new SettingsDraft(path, original.text(), layer, original);
  }

  /** Starts a file afresh. */
  public static SettingsDraft blank(Path path, SettingsLayer layer) throws SettingsException {
    return new SettingsDraft(path, "", layer, new DecodedText(new byte[0]));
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
    List<String> keys = Splitter.on('.').splitToList(list.path());
    String text =
        new JsonEditor(file.text()).append(keys, Lists.transform(items, JsonWriter::quote));
    SettingsDraft draft = new SettingsDraft(file.path(), text, layer, original);
    if (draft.bytes().length > SettingsText.MAX_BYTES) {
      throw new SettingsException(
          file.path() + " would be larger than " + (SettingsText.MAX_BYTES >> 20) + " MiB");
    }
    return draft;
  }

  public byte[] bytes() {
    return original.encode(file.text());
  }
}
