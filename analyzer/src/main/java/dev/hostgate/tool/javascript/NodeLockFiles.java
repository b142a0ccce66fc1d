package dev.hostgate.tool.javascript;

import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The addresses and scopes that lock files pin. */
final class NodeLockFiles {
  /** In pnpm's and Yarn's formats. They are scanned, as parsing megabytes of YAML is slow. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?:^|[ {,])[\"']?(tarball|repo|resolved|resolution)[\"']?:? +[\"']?([^\\s\"',{}]++)");

  private static final Pattern SCOPE = Pattern.compile("^ {0,2}[\"']?/?(@[\\w.-]++)/");

  private final ToolCall call;
  private final NodePackageClient client;
  private final NpmSettings settings;
  private final NpmDownloads downloads;

  NodeLockFiles(
      ToolCall call, NodePackageClient client, NpmSettings settings, NpmDownloads downloads) {
    this.call = call;
    this.client = client;
    this.settings = settings;
    this.downloads = downloads;
  }

  void read(FileRef root) {
    switch (client) {
      case NPM -> {
        if (!npm(root.resolve("npm-shrinkwrap.json")) && !npm(root.resolve("package-lock.json"))) {
          scan(root.resolve("yarn.lock"));
        }
      }
      case PNPM -> scan(root.resolve("pnpm-lock.yaml"));
      case YARN_CLASSIC, YARN_BERRY -> scan(root.resolve("yarn.lock"));
      case BUN -> {
        if (!bun(root.resolve("bun.lock"))) {
          npm(root.resolve("package-lock.json"));
        }
      }
    }
  }

  private boolean npm(FileRef file) {
    DocumentNode lock = file.readConfig(DocumentFormat.JSON);
    npmEntries(lock.get(lock.get("packages").isPresent() ? "packages" : "dependencies"), file);
    return lock.isPresent();
  }

  private void npmEntries(DocumentNode entries, FileRef file) {
    for (Map.Entry<String, DocumentNode> entry : entries.entries().entrySet()) {
      DocumentNode locked = entry.getValue();
      String key = entry.getKey();
      String name =
          key.contains("node_modules/")
              ? StringUtils.substringAfterLast(key, "node_modules/")
              : key;
      // The first format keeps a repository or a tarball in place of the version.
      DocumentNode address =
          locked.get(locked.get("resolved").isPresent() ? "resolved" : "version");
      if (address.text() != null && !locked.get("link").isTrue()) {
        pinned(locked.get("name").textOr(name), address.textOr(""), file, address.line());
      }
      npmEntries(locked.get("dependencies"), file);
    }
  }

  private boolean bun(FileRef file) {
    DocumentNode lock = file.readConfig(DocumentFormat.JSON);
    for (DocumentNode entry : lock.get("packages").entries().values()) {
      List<DocumentNode> fields = entry.items();
      if (!fields.isEmpty()) {
        PackageSpec spec = PackageSpec.parse(PartialString.of(fields.get(0).textOr("")));
        String tarball = fields.size() > 1 ? fields.get(1).textOr("") : "";
        pinned(
            spec.name().chars(),
            tarball.isEmpty() ? spec.source().chars() : tarball,
            file,
            entry.line());
      }
    }
    return lock.isPresent();
  }

  private void scan(FileRef file) {
    String text = file.readConfig();
    int number = 0;
    String name = "";
    for (String line : Splitter.on('\n').split(text == null ? "" : text)) {
      number++;
      Matcher scope = SCOPE.matcher(line);
      if (scope.lookingAt()) {
        name = scope.group(1) + "/";
        downloads.registry(scope.group(1));
      } else if (!line.startsWith(" ")) {
        name = "";
      }
      Matcher address = ADDRESS.matcher(line);
      boolean candidate =
          line.contains("resol") || line.contains("tarball") || line.contains("repo");
      while (candidate && address.find()) {
        scanned(address.group(1), address.group(2), name, file, number);
      }
    }
  }

  private void scanned(String key, String value, String name, FileRef file, int line) {
    if (value.contains("\\")) {
      call.unresolved("an address in " + file.at(line) + " is written with escapes");
    } else if (key.equals("repo")) {
      downloads.git().git(PartialString.of(value), "locked in " + file.at(line));
    } else if (key.equals("resolution")) {
      PackageSpec spec = PackageSpec.parse(PartialString.of(value));
      String archive = StringUtils.substringAfter(value, "__archiveUrl=");
      String decoded = archive.replace("%3A", ":").replace("%2F", "/").replace("%40", "@");
      pinned(spec.name().chars(), archive.isEmpty() ? spec.source().chars() : decoded, file, line);
    } else if (client != NodePackageClient.YARN_BERRY) {
      pinned(name, value, file, line);
    }
  }

  private void pinned(String name, String address, FileRef file, int line) {
    PackageSpec spec = new PackageSpec(PartialString.of(name), PartialString.of(address));
    if (!address.contains(":") || isRedirected(spec.source())) {
      downloads.registry(spec.scope());
    } else {
      downloads.fetch(spec, file.resolve(".."), "locked in " + file.at(line));
    }
  }

  /** npm takes the default registry in a lock file to mean whichever one is configured. */
  private boolean isRedirected(PartialString address) {
    PartialString replaced = settings.get("replace-registry-host");
    if (client != NodePackageClient.NPM || !address.startsWith("http")) {
      return false;
    }
    // The setting's default value is the middle label of the default registry's name.
    String usual = Registry.NPM.index();
    if (replaced == null || usual.contains("." + replaced.chars() + ".")) {
      return address.startsWith(usual + "/");
    }
    return replaced.is("always") || replaced.equals(Url.parse(address, "").host());
  }
}
