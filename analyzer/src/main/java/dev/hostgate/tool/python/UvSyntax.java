package dev.hostgate.tool.python;

import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import org.apache.commons.lang3.StringUtils;

/** uv's options. A few mean different things to different commands. */
final class UvSyntax {
  private static final OptionTable COMMON =
      OptionTable.of(
          """
          -n|--no-cache|--no-cache-dir --cache-dir= --managed-python --no-managed-python
          --no-python-downloads --allow-python-downloads --python-preference= -q|--quiet
          -v|--verbose --color= --system-certs|--native-tls --offline --progress --directory=
          --allow-insecure-host|--trusted-host= --project= --config-file= --no-config -h|--help
          -V|--version --preview --preview-features= --isolated --cert= --keyring-provider=

          --index= --default-index= -i|--index-url= --extra-index-url= -f|--find-links= --no-index
          --index-strategy= -U|--upgrade -P|--upgrade-package= --upgrade-group= --resolution=
          --prerelease= --pre --prerelease-package= --fork-strategy= --exclude-newer=
          --exclude-newer-package= --no-sources --no-sources-package= --reinstall|--force-reinstall
          --reinstall-package= --link-mode= --compile-bytecode|--compile --torch-backend=
          -C|--config-setting|--config-settings= --config-settings-package|--config-setting-package=
          --no-build-isolation --no-build-isolation-package= --no-build --no-build-package=
          --no-binary --no-binary-package= --refresh --refresh-package= -p|--python=

          --extra= --all-extras --no-extra= --dev --only-dev --group= --no-group= --only-group=
          --no-default-groups --all-groups --editable --no-editable-package= --exact --inexact
          --env-file= --no-env-file -w|--with= --with-editable= --with-requirements= --active
          --no-sync --locked --frozen --script= --all-packages --package= --no-project
          --python-platform= --python-version= -r|--requirements|--requirement=
          -c|--constraints|--constraint= -b|--build-constraints|--build-constraint=
          --overrides|--override= --excludes|--exclude= -m|--marker= --optional= --raw|--raw-sources
          --bounds= --rev= --tag= --branch= --lfs --workspace --no-install-project
          --no-install-workspace --no-install-local --no-install-package= --bump= --dry-run --short
          --output-format= --check --check-exists --format= --prune= --annotate --header
          --emit-index-url --emit-find-links --hashes -o|--output-file|--out-dir= --no-emit-project
          --no-emit-workspace --no-emit-local --no-emit-package|--unsafe-package= --universal
          -d|--depth= --no-dedupe --invert --outdated --show-sizes --diff --fix --ty-version=
          --ignore= --ignore-until-fixed= --service-format= --service-url= --from= --force --all
          --with-executables-from= --system --no-deps --strip-extras --strip-markers
          --annotation-style= --custom-compile-command= --generate-hashes --only-binary=
          --emit-build-options --emit-index-annotation --require-hashes --verify-hashes
          --break-system-packages -t|--target= --prefix= --allow-empty-requirements --strict --user
          --disable-pip-version-check --allow-unsafe --exclude-editable --show-version-specifiers
          --sdist --wheel --build-logs --force-pep517 --clear --create-gitignore --sync
          --python-downloads-json-url=
          """,
          Style.NEGATION,
          Style.SHORT_EQUALS);

  static final OptionTable LEADING = COMMON.with("", Style.STOP_AT_OPERAND);

  private static final OptionTable RUN = LEADING.with("-m|--module -s|--script --gui-script");
  private static final OptionTable PIP = COMMON.with("-e|--editable= --no-binary=");
  private static final OptionTable TOOL =
      COMMON.with("-e|--editable --show-paths --show-with --show-extras --show-python");
  private static final OptionTable VENV =
      COMMON.with(
          "--seed -c|--clear --allow-existing --prompt= --system-site-packages --relocatable");
  private static final OptionTable PYTHON =
      COMMON.with(
          "-i|--install-dir= --bin --registry --mirror= --pypy-mirror= -r|--reinstall -f|--force --default  --all-versions --all-platforms --all-arches --only-installed --only-downloads --show-urls --resolved --global --rm");
  private static final OptionTable PUBLISH =
      COMMON.with(
          "-u|--username= -p|--password= -t|--token= --trusted-publishing= --publish-url= --check-url= --no-attestations");
  private static final OptionTable FORMAT = COMMON.with("--version=");

  private UvSyntax() {}

  static OptionTable of(String command) {
    return switch (StringUtils.substringBefore(command, " ")) {
      case "run" -> RUN;
      case "pip" -> PIP;
      case "tool" -> command.equals("tool run") ? LEADING : TOOL;
      case "venv" -> VENV;
      case "python" -> PYTHON;
      case "publish", "self", "auth" -> PUBLISH;
      case "format" -> FORMAT;
      default -> COMMON;
    };
  }
}
