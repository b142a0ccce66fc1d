package dev.hostgate.program.deno;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.program.packaging.Token;
import dev.hostgate.program.packaging.Tokens;
import dev.hostgate.text.Text;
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

  private final Call call;
  private final boolean offline;
  private final FileRef folder;
  private final Data config;
  private final Data manifest;
  private final Map<String, Text> imports = new LinkedHashMap<>();
  private final Set<Text> seen = new HashSet<>();

  DenoModules(Call call, Options options) {
    this.call = call;
    offline = options.has("--cached-only");
    FileRef file = configFile(call, options);
    FileRef packageFile = call.cwd().findUpward("package.json");
    folder =
        file != null
            ? Settings.folderOf(file)
            : packageFile == null ? call.cwd() : Settings.folderOf(packageFile);
    config = file == null ? Data.MISSING : file.readConfig(Format.JSON);
    manifest = packageFile == null ? Data.MISSING : packageFile.readConfig(Format.JSON);
    addImports(config);
    Text map =
        Settings.first(
            options.value("--import-map"), Settings.value(config.get("importMap"), "importMap"));
    if (map != null && Url.isNetworkUrl(map)) {
      fetch(map);
      call.unresolved("the import map of deno is on a server");
    } else if (map != null) {
      addImports(
          (options.has("--import-map") ? call.cwd() : folder).resolve(map).readConfig(Format.JSON));
    }
    for (String key : List.of("dependencies", "devDependencies")) {
      manifest
          .get(key)
          .entries()
          .forEach(
              (name, version) ->
                  imports.putIfAbsent(
                      name,
                      Text.of(version.textOr("").startsWith("jsr:") ? "jsr:" : "npm:" + name)
                          .from(version.origin())));
    }
  }

  private static @Nullable FileRef configFile(Call call, Options options) {
    Text named = options.value("--config");
    if (named != null || options.has("--no-config")) {
      return named == null ? null : call.file(named);
    }
    return call.cwd().upward().stream()
        .flatMap(above -> Stream.of(above.resolve("deno.json"), above.resolve("deno.jsonc")))
        .filter(FileRef::exists)
        .findFirst()
        .orElse(null);
  }

  private void addImports(Data map) {
    map.get("imports")
        .entries()
        .forEach(
            (name, target) -> imports.put(name, Text.of(target.textOr("")).from(target.origin())));
  }

  FileRef folder() {
    return folder;
  }

  Data task(Text name) {
    Data task = config.get("tasks", name.chars());
    return task.isPresent() ? task : manifest.get("scripts", name.chars());
  }

  /** Reports the import map and the lock file, for a command that takes the whole project. */
  void declared() {
    imports.values().stream().filter(target -> target.contains(":")).forEach(this::entry);
    Data lock = folder.resolve("deno.lock").readConfig(Format.JSON);
    lock.get("remote").entries().forEach((url, at) -> entry(Text.of(url).from(at.origin())));
    for (String registry : List.of("npm", "jsr")) {
      if (lock.get(registry).isPresent()) {
        entry(Text.of(registry + ":").from(lock.get(registry).origin()));
      }
    }
    if (config.get("workspace").isPresent()) {
      call.opaque();
    }
  }

  /** Reports a module that the command line names. */
  void entry(Text specifier) {
    if (specifier.is("-")) {
      code(
          Objects.requireNonNullElse(call.stdin().read(), Text.EMPTY),
          call.cwd(),
          "standard input");
    } else if (!specifier.isEmpty()) {
      load(specifier, call.cwd());
    }
  }

  private void load(Text specifier, FileRef base) {
    call.step();
    if (specifier.startsWith("npm:")) {
      if (!offline
          && seen.add(
              specifier.derive(
                  specifier.startsWith("npm:@") ? specifier.split('/').get(0).chars() : "npm:"))) {
        Text name = specifier.substring("npm:".length());
        call.launch(List.of(Text.of("npm"), Text.of("view"), name.isEmpty() ? Text.of("x") : name))
            .in(folder)
            .delegate();
      }
    } else if (specifier.startsWith("jsr:")) {
      // A package may depend on npm's registry.
      call.opaque();
      fetch(
          Objects.requireNonNullElse(
              Settings.variable(call, "JSR_URL"), specifier.derive("https://jsr.io")));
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
    Text text = seen.size() > MAX_FILES ? null : file.read();
    if (text == null) {
      call.opaque();
    } else {
      code(text, Settings.folderOf(file), file.toString());
    }
  }

  /** Follows the imports of a piece of code. */
  void code(Text code, FileRef base, String name) {
    if (!code.isKnown()) {
      call.opaque();
    }
    Tokens tokens = new Tokens(code.chars(), Tokens.Dialect.BRACES);
    for (Token token = tokens.next(); !token.isEnd(); token = tokens.next()) {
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

  private void resolve(Text specifier, FileRef base) {
    boolean mapped = false;
    for (Map.Entry<String, Text> entry : imports.entrySet()) {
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

  void fetch(Text url) {
    if (!offline) {
      Proxies.RUST.fetch(call, url);
    }
  }
}
