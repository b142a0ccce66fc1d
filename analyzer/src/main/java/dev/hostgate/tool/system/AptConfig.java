package dev.hostgate.tool.system;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** apt's configuration tree. Names are kept in lower case, as apt ignores their case. */
final class AptConfig {
  private static final int MAX_FILES = 500;
  private static final int MAX_NAME = 1000;
  private static final CharMatcher ENDS_WORD = CharMatcher.anyOf(" \t\r\n;{}\"");

  private final ToolCall call;
  private final Map<String, PartialString> values = new HashMap<>();
  private final Set<PartialString> seen = new HashSet<>();
  private boolean hasHooks;

  AptConfig(ToolCall call, ParsedOptions options) {
    this.call = call;
    PartialString first = call.firstEnv("APT_CONFIG");
    if (first != null) {
      read(call.file(first));
    }
    for (FileRef part : place("parts", "apt.conf.d").glob("*")) {
      if (!part.name().contains(".") || part.name().endsWith(".conf")) {
        read(part);
      }
    }
    read(place("main", "apt.conf"));
    options.values("--config-file").forEach(path -> read(call.file(path)));
    for (PartialString option : options.values("--option")) {
      int equals = option.indexOf('=');
      PartialString name = option.substring(0, equals < 0 ? option.length() : equals);
      if (!name.isKnown()) {
        call.unresolved(name.explain("the setting of -o"));
      }
      set(name.chars(), option.substring(equals + 1).from("-o"));
    }
  }

  /** Returns a file or folder below {@code Dir::Etc}. */
  FileRef place(String key, String standard) {
    return call.file(values.getOrDefault("dir", PartialString.of("/")))
        .resolve(values.getOrDefault("dir::etc", PartialString.of("etc/apt")))
        .resolve(values.getOrDefault("dir::etc::" + key, PartialString.of(standard)));
  }

  boolean hasHooks() {
    return hasHooks;
  }

  /** Reports a request. The settings for HTTP serve HTTPS too, unless it has its own. */
  void fetch(PartialString address) {
    Url url = Url.parse(address, "http");
    PartialString proxy = null;
    for (String scheme : List.of(url.scheme(), url.scheme().replace("https", "http"))) {
      String key = "acquire::" + scheme + "::proxy";
      PartialString detector =
          SettingTexts.first(values.get(key + "-auto-detect"), values.get(key + "autodetect"));
      if (detector != null && !detector.isEmpty()) {
        call.unresolved(
            "a program chooses apt's proxy, by " + String.join(", ", detector.origins()));
      }
      PartialString forHost = values.get(key + "::" + Ascii.toLowerCase(url.host().chars()));
      proxy = SettingTexts.first(proxy, forHost, values.get(key));
    }
    proxy =
        SettingTexts.first(
            proxy, SettingTexts.variable(call, url.scheme() + "_proxy", "http_proxy"));
    boolean direct = proxy == null || proxy.is("DIRECT") || proxy.is("false");
    ProxySelection.WGET.fetchThrough(call, url, direct ? PartialString.EMPTY : proxy);
  }

  private void set(String name, PartialString value) {
    String key = Ascii.toLowerCase(name);
    key = key.startsWith("binary::") ? StringUtils.substringAfter(key.substring(8), "::") : key;
    hasHooks |= key.startsWith("apt::update::") && key.contains("-invoke");
    values.put(key, value);
  }

  private void read(FileRef file) {
    if (!seen.add(file.path())) {
      return;
    }
    String source = file.readConfig();
    if (seen.size() > MAX_FILES) {
      call.unresolved(file + " is one of too many configuration files");
    } else if (source != null) {
      parse(source, file);
    }
  }

  /** The syntax is {@code A::B "value";} or {@code A { B "value"; };}. */
  private void parse(String source, FileRef file) {
    Deque<String> scopes = new ArrayDeque<>(List.of(""));
    String name = "";
    int line = 1;
    for (int at = 0, end; at < source.length(); at = end) {
      char c = source.charAt(at);
      end = endOfToken(source, at);
      String token = source.substring(at, end);
      if (c == '"') {
        PartialString value = PartialString.of(StringUtils.strip(token, "\"")).from(file.at(line));
        if (name.equals("#include")) {
          include(SettingTexts.folderOf(file).resolve(value));
        } else {
          set(scopes.getFirst() + name, value);
        }
      } else if (c == '{' && scopes.getFirst().length() > MAX_NAME) {
        call.unresolved(file + " is nested too deeply");
        return;
      } else if (c == '{') {
        scopes.push(scopes.getFirst() + name + "::");
        name = "";
      } else if (c == '}' && scopes.size() > 1) {
        scopes.pop();
      } else if (c == ';') {
        name = "";
      } else if (!ENDS_WORD.matches(c) && !isComment(source, at)) {
        if (name.isEmpty()) {
          name = StringUtils.left(token, MAX_NAME);
        } else if (!name.startsWith("#")) {
          set(scopes.getFirst() + name, PartialString.of(token).from(file.at(line)));
        }
      }
      line += StringUtils.countMatches(token, '\n');
    }
  }

  private void include(FileRef path) {
    (path.isDirectory() ? path.glob("*") : List.of(path)).forEach(this::read);
  }

  private static boolean isComment(String source, int at) {
    return source.startsWith("//", at)
        || source.startsWith("/*", at)
        || (source.startsWith("#", at) && !source.startsWith("#include", at));
  }

  private static int endOfToken(String source, int at) {
    int end;
    if (source.startsWith("/*", at)) {
      end = source.indexOf("*/", at + 2);
      end = end < 0 ? end : end + 2;
    } else if (isComment(source, at)) {
      end = source.indexOf('\n', at);
    } else if (source.charAt(at) == '"') {
      end = source.indexOf('"', at + 1);
      end = end < 0 ? end : end + 1;
    } else {
      end = ENDS_WORD.matches(source.charAt(at)) ? at + 1 : ENDS_WORD.indexIn(source, at);
    }
    return end < 0 ? source.length() : end;
  }
}
