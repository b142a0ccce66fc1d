package dev.hostgate.tool.python;

import com.google.common.collect.Iterables;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** pip. */
public final class Pip implements ToolModel {
  private static final OptionTable GENERAL =
      OptionTable.of(
          """
          -h|--help --debug --isolated --require-virtualenv|--require-venv --python= -v|--verbose
          -V|--version -q|--quiet --log|--log-file|--local-log= --no-input --keyring-provider=
          --proxy= --retries= --resume-retries= --timeout|--default-timeout= --exists-action=
          --trusted-host= --cert= --client-cert= --cache-dir= --no-cache-dir --no-color
          --disable-pip-version-check --no-python-version-warning --use-feature= --use-deprecated=
          """,
          Style.ABBREVIATIONS);
  private static final OptionTable LEADING = GENERAL.with("", Style.STOP_AT_OPERAND);
  private static final OptionTable INDEX =
      GENERAL.with(
          """
          -i|--index-url|--pypi-url= --extra-index-url= --no-index -f|--find-links= --pre --json
          --platform= --python-version= --implementation= --abi= --ignore-requires-python
          --no-binary= --only-binary= --prefer-binary --all-releases= --only-final=
          --uploaded-prior-to=
          """);
  private static final OptionTable INSTALL =
      INDEX.with(
          """
          -r|--requirement= -c|--constraint= --build-constraint= --requirements-from-script=
          --no-deps|--no-dependencies -e|--editable= --dry-run -t|--target= --user --no-user --root=
          --prefix= --src|--source|--source-dir|--source-directory= -U|--upgrade --group=
          --upgrade-strategy= --force-reinstall -I|--ignore-installed --no-build-isolation
          --use-pep517 --no-use-pep517 --check-build-dependencies --break-system-packages
          -C|--config-settings= --global-option= --install-option= --build-option= --compile
          --no-compile --no-warn-script-location --no-warn-conflicts --require-hashes
          --progress-bar= --root-user-action= --report= --no-clean -w|--wheel-dir= --no-verify
          -d|--dest|--destination-dir|--destination-directory= -o|--output= -b|--build=
          --only-deps --no-require-hashes --refresh-package= --no-proxy-env
          """);
  private static final OptionTable LIST =
      INDEX.with(
          """
          -o|--outdated -u|--uptodate -e|--editable -l|--local --user --path= --format=
          --not-required --exclude-editable --include-editable --exclude=
          """);
  private static final OptionTable SEARCH = GENERAL.with("-i|--index=");
  private static final OptionTable CONFIG = GENERAL.with("--editor= --global --user --site");
  private static final OptionTable UNINSTALL = GENERAL.with("-r|--requirement= -y|--yes");
  private static final Set<String> OFFLINE =
      Set.of(
          "", "cache", "check", "completion", "debug", "freeze", "hash", "help", "inspect", "show");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions leading = LEADING.parse(call.args());
    String command = PythonSettingValues.subcommand(call, leading.operands());
    if (OFFLINE.contains(command) || leading.has("--version", "--help")) {
      return;
    }
    List<PartialString> args = new ArrayList<>(call.args());
    args.remove(args.size() - leading.operands().size());
    switch (command) {
      case "install", "download", "wheel", "lock" -> {
        ParsedOptions options = INSTALL.parse(args);
        if (!options.has("--help")) {
          install(call, options, command);
        }
      }
      case "list", "index" -> lookUp(call, LIST.parse(args), command);
      case "search" -> search(call, SEARCH.parse(args));
      case "config" -> PipConfig.change(call, CONFIG.parse(args));
      case "uninstall" ->
          UNINSTALL.parse(args).values("-r").stream()
              .filter(Url::isNetworkUrl)
              .forEach(url -> ProxySelection.PYTHON.fetch(call, url, "-r"));
      default -> call.unresolved("the subcommand is not one that hostgate knows");
    }
  }

  private static void install(ToolCall call, ParsedOptions options, String command) {
    options.reportDoubts(call);
    PipConfig config = new PipConfig(call, options, command);
    RequirementResolver resolution = config.resolution();
    if (config.isOn("no-deps")) {
      resolution.skipDependencies();
    }
    // The variable sets the option's destination, so it is "false" that turns isolation off.
    if (options.has("--no-build-isolation")
        || PythonSettingValues.isFalse(config.configured("no-build-isolation"))) {
      resolution.skipBuildIsolation();
    }
    RequirementsFile files = new RequirementsFile(call, resolution);
    for (String key : List.of("constraint", "build-constraint")) {
      config.values(key).forEach(files::constrain);
    }
    for (PartialString requirement :
        Iterables.concat(options.operands(), config.values("editable"))) {
      resolution.require(requirement, call.cwd());
    }
    config.values("requirement").forEach(files::read);
    config.values("requirements-from-script").forEach(files::read);
    options.values("--group").forEach(group -> Pyproject.requireGroup(call, resolution, group));
    resolution.report();
    if (!options.values("--only-binary").contains(PartialString.of(":all:"))) {
      call.opaque(); // A source distribution is built by its own code.
    }
  }

  private static void lookUp(ToolCall call, ParsedOptions options, String command) {
    boolean asks =
        command.equals("index")
            || options.has("-o", "-u")
            || options.operands().stream().anyMatch(operand -> !operand.isKnown());
    if (asks && !options.has("--help")) {
      options.reportDoubts(call);
      RequirementResolver resolution = new PipConfig(call, options, command).resolution();
      resolution.indexes().searched().forEach(resolution::fetch);
    }
  }

  private static void search(ToolCall call, ParsedOptions options) {
    if (!options.has("--help")) {
      options.reportDoubts(call);
      PipConfig config = new PipConfig(call, options, "search");
      PartialString index =
          Objects.requireNonNullElse(config.value("index"), PackageIndexes.pypi());
      ProxySelection.PYTHON.fetchThrough(call, Url.parse(index, "https"), config.value("proxy"));
    }
  }
}
