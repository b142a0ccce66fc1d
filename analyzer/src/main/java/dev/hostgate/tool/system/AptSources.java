package dev.hostgate.tool.system;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** apt's sources lists, in the one-line and the deb822 format. */
final class AptSources {
  private static final Set<String> LOCAL = Set.of("cdrom", "copy", "file");

  private final ToolCall call;
  private final AptConfig config;
  private final Set<String> types;

  /** {@code types} are those of {@code deb} and {@code deb-src} that the command downloads from. */
  AptSources(ToolCall call, AptConfig config, Set<String> types) {
    this.call = call;
    this.config = config;
    this.types = types;
  }

  void fetchAll() {
    FileRef main = config.place("sourcelist", "sources.list");
    read(main);
    FileRef parts = config.place("sourceparts", "sources.list.d");
    if (!parts.path().isKnown()) {
      call.unresolved(parts.path().explain("the folder of apt's sources"));
    }
    if (!main.exists() && !parts.exists()) {
      call.unresolved(
          call.knowsMachine()
              ? "apt has no sources list at " + main
              : "each machine names its own mirrors, in " + main);
    }
    parts.glob("*.list").forEach(this::read);
    parts.glob("*.sources").forEach(this::read);
  }

  /** Reports {@code deb [options] uri suite component…}. */
  void fetchLine(PartialString line) {
    String code = StringUtils.substringBefore(line.chars(), '#');
    List<PartialString> words = ArgumentLists.words(line.derive(code));
    if (words.size() > 1 && words.get(1).startsWith("[")) {
      PartialString rest = line.derive(StringUtils.substringAfter(code, ']'));
      words = ArgumentLists.concat(words.subList(0, 1), ArgumentLists.words(rest));
    }
    if (words.size() > 1 && types.contains(words.get(0).chars())) {
      fetch(words.get(1));
    }
  }

  private void read(FileRef file) {
    if (file.path().is("/dev/null")) {
      return;
    }
    String source = file.readConfig();
    // A list that is partly unknown has been reported; the hosts that it does show still count.
    PartialString partial = source == null ? file.read() : null;
    if (partial != null && !partial.isKnown()) {
      source = partial.chars();
    }
    List<String> lines = SettingTexts.lines(source == null ? "" : source);
    if (file.name().endsWith(".sources")) {
      stanzas(lines, file);
      return;
    }
    for (int i = 0; i < lines.size(); i++) {
      fetchLine(PartialString.of(lines.get(i)).from(file.at(i + 1)));
    }
  }

  private void stanzas(List<String> lines, FileRef file) {
    Map<String, List<PartialString>> fields = new HashMap<>();
    String field = "";
    for (int i = 0; i <= lines.size(); i++) {
      String line = i < lines.size() ? lines.get(i) : "";
      if (line.isEmpty()) {
        stanza(fields);
        fields.clear();
      } else if (!line.startsWith("#")) {
        if (!Character.isWhitespace(line.charAt(0))) {
          field = Ascii.toLowerCase(StringUtils.substringBefore(line, ':').strip());
          line = StringUtils.substringAfter(line, ':');
        }
        fields
            .computeIfAbsent(field, name -> new ArrayList<>())
            .addAll(ArgumentLists.words(PartialString.of(line).from(file.at(i + 1))));
      }
    }
  }

  private void stanza(Map<String, List<PartialString>> fields) {
    PartialString enabled = ArgumentLists.first(fields.getOrDefault("enabled", List.of()));
    if (!RepositoryValues.isOff(enabled)
        && fields.getOrDefault("types", List.of()).stream()
            .anyMatch(t -> types.contains(t.chars()))) {
      fields.getOrDefault("uris", List.of()).forEach(this::fetch);
    }
  }

  private void fetch(PartialString quoted) {
    call.step();
    PartialString uri = quoted.derive(StringUtils.strip(quoted.chars(), "\""));
    String method = StringUtils.substringBefore(uri.chars(), ':');
    if (method.equals("mirror+file")) {
      FileRef list = call.file(uri.substring(method.length() + 1));
      for (String line : SettingTexts.lines(list)) {
        PartialString mirror =
            ArgumentLists.first(ArgumentLists.words(uri.derive(line).from(list.toString())));
        if (Url.isNetworkUrl(mirror)) {
          config.fetch(mirror);
        }
      }
    } else if (method.startsWith("mirror")) {
      String transport = method.equals("mirror") ? "http" : StringUtils.substringAfter(method, '+');
      config.fetch(uri.derive(transport + uri.chars().substring(method.length())));
      call.unresolved("a server chooses the mirrors of " + String.join(", ", uri.origins()));
    } else if (!LOCAL.contains(method)) {
      config.fetch(uri);
      if (uri.isKnown() && (!Url.isNetworkUrl(uri) || method.contains("+"))) {
        call.unresolved("apt has a helper fetch the source in " + String.join(", ", uri.origins()));
      }
    }
  }
}
