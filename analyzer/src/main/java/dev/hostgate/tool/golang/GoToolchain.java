package dev.hostgate.tool.golang;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides whether go will first download another version of itself, which comes as a module. */
final class GoToolchain {
  private static final String MODULE = "golang.org/toolchain";

  /** The version to assume where the installed one cannot be read. */
  private static final String ASSUMED = "1.26.99";

  /** Older versions try to build the module themselves. */
  private static final String FIRST_SWITCHING = "1.21";

  private static final Splitter NUMBERS = Splitter.on(CharMatcher.inRange('0', '9').negate());

  private GoToolchain() {}

  static void fetchIfNeeded(ToolCall call, GoEnv env, @Nullable GoFile root) {
    PartialString setting =
        Objects.requireNonNullElse(env.get("GOTOOLCHAIN"), PartialString.of("auto"));
    PartialString wanted = null;
    if (!setting.isKnown()) {
      wanted = setting;
    } else if (setting.startsWith("go") && !setting.endsWith("+path")) {
      PartialString named = setting.split('+').get(0).substring(2);
      wanted = compare(named.chars(), installed(call)) == 0 ? null : named;
    }
    if (wanted == null && setting.endsWith("auto") && root != null) {
      wanted = newerThan(installed(call), root);
    }
    if (wanted != null
        && compare(installed(call), FIRST_SWITCHING) >= 0
        && !isDownloaded(call, wanted)) {
      String origin = SettingTexts.originOf(wanted, "GOTOOLCHAIN");
      new GoDownloads(call, env, true)
          .module(PartialString.of(MODULE).from("the toolchain of " + origin));
    }
  }

  /** Compares versions such as 1.22, 1.22.3 and 1.23rc1 by their numbers. */
  static int compare(String first, String second) {
    return Arrays.compare(numbers(first), numbers(second));
  }

  private static int[] numbers(String version) {
    List<String> parts = NUMBERS.limit(4).splitToList(version);
    int[] numbers = new int[3];
    for (int i = 0; i < Math.min(3, parts.size()); i++) {
      numbers[i] = Objects.requireNonNullElse(Ints.tryParse(parts.get(i)), 0);
    }
    return numbers;
  }

  private static @Nullable PartialString newerThan(String installed, GoFile root) {
    for (GoFile.Directive line : Iterables.concat(root.all("toolchain"), root.all("go"))) {
      String version = StringUtils.stripStart(line.first(), "go");
      if (compare(version, installed) > 0) {
        return PartialString.of(version).from(line.origin());
      }
    }
    return null;
  }

  private static String installed(ToolCall call) {
    FileRef program = call.which("go");
    FileRef beside =
        program == null ? call.file("/") : SettingTexts.folderOf(SettingTexts.folderOf(program));
    FileRef root = call.fileFromEnv("GOROOT", beside);
    for (String path : List.of("VERSION", "go/VERSION", "lib/go/VERSION", "libexec/VERSION")) {
      PartialString version = root.resolve(path).read();
      if (version != null && version.startsWith("go")) {
        return version.lines().get(0).chars().substring(2);
      }
    }
    return ASSUMED;
  }

  private static boolean isDownloaded(ToolCall call, PartialString version) {
    FileRef path = call.fileFromEnv("GOPATH", call.home().resolve("go"));
    FileRef cache = call.fileFromEnv("GOMODCACHE", path.resolve("pkg/mod"));
    return version.isKnown()
        && !cache.glob(MODULE + "@v0.0.1-go" + version.chars() + ".*").isEmpty();
  }
}
