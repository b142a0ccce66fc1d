package dev.hostgate.tool.rust;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** cargo's configuration: {@code --config}, then variables, then files from the nearest outward. */
final class CargoConfig {
  private final ToolCall call;
  private final List<DocumentNode> fromOptions = new ArrayList<>();
  private final List<DocumentNode> fromFiles = new ArrayList<>();
  private final Set<PartialString> included = new HashSet<>();

  /** Loads the configuration that cargo finds when it starts to look in {@code folder}. */
  CargoConfig(ToolCall call, FileRef folder, List<PartialString> configOptions) {
    this.call = call;
    for (PartialString option : Lists.reverse(configOptions)) {
      loadOption(option);
    }
    for (FileRef each : folder.upward()) {
      loadFolder(each.resolve(".cargo"));
    }
    loadFolder(home(call));
  }

  static FileRef home(ToolCall call) {
    return call.fileFromEnv("CARGO_HOME", call.home().resolve(".cargo"));
  }

  /** Returns a setting that a variable may give, too. */
  @Nullable PartialString get(String... path) {
    String key = String.join(".", path);
    PartialString option = SettingTexts.value(find(fromOptions, path), key);
    if (option != null) {
      return option;
    }
    String variable = "CARGO_" + Ascii.toUpperCase(key).replace('.', '_').replace('-', '_');
    return SettingTexts.first(
        SettingTexts.variable(call, variable), SettingTexts.value(find(fromFiles, path), key));
  }

  /** Returns the strongest value in an option or a file. */
  DocumentNode data(String... path) {
    DocumentNode option = find(fromOptions, path);
    return option.isPresent() ? option : find(fromFiles, path);
  }

  /** Returns each layer's table of that name, strongest first. */
  List<DocumentNode> tables(String name) {
    List<DocumentNode> tables = new ArrayList<>();
    Iterables.concat(fromOptions, fromFiles).forEach(layer -> tables.add(layer.get(name)));
    return tables;
  }

  private static DocumentNode find(List<DocumentNode> layers, String... path) {
    for (DocumentNode layer : layers) {
      if (layer.get(path).isPresent()) {
        return layer.get(path);
      }
    }
    return DocumentNode.MISSING;
  }

  private void loadOption(PartialString option) {
    if (!option.isKnown()) {
      call.unresolved(option.explain("--config"));
    } else if (!option.contains("=") || call.file(option).isFile()) {
      load(call.file(option), fromOptions);
    } else {
      try {
        fromOptions.add(DocumentFormat.TOML.parse(option.chars(), "--config"));
      } catch (MalformedDocumentException malformed) {
        call.unresolved("the value of --config is neither a file nor TOML");
      }
    }
  }

  private void loadFolder(FileRef folder) {
    if (folder.exists()) {
      // Where both are there, cargo takes the one without an ending.
      FileRef plain = folder.resolve("config");
      load(plain.isFile() ? plain : folder.resolve("config.toml"), fromFiles);
    }
  }

  private void load(FileRef first, List<DocumentNode> layers) {
    Deque<FileRef> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      call.step();
      FileRef file = pending.pop();
      if (included.add(file.path())) {
        DocumentNode data = file.readConfig(DocumentFormat.TOML);
        layers.add(data);
        for (DocumentNode include : data.get("include").items()) {
          String path = include.textOr(include.get("path").textOr(""));
          pending.push(SettingTexts.folderOf(file).resolve(path));
        }
      }
    }
  }
}
