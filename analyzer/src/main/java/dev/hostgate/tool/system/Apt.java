package dev.hostgate.tool.system;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.Set;

/** apt, apt-get and aptitude. */
public final class Apt implements ToolModel {
  static final Set<String> ALL_TYPES = Set.of("deb", "deb-src");

  static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -h|--help -v|--version -c|--config-file= -o|--option= -t|--target-release|--default-release=
          -a|--host-architecture= -P|--build-profiles= -y|--yes|--assume-yes --assume-no
          -q|--quiet|--silent -d|--download-only -f|--fix-broken -m|--ignore-missing|--fix-missing
          -s|--simulate|--just-print|--dry-run|--recon|--no-act --download --print-uris
          -u|--show-upgraded -V|--verbose-versions -b|--compile|--build -U|--update -S|--snapshot=
          --install-recommends --install-suggests --ignore-hold --with-new-pkgs --upgrade
          --only-upgrade --allow-downgrades --allow-remove-essential --allow-change-held-packages
          --force-yes --purge --reinstall --list-cleanup --trivial-only --mark-auto --remove
          --auto-remove|--autoremove --only-source --diff-only --dsc-only --tar-only --arch-only
          --indep-only --allow-unauthenticated --allow-insecure-repositories --show-progress
          --allow-releaseinfo-change --allow-releaseinfo-change-suite --with-source= -e|--error-on=
          --solver= --comment= -r|--with-recommends -R|--without-recommends --strict-pinning
          """,
          Style.NEGATION,
          Style.SHORT_EQUALS);

  private static final Set<String> OFFLINE =
      SubcommandArguments.names(
          """
          auto-clean autoclean check clean depends dist-clean distclean help history-info
          history-list indextargets info list markauto modernize-sources moo policy rdepends search
          show showsrc unmarkauto why why-not hold unhold versions
          """);
  private static final Set<String> REMOVING =
      SubcommandArguments.names("auto-remove autopurge autoremove purge remove");
  private static final Set<String> INSTALLING =
      SubcommandArguments.names(
          """
          build-dep dist-upgrade dselect-upgrade full-upgrade install reinstall safe-upgrade satisfy
          upgrade
          """);

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString name = SubcommandArguments.first(options.operands());
    if (name.isEmpty() || OFFLINE.contains(name.chars()) || options.has("--help", "--version")) {
      return;
    }
    ParsedOptions.Item download = options.last("--download");
    boolean pretends = options.has("--simulate", "--print-uris");
    boolean removes = REMOVING.contains(name.chars());
    if ((removes || INSTALLING.contains(name.chars())) && !pretends && !options.has("-d")) {
      call.opaque(); // Maintainer scripts.
    }
    // A plus sign after a name installs it, whatever the subcommand.
    boolean adds =
        options.has("-f") || options.operands().stream().anyMatch(each -> each.endsWith("+"));
    boolean fetches = !pretends && (download == null || !download.negated()) && (!removes || adds);
    if (!fetches && !options.has("--update")) {
      return;
    }
    Set<String> types = typesFor(name.chars(), options);
    if (types.isEmpty()) {
      SubcommandArguments.reportUnknown(call, name);
      return;
    }
    options.reportDoubts(call);
    if (options.has("--snapshot")) {
      call.unresolved("--snapshot downloads from a server that the archive names");
    }
    AptConfig config = new AptConfig(call, options);
    if (config.hasHooks()) {
      call.opaque();
    }
    new AptSources(call, config, types).fetchAll();
  }

  private static Set<String> typesFor(String name, ParsedOptions options) {
    if (name.equals("update") || options.has("--update")) {
      return ALL_TYPES;
    }
    if (name.equals("source")) {
      return Set.of("deb-src");
    }
    boolean binary =
        INSTALLING.contains(name) || REMOVING.contains(name) || name.equals("download");
    return binary ? Set.of("deb") : Set.of();
  }
}
