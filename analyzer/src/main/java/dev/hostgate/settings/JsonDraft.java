package dev.hostgate.settings;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.settings.SettingValue.JsonType;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Another program's JSON file while hostgate edits it. Like {@link SettingsDraft} it keeps the
 * comments, layout and encoding, and leaves saving to the caller.
 */
public final class JsonDraft {
  private final Path file;
  private final String original;
  private final Charset charset;
  private final String byteOrderMark;
  private String text;

  /** Starts from the file's present content, or from nothing if there is no file. */
  public JsonDraft(Path file) throws SettingsException {
    boolean absent = !Files.exists(file) && !Files.isSymbolicLink(file);
    byte[] bytes = absent ? new byte[0] : SettingsText.bytes(file, SettingsText.MAX_BYTES);
    this.file = file;
    original = SettingsText.decode(bytes, file);
    charset = SettingsText.charsetOf(bytes);
    byteOrderMark = original.getBytes(charset).length < bytes.length ? "\uFEFF" : "";
    text = original;
  }

  /**
   * Returns the value at a path of members, or null if there is none.
   *
   * @throws SettingsException if the file is broken, a value on the way has another type, or a key
   *     on the way is there twice
   */
  public @Nullable SettingValue get(List<String> path, JsonType type) throws SettingsException {
    SettingValue at = SettingsJson.parse(text, SettingsLayer.USER, file.toString());
    String name = "the top level";
    for (String key : path) {
      require(at, name, JsonType.OBJECT);
      SettingValue found = null;
      for (SettingValue.Member member : at.members()) {
        if (member.name().equals(key) && found != null) {
          throw new SettingsException(member.origin() + ": \"" + key + "\" is there twice");
        }
        found = member.name().equals(key) ? member.value() : found;
      }
      if (found == null) {
        return null;
      }
      at = found;
      name = "\"" + key + "\"";
    }
    require(at, name, type);
    return at;
  }

  /** Adds JSON text to the end of a list, which is made if need be. */
  public void append(List<String> list, String json) throws SettingsException {
    get(list, JsonType.LIST);
    text = JsonInsertion.insert(text, list, List.of(json), true);
  }

  /** Adds a member that {@link #get} has shown to be absent. */
  public void put(List<String> member, String json) {
    text = JsonInsertion.insert(text, member, List.of(json), false);
  }

  /**
   * Removes what is at a path of members' names and items' numbers, and then each object or list
   * above it that this leaves with nothing in it.
   */
  public void remove(List<?> path) {
    text = JsonRemoval.remove(text, path);
    List<?> parent = path.subList(0, path.size() - 1);
    if (!parent.isEmpty() && JsonRemoval.isHollow(text, parent)) {
      remove(parent);
    }
  }

  public boolean isChanged() {
    return !text.equals(original);
  }

  /** Tells whether the text, but for its blanks, is exactly that. */
  public boolean isOnly(String compact) {
    return CharMatcher.whitespace().removeFrom(text).equals(compact);
  }

  public byte[] bytes() {
    return (byteOrderMark + text).getBytes(charset);
  }

  private static void require(SettingValue value, String name, JsonType type)
      throws SettingsException {
    if (value.type() != type) {
      throw new SettingsException(
          value.origin() + ": " + name + " must be " + type + ", but is " + value.type());
    }
  }
}
