package dev.hostgate.tool.system;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;

/** add-apt-repository: writes a source, and then updates the lists. */
public final class AddAptRepository implements ToolModel {
  private static final OptionTable OPTIONS =
      ToolTables.options("system/add-apt-repository", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help", "--list")) {
      return;
    }
    options.reportDoubts(call);
    AptConfig config = new AptConfig(call, Apt.OPTIONS.parse(List.of()));
    PartialString source =
        Objects.requireNonNullElse(
            SettingTexts.first(options.value("--uri"), options.value("--sourceslist")),
            PartialString.join(" ", options.operands()));
    if (source.startsWith("ppa:") || options.has("--ppa")) {
      ProxySelection.PYTHON.fetch(call, PartialString.of("https://api.launchpad.net"), "the PPA");
      PartialString keys = SettingTexts.option(options, "--keyserver");
      ProxySelection.PYTHON.fetch(
          call,
          keys == null ? PartialString.of("https://keyserver.ubuntu.com") : keys,
          "the PPA's key");
      source = PartialString.of("https://ppa.launchpadcontent.net/");
    } else if (source.startsWith("cloud-archive:") || options.has("--cloud")) {
      source = PartialString.unknown("a cloud archive");
    }
    if (!options.has("--remove", "--dry-run") && (source.contains(":") || !source.isKnown())) {
      PartialString line =
          (source.startsWith("deb") ? source : PartialString.of("deb ").plus(source)).plus("\n");
      config
          .place("sourcelist", "sources.list")
          .edit(old -> old.contains(line.chars()) ? old : old.plus("\n").plus(line));
    }
    if (!options.has("--no-update", "--dry-run")) {
      new AptSources(call, config, Apt.ALL_TYPES).fetchAll();
    }
  }
}
