package dev.hostgate.tool.system;

import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Alpine's apk. */
public final class Apk implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("system/apk", "common");
  private static final Set<String> INSTALLING = ToolTables.names("system/apk", "installing");
  private static final Set<String> FETCHING = ToolTables.names("system/apk", "fetching");
  private static final Set<String> QUERIES = ToolTables.names("system/apk", "queries");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString name = ArgumentLists.first(options.operands());
    if (name.isEmpty() || options.has("--help", "--version")) {
      return;
    }
    if (INSTALLING.contains(name.chars()) || name.is("del")) {
      call.opaque();
    }
    boolean refreshes = options.has("--update-cache") || isOff(options, "--cache");
    if (isOff(options, "--network")
        || (QUERIES.contains(name.chars()) && !refreshes)
        || (name.is("cache") && options.operands().contains(PartialString.of("clean")))) {
      return;
    }
    if (INSTALLING.contains(name.chars()) || FETCHING.contains(name.chars())) {
      options.reportDoubts(call);
    } else if (!QUERIES.contains(name.chars())) {
      SubcommandArguments.reportUnknown(call, name);
    }
    PackageDownloads downloads = new PackageDownloads(call, ProxySelection.PYTHON, null);
    for (PartialString repository : repositories(call, options)) {
      if (!repository.isKnown() || Url.isNetworkUrl(repository)) {
        downloads.fetch(repository);
      }
    }
  }

  private static List<PartialString> repositories(ToolCall call, ParsedOptions options) {
    List<PartialString> repositories = new ArrayList<>();
    options.values("--repository").forEach(url -> repositories.add(url.from("--repository")));
    PartialString named = options.value("--repositories-file");
    FileRef root =
        call.file(Objects.requireNonNullElse(options.value("--root"), PartialString.of("/")));
    List<FileRef> files = new ArrayList<>();
    files.add(named == null ? root.resolve("etc/apk/repositories") : call.file(named));
    if (named == null) {
      files.addAll(root.glob("etc/apk/repositories.d/*.list"));
    }
    if (repositories.isEmpty() && files.stream().noneMatch(FileRef::exists)) {
      call.unresolved(
          (call.knowsMachine()
                  ? "apk has no list of repositories at "
                  : "each machine names its own mirrors, in ")
              + files.get(0));
    }
    for (FileRef file : files) {
      int number = 0;
      for (String line : SettingTexts.lines(file)) {
        String origin = file.at(++number);
        // A tag or a type may stand before the URL.
        String code = StringUtils.substringBefore(line, '#');
        repositories.addAll(
            ArgumentLists.words(RepositoryValues.withHoles(PartialString.of(code).from(origin))));
      }
    }
    return repositories;
  }

  private static boolean isOff(ParsedOptions options, String name) {
    ParsedOptions.Item item = options.last(name);
    return item != null && item.negated();
  }
}
