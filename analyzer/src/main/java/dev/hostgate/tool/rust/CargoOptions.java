package dev.hostgate.tool.rust;

import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;

/** The options of cargo's subcommands. */
final class CargoOptions {
  private static final String EVERYWHERE =
      """
      -v|--verbose -q|--quiet --color= --locked --offline --frozen --config= -Z= -h|--help
      """;

  static final OptionTable GLOBAL =
      OptionTable.of(
          EVERYWHERE + "-V|--version --list --explain= -C=",
          Style.STOP_AT_OPERAND,
          Style.SHORT_EQUALS);

  /** The union over the subcommands, as far as they agree on which options take a value. */
  private static final OptionTable COMMON =
      OptionTable.of(
          EVERYWHERE
              + """
              --all --all-features --all-targets --allow-dirty --allow-no-vcs --allow-staged
              --artifact-dir|--out-dir= --base= --bench=? --benches --bin=? --bins --branch=
              --broken-code --build --build-plan --charset= --crate-type= --debug --default-features
              --depth= --dev --doc --document-private-items --edition --edition-idioms --example=?
              --examples --exclude= --exclude-lockfile --explain=? --filter-platform= --fix
              --format-version= --future-incompat-report --git= --ignore-rust-version --index=
              --keep-going --lib --limit= -l|--list --lockfile-path= --manifest-path=
              --message-format= --no-dedupe --no-default-features --no-delete --no-deps
              --no-fail-fast --no-metadata --no-optional --no-public --no-run --no-track --no-verify
              --open --optional --output-format= --path= --precise= --prefix= --print= --profile=
              --prune= --public --publish-time= --recursive|--aggressive --registry= --rename=
              --respect-source-config --rev= --root= --tag= --target=? --target-dir= --test=? --tests
              --timings=? --token= --undo --unit-graph --version|--vers= --versioned-dirs
              -w|--workspace -F|--features= -a|--add= -b|--breaking -d|--duplicates -e|--edges=
              -f|--force -i|--invert=? -j|--jobs= -n|--dry-run -p|--package=? -r|--release -s|--sync=
              -V -A= -D= -W=
              """,
          Style.SHORT_EQUALS);

  static final OptionTable NEW = COMMON.with("--vcs= --edition= --name= --bin");

  private static final OptionTable WITH_NAMES =
      COMMON.with("--bin= --example= -p|--package= --target=");
  private static final OptionTable RUN = WITH_NAMES.with("", Style.STOP_AT_OPERAND);
  private static final OptionTable TREE = COMMON.with("-f|--format=");
  private static final OptionTable OWNER = COMMON.with("-r|--remove=");

  private CargoOptions() {}

  static OptionTable of(String subcommand) {
    return switch (subcommand) {
      case "run" -> RUN;
      case "add", "install", "publish" -> WITH_NAMES;
      case "tree" -> TREE;
      case "owner" -> OWNER;
      default -> COMMON;
    };
  }
}
