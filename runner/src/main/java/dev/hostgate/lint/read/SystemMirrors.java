package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.value.ShellQuoting;
import dev.hostgate.value.Snippet;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives a job the package sources that its well-known image or runner comes with. */
public final class SystemMirrors {
  /** Ends the made-up host of a system whose mirrors have no fixed name here. */
  private static final String UNNAMED = ".mirrors.invalid";

  private static final Pattern UBUNTU =
      Pattern.compile(
          "\\b(?:ubuntu|bionic|focal|jammy|noble|cimg|eclipse-temurin|gradle|maven)\\b");
  private static final Pattern DEBIAN =
      Pattern.compile(
          "\\b(?:debian|buster|bullseye|bookworm|trixie|buildpack-deps|devcontainers)\\b"
              + "|(?:^|/)(?:node|python|golang|rust|ruby|php|perl|gcc|elixir|erlang|haskell|nginx"
              + "|httpd|postgres|redis|openjdk)(?:[:@]|$)");
  private static final Pattern RPM =
      Pattern.compile("\\b(fedora|centos|rockylinux|almalinux|amazonlinux|oraclelinux)\\b");

  private SystemMirrors() {}

  /** Returns the system that a made-up host stands for, or null for a real host. */
  public static @Nullable String systemOf(String host) {
    return host.endsWith(UNNAMED) ? StringUtils.substringBefore(host, '.') : null;
  }

  /** Returns what to start a job with; nothing for an image or a runner that is not known. */
  static List<EmbeddedScript> of(String image, int offset) {
    String setup = setup(Ascii.toLowerCase(image));
    return setup.isEmpty()
        ? List.of()
        : List.of(EmbeddedScript.isolated(setup, Snippet.at("", offset)));
  }

  private static String setup(String image) {
    if (image.contains("alpine")) {
      return write("/etc/apk", "repositories", "https://dl-cdn.alpinelinux.org/alpine");
    }
    if (UBUNTU.matcher(image).find()) {
      return write(
          "/etc/apt",
          "sources.list",
          "deb http://archive.ubuntu.com/ubuntu x main\ndeb http://security.ubuntu.com/ubuntu x main");
    }
    if (DEBIAN.matcher(image).find()) {
      return write("/etc/apt", "sources.list", "deb http://debian" + UNNAMED + " x main");
    }
    return RPM.matcher(image)
        .results()
        .findFirst()
        .map(name -> "[base]\nbaseurl=https://" + name.group(1) + UNNAMED)
        .map(repository -> write("/etc/yum.repos.d", "base.repo", repository))
        .orElse("");
  }

  private static String write(String folder, String name, String content) {
    return "mkdir -p %s\necho %s > %s/%s\n"
        .formatted(folder, ShellQuoting.quote(content), folder, name);
  }
}
