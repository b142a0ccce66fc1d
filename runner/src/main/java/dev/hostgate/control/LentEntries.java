package dev.hostgate.control;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.JsonDraft;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.state.AtomicFile;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits {@code credentials} in the user's settings file, and keeps all else in it. */
public final class LentEntries {
  private static final List<String> HOSTS = pathOf(SettingKey.LENT_HOSTS);
  private static final List<String> VARIABLES = pathOf(SettingKey.LENT_VARIABLES);
  private static final List<String> SIGNING = pathOf(SettingKey.SIGNING);

  /** With a variable, the hosts are those of that variable. */
  public record Change(List<Endpoint> hosts, @Nullable String variable, boolean signing) {
    public String description() {
      List<String> parts = new ArrayList<>();
      String where = hosts.isEmpty() ? "" : " for " + Joiner.on(", ").join(hosts);
      if (variable != null || !hosts.isEmpty()) {
        parts.add((variable == null ? "your credentials" : "$" + variable) + where);
      }
      if (signing) {
        parts.add("your signing key");
      }
      return String.join(" and ", parts);
    }
  }

  private LentEntries() {}

  private static List<String> pathOf(SettingKey key) {
    return Splitter.on('.').splitToList(key.path());
  }

  /** Tells whether the file has changed. */
  public static boolean save(Path file, Change change, boolean allows)
      throws IOException, SettingsException {
    JsonDraft draft = new JsonDraft(file);
    if (allows) {
      add(draft, change);
    } else {
      remove(draft, change);
    }
    DocumentNode signing = draft.get(SIGNING, DocumentNode.Type.BOOLEAN);
    if (change.signing() && allows != (signing != null && signing.isTrue())) {
      if (signing != null) {
        draft.remove(SIGNING);
      }
      draft.put(SIGNING, String.valueOf(allows));
    }
    if (draft.isChanged()) {
      // An empty object would cause a warning that the file sets nothing.
      if (draft.get(HOSTS.subList(0, 1), DocumentNode.Type.MAP) == null) {
        draft.put(HOSTS.subList(0, 1), "{}");
      }
      StateFolders.create(requireNonNull(file.getParent()));
      AtomicFile.save(file, draft.bytes());
    }
    return draft.isChanged();
  }

  private static void add(JsonDraft draft, Change change) throws SettingsException {
    List<Endpoint> missing = new ArrayList<>(new LinkedHashSet<>(change.hosts()));
    if (change.variable() == null) {
      itemsOf(draft, HOSTS).forEach(item -> missing.remove(hostOf(item)));
      for (Endpoint host : missing) {
        draft.append(HOSTS, "\"" + host + "\"");
      }
      return;
    }
    for (DocumentNode item : itemsOf(draft, VARIABLES)) {
      if (item.textOf("name").strip().equals(change.variable())) {
        item.itemsOf("hosts").forEach(host -> missing.remove(hostOf(host)));
      }
    }
    if (!missing.isEmpty()) {
      draft.append(
          VARIABLES,
          "{\"name\": \"%s\", \"hosts\": [\"%s\"]}"
              .formatted(change.variable(), Joiner.on("\", \"").join(missing)));
    }
  }

  /** Revokes the hosts. If no variable is named, they are removed from every variable too. */
  private static void remove(JsonDraft draft, Change change) throws SettingsException {
    if (change.variable() == null) {
      removeHosts(draft, HOSTS, itemsOf(draft, HOSTS), change.hosts());
    }
    List<DocumentNode> variables = itemsOf(draft, VARIABLES);
    for (int at = variables.size() - 1; at >= 0; at--) {
      DocumentNode item = variables.get(at);
      List<Object> path = new ArrayList<>(VARIABLES);
      path.add(at);
      List<DocumentNode> own = item.itemsOf("hosts");
      boolean named = item.textOf("name").strip().equals(change.variable());
      if (!named && change.variable() != null) {
        continue;
      }
      if ((named && change.hosts().isEmpty())
          || (!own.isEmpty() && own.stream().allMatch(host -> isAmong(host, change.hosts())))) {
        draft.remove(path);
      } else {
        path.add("hosts");
        removeHosts(draft, path, own, change.hosts());
      }
    }
  }

  private static void removeHosts(
      JsonDraft draft, List<?> list, List<DocumentNode> items, List<Endpoint> hosts) {
    for (int at = items.size() - 1; at >= 0; at--) {
      if (isAmong(items.get(at), hosts)) {
        List<Object> path = new ArrayList<>(list);
        path.add(at);
        draft.remove(path);
      }
    }
  }

  private static boolean isAmong(DocumentNode item, List<Endpoint> hosts) {
    return hosts.stream()
        .anyMatch(host -> new LentHost(host, SettingOrigin.DEFAULT).covers(hostOf(item)));
  }

  private static List<DocumentNode> itemsOf(JsonDraft draft, List<String> list)
      throws SettingsException {
    DocumentNode value = draft.get(list, DocumentNode.Type.LIST);
    return value == null ? List.of() : value.items();
  }

  private static Endpoint hostOf(DocumentNode item) {
    return CredentialSettings.hostOf(item.textOr(""), SettingOrigin.DEFAULT).endpoint();
  }
}
