package dev.hostgate.tool.system;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** conda, mamba and micromamba. */
public final class Conda implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("system/conda", "common");
  private static final OptionTable LEADING = ToolTables.options("system/conda", "leading");
  private static final Set<String> OFFLINE = ToolTables.names("system/conda", "offline");
  private static final Set<String> REMOVING = ToolTables.names("system/conda", "removing");
  private static final Set<String> INSTALLING = ToolTables.names("system/conda", "installing");
  private static final Set<String> QUERIES = ToolTables.names("system/conda", "queries");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions leading = LEADING.parse(call.args());
    PartialString name = ArgumentLists.first(leading.operands());
    if (name.isEmpty() || OFFLINE.contains(name.chars()) || leading.has("--help", "--version")) {
      return;
    }
    if (name.is("run")) {
      run(call, LEADING.parse(call, ArgumentLists.rest(leading.operands())));
      return;
    }
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = ArgumentLists.rest(options.operands());
    boolean fromFile = name.is("env");
    if (fromFile) {
      name = ArgumentLists.first(operands);
      operands = ArgumentLists.rest(operands);
    }
    if (name.isEmpty() || OFFLINE.contains(name.chars()) || options.has("--help")) {
      return;
    }
    if (name.is("config")) {
      configure(call, options, operands);
    } else if (REMOVING.contains(name.chars())) {
      call.opaque();
      // conda solves the environment again, unless all of it goes.
      if (!fromFile && !options.has("--all", "--force") && !call.program().equals("micromamba")) {
        fetch(call, options, List.of(), false);
      }
    } else if (INSTALLING.contains(name.chars()) || QUERIES.contains(name.chars())) {
      if (INSTALLING.contains(name.chars())) {
        call.opaque(); // Packages may run link scripts.
      }
      fetch(call, options, operands, fromFile);
    } else {
      SubcommandArguments.reportUnknown(call, name);
    }
  }

  private static void run(ToolCall call, ParsedOptions options) {
    if (!options.operands().isEmpty()) {
      PartialString folder = options.value("--cwd");
      ChildLaunch child =
          call.launch(options.operands()).in(folder == null ? call.cwd() : call.file(folder));
      for (PartialString assignment : options.values("-e")) {
        int equals = assignment.indexOf('=');
        if (equals > 0) {
          child.env(assignment.chars().substring(0, equals), assignment.substring(equals + 1));
        }
      }
      child.exec();
    }
  }

  /** conda has {@code --add key value}, and micromamba {@code append key value}. */
  private static void configure(
      ToolCall call, ParsedOptions options, List<PartialString> operands) {
    PartialString named = options.value("--file");
    FileRef file = named == null ? call.home().resolve(".condarc") : call.file(named);
    for (String verb : List.of("add", "append", "prepend", "set")) {
      List<PartialString> words =
          ArgumentLists.first(operands).is(verb)
              ? ArgumentLists.rest(operands)
              : options.values("--" + verb);
      for (int i = 0; i + 1 < words.size(); i += 2) {
        PartialString key = words.get(i);
        PartialString value = words.get(i + 1);
        if (!key.isKnown() || key.contains(".")) {
          file.append(PartialString.unknown("what conda config sets"));
        } else if (key.endsWith("channels")) {
          file.edit(DocumentEdits.addToYamlList(key.chars(), List.of(), value));
        } else if (key.is("channel_alias") || key.is("offline")) {
          file.edit(DocumentEdits.appendYaml(key.chars(), value));
        }
      }
    }
  }

  private static void fetch(
      ToolCall call, ParsedOptions options, List<PartialString> operands, boolean fromFile) {
    if (options.has("--offline")) {
      return;
    }
    Condarc condarc = new Condarc(call, options);
    PartialString offline = condarc.value("offline");
    if (offline != null && Ascii.equalsIgnoreCase(offline.chars(), "true")) {
      return;
    }
    options.reportDoubts(call);
    List<PartialString> channels = new ArrayList<>();
    options.values("--channel").forEach(channel -> channels.add(channel.from("--channel")));
    List<PartialString> specs = new ArrayList<>(operands);
    List<PartialString> files = options.values("--file");
    for (PartialString path :
        files.isEmpty() && fromFile ? PartialString.listOf("environment.yml") : files) {
      if (Url.isNetworkUrl(path)) {
        specs.add(path);
        call.unresolved("the environment file is on a server");
      } else {
        readFile(call, call.file(path), channels, specs);
      }
    }
    if (!options.has("--override-channels", "-O")) {
      List<PartialString> configured = condarc.list("channels");
      // With no channels configured, conda adds its defaults, and micromamba does not.
      boolean defaults =
          configured.isEmpty()
              && call.program().equals("conda")
              && !channels.contains(PartialString.of("nodefaults"));
      channels.addAll(defaults ? PartialString.listOf("defaults") : configured);
    }
    CondaChannels servers =
        new CondaChannels(call, condarc, SettingTexts.option(options, "--channel-alias"));
    for (PartialString spec : specs) {
      if (spec.contains("::")) {
        channels.add(spec.substring(0, spec.chars().lastIndexOf("::")));
      } else if (Url.isNetworkUrl(spec)) {
        servers.download(spec);
      }
    }
    if (!specs.contains(PartialString.of("@EXPLICIT"))) {
      servers.fetch(channels);
    }
  }

  private static void readFile(
      ToolCall call, FileRef file, List<PartialString> channels, List<PartialString> specs) {
    if (!file.name().endsWith(".yml") && !file.name().endsWith(".yaml")) {
      for (String line : SettingTexts.lines(file)) {
        if (!line.startsWith("#")) {
          specs.add(PartialString.of(line.strip()).from(file.toString()));
        }
      }
      return;
    }
    DocumentNode environment = file.readConfig(DocumentFormat.YAML);
    channels.addAll(SettingTexts.values(environment.get("channels"), "channels"));
    specs.addAll(SettingTexts.values(environment.get("dependencies"), "dependencies"));
    for (DocumentNode locked : environment.get("package").items()) {
      specs.addAll(SettingTexts.values(locked.get("url"), "url"));
    }
    for (DocumentNode dependency : environment.get("dependencies").items()) {
      if (dependency.get("pip").isPresent()) {
        PartialString requirements =
            PartialString.of(String.join("\n", dependency.get("pip").texts()) + "\n");
        // conda writes the list to a file beside the environment file, and so does this.
        FileRef list = SettingTexts.folderOf(file).resolve("condaenv.requirements.txt");
        list.write(requirements);
        call.launch(
                ArgumentLists.concat(
                    PartialString.listOf("pip", "install", "-r"), List.of(list.path())))
            .in(SettingTexts.folderOf(file))
            .via("pip in " + dependency.get("pip").origin())
            .delegate();
      }
    }
  }
}
