package dev.hostgate.tool.deno;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The modules that Deno downloads: those that a script imports, or that the project declares. */
final class DenoModules {
  private static final int MAX_FILES = 200;

  private final ToolCall call;
  private final boolean offline;
  private final FileRef folder;
  private final DocumentNode config;
  private final DocumentNode manifest;
  private final Map<String, PartialString> imports = new LinkedHashMap<>();
  private final Set<PartialString> seen = new HashSet<>();

  DenoModules(ToolCall call, ParsedOptions options) {
    this.call = call;
    offline = options.has("--cached-only");
    FileRef file = configFile(call, options);
    FileRef packageFile = call.cwd().findUpward("package.json");
    folder =
        file != null
            ? SettingTexts.folderOf(file)
            : packageFile == null ? call.cwd() : SettingTexts.folderOf(packageFile);
    config = file == null ? DocumentNode.MISSING : file.readConfig(DocumentFormat.JSON);
    manifest =
        packageFile == null ? DocumentNode.MISSING : packageFile.readConfig(DocumentFormat.JSON);
    addImports(config);
    PartialString map =
        SettingTexts.first(
            options.value("--import-map"),
            SettingTexts.value(config.get("importMap"), "importMap"));
    if (map != null && Url.isNetworkUrl(map)) {
      fetch(map);
      call.unresolved("the import map of deno is on a server");
    } else if (map != null) {
      addImports(
          (options.has("--import-map") ? call.cwd() : folder)
              .resolve(map)
              .readConfig(DocumentFormat.JSON));
    }
    for (String key : List.of("dependencies", "devDependencies")) {
      manifest
          .get(key)
          .entries()
          .forEach(
              (name, version) ->
                  imports.putIfAbsent(
                      name,
                      PartialString.of(
                              version.textOr("").startsWith("jsr:") ? "jsr:" : "npm:" + name)
                          .from(version.origin())));
    }
  }

  private static @Nullable FileRef configFile(ToolCall call, ParsedOptions options) {
    PartialString named = options.value("--config");
    if (named != null || options.has("--no-config")) {
      return named == null ? null : call.file(named);
    }
    return call.cwd().upward().stream()
        .flatMap(above -> Stream.of(above.resolve("deno.json"), above.resolve("deno.jsonc")))
        .filter(FileRef::exists)
        .findFirst()
        .orElse(null);
  }

  private void addImports(DocumentNode map) {
    map.get("imports")
        .entries()
        .forEach(
            (name, target) ->
                imports.put(name, PartialString.of(target.textOr("")).from(target.origin())));
  }

  FileRef folder() {
    return folder;
  }

  DocumentNode task(PartialString name) {
    DocumentNode task = config.get("tasks", name.chars());
    return task.isPresent() ? task : manifest.get("scripts", name.chars());
  }

  /** Reports the import map and the lock file, for a command that takes the whole project. */
  void declared() {
    imports.values().stream().filter(target -> target.contains(":")).forEach(this::entry);
    DocumentNode lock = folder.resolve("deno.lock").readConfig(DocumentFormat.JSON);
    lock.get("remote")
        .entries()
        .forEach((url, at) -> entry(PartialString.of(url).from(at.origin())));
    for (String registry : List.of("npm", "jsr")) {
      if (lock.get(registry).isPresent()) {
        entry(PartialString.of(registry + ":").from(lock.get(registry).origin()));
      }
    }
    if (config.get("workspace").isPresent()) {
      call.opaque();
    }
  }

  /** Reports a module that the command line names. */
  void entry(PartialString specifier) {
    if (specifier.is("-")) {
      code(
          Objects.requireNonNullElse(call.stdin().read(), PartialString.EMPTY),
          call.cwd(),
          "standard input");
    } else if (!specifier.isEmpty()) {
      load(specifier, call.cwd());
    }
  }

  private void load(PartialString specifier, FileRef base) {
    call.step();
    if (specifier.startsWith("npm:")) {
      if (!offline
          && seen.add(
              specifier.derive(
                  specifier.startsWith("npm:@") ? specifier.split('/').get(0).chars() : "npm:"))) {
        PartialString name = specifier.substring("npm:".length());
        call.launch(
                List.of(
                    PartialString.of("npm"),
                    PartialString.of("view"),
                    name.isEmpty() ? PartialString.of("x") : name))
            .in(folder)
            .delegate();
      }
    } else if (specifier.startsWith("jsr:")) {
      // A package may depend on npm's registry.
      call.opaque();
      fetch(
          Objects.requireNonNullElse(
              SettingTexts.variable(call, "JSR_URL"), specifier.derive("https://jsr.io")));
    } else if (Url.isNetworkUrl(specifier)
        || (!specifier.isKnown() && !specifier.knownPrefix().contains("/"))) {
      fetch(specifier);
      call.opaque();
    } else if (!specifier.contains(":")) {
      read(base.resolve(specifier));
    }
  }

  private void read(FileRef file) {
    if (file.isDirectory() || file.name().endsWith(".json") || !seen.add(file.path())) {
      return;
    }
    PartialString text = seen.size() > MAX_FILES ? null : file.read();
    if (text == null) {
      call.opaque();
    } else {
      code(text, SettingTexts.folderOf(file), file.toString());
    }
  }

  /** Follows the imports of a piece of code. */
  void code(PartialString code, FileRef base, String name) {
    if (!code.isKnown()) {
      call.opaque();
    }
    ScriptTokens tokens = new ScriptTokens(code.chars(), ScriptTokens.ScriptDialect.BRACES);
    for (ScriptToken token = tokens.next(); !token.isEnd(); token = tokens.next()) {
      if (token.is("import")) {
        tokens.skip("(");
      }
      if ((token.is("import") || token.is("from"))
          && tokens.peek().isString()
          && !tokens.peek().text().contains("${")) {
        resolve(
            code.derive(tokens.next().text()).from("an import in " + name + ":" + token.line()),
            base);
      }
    }
  }

  private void resolve(PartialString specifier, FileRef base) {
    boolean mapped = false;
    for (Map.Entry<String, PartialString> entry : imports.entrySet()) {
      String key = entry.getKey();
      if (specifier.is(key) || specifier.startsWith(key.endsWith("/") ? key : key + "/")) {
        load(entry.getValue().plus(specifier.substring(key.length())), folder);
        mapped = true;
      }
    }
    if (!mapped) {
      load(specifier, base);
    }
  }

  void fetch(PartialString url) {
    if (!offline) {
      ProxySelection.RUST.fetch(call, url);
    }
  }
}
