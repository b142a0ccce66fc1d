package dev.hostgate.tool.remote;

import com.google.common.collect.Iterables;
import dev.hostgate.document.IniReader;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** hg, with the paths of the repository's and the user's hgrc. */
public final class Mercurial implements ToolModel {
  private static final LenientOptions OPTIONS =
      new LenientOptions(ToolTables.options("remote/mercurial", "common"));
  private static final Set<String> PULLS = ToolTables.names("remote/mercurial", "pulls");
  private static final Set<String> PUSHES = ToolTables.names("remote/mercurial", "pushes");
  private static final Set<String> LOCAL = ToolTables.names("remote/mercurial", "local");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    if (operands.isEmpty() || options.has("--help", "--version")) {
      return;
    }
    String subcommand = operands.get(0).chars();
    boolean pushes = PUSHES.contains(subcommand);
    boolean identifies = subcommand.startsWith("id") && operands.size() > 1;
    if (pushes || identifies || PULLS.contains(subcommand) || options.has("--remote")) {
      options.reportDoubts(call);
      Map<String, PartialString> settings = settings(call, options);
      List<PartialString> names = operands.subList(1, operands.size());
      if (names.isEmpty()) {
        boolean own = pushes && settings.containsKey("paths.default-push");
        names = PartialString.listOf(own ? "default-push" : "default");
      }
      for (PartialString name : names) {
        PartialString path = settings.getOrDefault("paths." + name.chars(), name);
        contact(
            call,
            settings,
            pushes ? settings.getOrDefault("paths." + name.chars() + ":pushurl", path) : path);
      }
    } else if (!LOCAL.contains(subcommand)) {
      call.unresolved("the subcommand is not one that hostgate knows");
    }
  }

  private static Map<String, PartialString> settings(ToolCall call, ParsedOptions options) {
    FileRef start = call.cwd();
    for (PartialString folder : Iterables.concat(options.values("--cwd"), options.values("-R"))) {
      start = start.resolve(folder);
    }
    Map<String, PartialString> settings = new HashMap<>();
    read(call, call.home().resolve(".hgrc"), settings);
    read(call, call.configHome().resolve("hg/hgrc"), settings);
    FileRef repository = start.findUpward(".hg");
    if (repository != null) {
      read(call, repository.resolve("hgrc"), settings);
    }
    options.values("--config").forEach(line -> assign(call, "", line.from("--config"), settings));
    options.values("--ssh").forEach(command -> settings.put("ui.ssh", command));
    return settings;
  }

  private static void read(ToolCall call, FileRef file, Map<String, PartialString> settings) {
    for (IniReader.Line entry : InputFiles.ini(call, file, IniReader.PLAIN)) {
      PartialString line = InputFiles.located(file, entry);
      if (line.startsWith("%include")) {
        call.unresolved("the file that " + InputFiles.place(line) + " includes is not read");
      } else if (entry.kind() == IniReader.Kind.ENTRY) {
        assign(call, entry.section() == null ? "" : entry.section() + ".", line, settings);
      }
    }
  }

  private static void assign(
      ToolCall call, String section, PartialString line, Map<String, PartialString> settings) {
    int equals = line.knownPrefix().indexOf('=');
    if (equals > 0) {
      settings.put(
          section + line.chars().substring(0, equals).strip(), line.substring(equals + 1).strip());
    } else if (!line.isKnown()) {
      call.unresolved(line.explain("--config"));
    }
  }

  private static void contact(
      ToolCall call, Map<String, PartialString> settings, PartialString path) {
    Url url = Url.parse(path, "");
    if (url.scheme().equals("ssh")) {
      List<PartialString> argv =
          WordSplitter.SIMPLE.split(settings.getOrDefault("ui.ssh", PartialString.of("ssh")));
      argv.add(path.substring(0, path.length() - url.rest().length()));
      call.launch(argv).delegate();
    } else if (!url.scheme().isEmpty()) {
      PartialString proxy = settings.getOrDefault("http_proxy.host", call.firstEnv("http_proxy"));
      ProxySelection.PYTHON.fetchThrough(call, url, proxy);
    } else if (!url.host().isKnown()) {
      call.unresolved(path.explain("the repository"));
    }
  }
}
