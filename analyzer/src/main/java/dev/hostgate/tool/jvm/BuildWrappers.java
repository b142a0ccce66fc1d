package dev.hostgate.tool.jvm;

import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The downloads of mvnw and gradlew, which happen even in offline mode. */
final class BuildWrappers {
  private BuildWrappers() {}

  static void maven(ToolCall call) {
    FileRef folder = scriptFolder(call).findUpward(".mvn/wrapper");
    if (folder == null) {
      // The project is not there yet. The usual distribution comes from the default repository.
      ProxySelection.CURL.fetch(call, PartialString.of(Registry.MAVEN.index()), "the wrapper");
      return;
    }
    Map<String, PartialString> wrapper =
        JavaProperties.read(call, folder.resolve("maven-wrapper.properties"));
    PartialString mirror = SettingTexts.variable(call, "MVNW_REPOURL");
    PartialString distribution = wrapper.get("distributionUrl");
    FileRef home = call.fileFromEnv("MAVEN_USER_HOME", call.home().resolve(".m2"));
    if (distribution != null && !isUnpacked(home, distribution)) {
      ProxySelection.CURL.fetch(call, mirror == null ? distribution : mirror, "the wrapper");
    }
    PartialString jar = wrapper.get("wrapperUrl");
    if (jar != null && !folder.resolve("maven-wrapper.jar").exists()) {
      ProxySelection.CURL.fetch(call, mirror == null ? jar : mirror, "the wrapper");
    }
  }

  static void gradle(ToolCall call, FileRef userHome, Map<String, PartialString> systemProperties) {
    FileRef file = scriptFolder(call).findUpward("gradle/wrapper/gradle-wrapper.properties");
    PartialString standard = PartialString.of(Registry.GRADLE_DISTRIBUTIONS.index() + "/");
    PartialString url =
        file == null ? standard : JavaProperties.read(call, file).get("distributionUrl");
    if (url == null || Url.schemeOf(url) == null || isUnpacked(userHome, url)) {
      return;
    }
    JavaProperties.fetch(call, systemProperties, url, "the wrapper");
    if (url.startsWith(standard.chars())) {
      for (String companion : Registry.GRADLE_DISTRIBUTIONS.companions()) {
        JavaProperties.fetch(call, systemProperties, url.derive(companion), "the wrapper");
      }
    }
  }

  /** A wrapper looks for its settings beside itself, wherever it is run from. */
  private static FileRef scriptFolder(ToolCall call) {
    FileRef script = call.executable();
    return script == null ? call.cwd() : SettingTexts.folderOf(script);
  }

  /** The folder in between is a hash of the URL; the same version from elsewhere passes for it. */
  private static boolean isUnpacked(FileRef home, PartialString url) {
    String name = StringUtils.substringBeforeLast(ArgumentLists.last(url.split('/')).chars(), ".");
    FileRef dists = home.resolve("wrapper/dists");
    return !name.isEmpty()
        && dists.path().isKnown()
        && (!dists.resolve(name).glob("*/*.ok").isEmpty()
            || !dists.resolve(name).glob("*/*/bin").isEmpty()
            || !dists.resolve(StringUtils.substringBeforeLast(name, "-")).glob("*/bin").isEmpty());
  }
}
