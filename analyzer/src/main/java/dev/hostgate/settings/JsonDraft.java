package dev.hostgate.settings;

import com.google.common.base.CharMatcher;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonEditor;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Another program's JSON file while hostgate edits it. Like {@link SettingsDraft} it keeps the
 * comments, layout and encoding, and leaves saving to the caller.
 */
public final class JsonDraft {
  private final Path file;
  private final DecodedText original;
  private String text;

  /** Starts from the file's present content, or from nothing if there is no file. */
  public JsonDraft(Path file) throws SettingsException {
    this.file = file;
    original = SettingsText.readForEditing(file);
    text = original.text();
  }

  /**
   * Returns the value at a path of members, or null if there is none.
   *
   * @throws SettingsException if the file is broken, a value on the way has another type, or a key
   *     on the way is there twice
   */
  public @Nullable DocumentNode get(List<String> path, DocumentNode.Type type)
      throws SettingsException {
    DocumentNode at = SettingsText.parse(text, file.toString());
    String name = "the top level";
    for (String key : path) {
      require(at, name, DocumentNode.Type.MAP);
      List<DocumentNode.Member> found =
          at.members().stream().filter(member -> member.name().equals(key)).toList();
      if (found.isEmpty()) {
        return null;
      }
      if (found.size() > 1) {
        throw new SettingsException(
            file + ":" + found.get(1).value().keyLine() + ": \"" + key + "\" is there twice");
      }
      at = found.get(0).value();
      name = "\"" + key + "\"";
    }
    require(at, name, type);
    return at;
  }

  /** Adds JSON text to the end of a list, which is made if need be. */
  public void append(List<String> list, String json) throws SettingsException {
    get(list, DocumentNode.Type.LIST);
    text = new JsonEditor(text).append(list, List.of(json));
  }

  /** Adds a member that {@link #get} has shown to be absent. */
  public void put(List<String> member, String json) {
    text = new JsonEditor(text).put(member, json);
  }

  /** See {@link JsonEditor#remove}. */
  public void remove(List<?> path) {
    text = new JsonEditor(text).remove(path);
  }

  public boolean isChanged() {
    return !text.equals(original.text());
  }

  /** Tells whether the text, but for its blanks, is exactly that. */
  public boolean isOnly(String compact) {
    return CharMatcher.whitespace().removeFrom(text).equals(compact);
  }

  public byte[] bytes() {
    return original.encode(text);
  }

  private static void require(DocumentNode value, String name, DocumentNode.Type type)
      throws SettingsException {
    if (value.type() != type) {
      throw new SettingsException(
          value.origin()
              + ": "
              + name
              + " must be "
              + type.description()
              + ", but is "
              + value.type().description());
    }
  }
}
