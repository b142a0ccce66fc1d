package dev.hostgate.tool.jvm;

import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The repositories that Gradle scripts declare, in Groovy or Kotlin. They are never run. */
final class GradleScripts {
  static final Set<String> ENDINGS = Set.of(".gradle", ".gradle.kts");

  private static final int MAX_DEPTH = 200;
  private static final Set<String> CUSTOM = Set.of("maven", "ivy");
  private static final Set<String> URL_SETTERS = Set.of("url", "setUrl", "artifactUrls");

  private static final Set<String> HARMLESS =
      ToolTables.names("jvm/gradle", "harmlessRepositoryCalls");

  private final ToolCall call;
  private final Map<String, PartialString> properties;
  private final boolean publishes;
  private final Set<PartialString> seen = new HashSet<>();
  private final Deque<FileRef> pending = new ArrayDeque<>();
  private @Nullable String pluginRequest;
  private boolean managesPlugins;
  private boolean found;

  GradleScripts(ToolCall call, Map<String, PartialString> properties, boolean publishes) {
    this.call = call;
    this.properties = properties;
    this.publishes = publishes;
  }

  void read(FileRef script) {
    call.step();
    if (seen.add(script.path())) {
      pending.add(script);
    }
  }

  void readBuild(FileRef root) {
    for (FileRef folder : List.of(root, root.resolve("buildSrc"))) {
      for (String ending : ENDINGS) {
        read(folder.resolve("settings" + ending));
        folder.glob("src/main/*/*" + ending).forEach(this::read);
      }
      readProject(folder);
    }
  }

  void readProject(FileRef folder) {
    ENDINGS.forEach(ending -> read(folder.resolve("build" + ending)));
  }

  /** Reads what has been named so far, and whatever that names. */
  void finish(boolean createsBuild) {
    while (!pending.isEmpty()) {
      FileRef script = pending.remove();
      String source = script.readConfig();
      if (source != null) {
        found = true;
        scan(new ScriptTokens(source, ScriptTokens.ScriptDialect.BRACES), script);
      }
    }
    if (!found && !createsBuild) {
      fetch(Registry.MAVEN, "a build that is not there yet");
      fetch(Registry.GRADLE_PLUGINS, "a build that is not there yet");
    } else if (pluginRequest != null && !managesPlugins) {
      fetch(Registry.GRADLE_PLUGINS, "the plugin in " + pluginRequest);
    }
  }

  private void scan(ScriptTokens tokens, FileRef script) {
    // The names of the blocks that are open, innermost first.
    Deque<String> blocks = new ArrayDeque<>();
    String head = "";
    for (ScriptToken token = tokens.next(); !token.isEnd(); token = tokens.next()) {
      if (token.is("{")) {
        if (blocks.size() > MAX_DEPTH) {
          call.unresolved(script + " is nested too deeply");
          return;
        }
        blocks.push(head);
        head = "";
      } else if (token.endsStatement()) {
        if (token.is("}")) {
          blocks.poll();
        }
        head = "";
      } else if (token.isWord()) {
        boolean qualified = head.equals("repositories") || head.equals("publishing.repositories");
        if (qualified) {
          blocks.push(head);
        }
        word(token, head.isEmpty() || qualified, blocks, tokens, script);
        if (qualified) {
          blocks.pop();
        }
        head = nextHead(head, token.text(), qualified);
      }
    }
  }

  /** A block is named after the word that starts its statement, or a repository in it. */
  private static String nextHead(String head, String word, boolean qualified) {
    if (word.equals("repositories")) {
      return head.equals("publishing") ? "publishing.repositories" : word;
    }
    if (qualified) {
      return head + "." + word;
    }
    return head.isEmpty() ? word : head;
  }

  private void word(
      ScriptToken word, boolean first, Deque<String> blocks, ScriptTokens tokens, FileRef script) {
    String origin = script.at(word.line());
    if (blocks.stream().anyMatch(block -> block.contains("repositories"))) {
      if (publishes || blocks.stream().noneMatch(GradleScripts::isForUploads)) {
        managesPlugins |= blocks.contains("pluginManagement");
        repository(word.text(), first, blocks.getFirst(), tokens, origin);
      }
    } else if (blocks.contains("plugins")) {
      if (word.is("version") || word.is("alias") || tokens.peek().text().equals("kotlin-dsl")) {
        pluginRequest = origin;
      }
    } else if (word.is("apply") && (tokens.skip("from", ":") || tokens.skip("(", "from", "="))) {
      PartialString location = GradleValues.read(call, properties, tokens, origin);
      if (Url.schemeOf(location) != null) {
        JavaProperties.fetch(call, properties, location, "the script applied in " + origin);
      } else {
        read(SettingTexts.folderOf(script).resolve(location));
      }
    } else if (script.name().startsWith("settings.") && word.text().startsWith("include")) {
      include(word, tokens, SettingTexts.folderOf(script));
    }
  }

  private static boolean isForUploads(String block) {
    return block.startsWith("publishing") || block.equals("uploadArchives");
  }

  private void include(ScriptToken word, ScriptTokens tokens, FileRef root) {
    if (!tokens.skip("(") && !tokens.peek().isString()) {
      return;
    }
    do {
      tokens.skipLineFeeds();
      if (tokens.peek().isString()) {
        String name = tokens.next().text();
        if (word.is("includeBuild")) {
          readBuild(root.resolve(name));
        } else {
          readProject(root.resolve(StringUtils.stripStart(name, ":").replace(':', '/')));
        }
      }
    } while (tokens.skip(","));
  }

  private void repository(
      String name, boolean first, String block, ScriptTokens tokens, String origin) {
    String via = "the repository in " + origin;
    switch (name) {
      case "mavenCentral" -> fetch(Registry.MAVEN, via);
      case "google" -> fetch(Registry.GOOGLE_MAVEN, via);
      case "gradlePluginPortal" -> fetch(Registry.GRADLE_PLUGINS, via);
      case "jcenter" -> {
        JavaProperties.fetch(
            call, properties, PartialString.of("https://jcenter.bintray.com"), via);
        fetch(Registry.MAVEN, via); // It redirects there.
      }
      default -> {
        boolean argument = CUSTOM.contains(name) && tokens.skip("(");
        if (argument || (URL_SETTERS.contains(name) && !tokens.peek().is("."))) {
          PartialString url = GradleValues.read(call, properties, tokens, origin);
          if (!url.isKnown() || Url.schemeOf(url) != null) {
            JavaProperties.fetch(call, properties, url, via);
          }
        } else if (first
            && block.endsWith("repositories")
            && tokens.peek().is("(")
            && !HARMLESS.contains(name)) {
          call.unresolved(via + " is added by code that cannot be read");
        }
      }
    }
  }

  private void fetch(Registry registry, String via) {
    JavaProperties.fetch(call, properties, PartialString.of(registry.index()), via);
    registry
        .companions()
        .forEach(url -> JavaProperties.fetch(call, properties, PartialString.of(url), via));
  }
}
