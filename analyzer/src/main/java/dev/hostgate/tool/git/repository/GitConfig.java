package dev.hostgate.tool.git.repository;

import com.google.common.base.Ascii;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The settings that one run of git sees, weakest first. */
public final class GitConfig {
  private final List<GitSetting> settings;
  private final ListMultimap<List<String>, GitSetting> byName = ArrayListMultimap.create();
  private final ListMultimap<List<String>, GitSetting> byKey = ArrayListMultimap.create();

  public GitConfig(List<GitSetting> settings) {
    this.settings = settings;
    for (GitSetting setting : settings) {
      String name = Ascii.toLowerCase(setting.name());
      byName.put(List.of(setting.section(), name), setting);
      byKey.put(List.of(setting.section(), setting.subsection().chars(), name), setting);
    }
  }

  public List<GitSetting> settings() {
    return settings;
  }

  /** Returns the settings of {@code name} in all subsections of {@code section}. */
  public List<GitSetting> every(String section, String name) {
    return byName.get(List.of(section, Ascii.toLowerCase(name)));
  }

  /** Returns the values of a key that may have several. */
  public List<GitSetting> all(String section, String subsection, String name) {
    return byKey.get(List.of(section, subsection, Ascii.toLowerCase(name)));
  }

  public @Nullable GitSetting last(String section, String subsection, String name) {
    List<GitSetting> all = all(section, subsection, name);
    return all.isEmpty() ? null : all.get(all.size() - 1);
  }

  public @Nullable GitSetting last(String section, String name) {
    return last(section, "", name);
  }

  public PartialString value(String section, String subsection, String name, String fallback) {
    GitSetting setting = last(section, subsection, name);
    return setting == null ? PartialString.of(fallback) : setting.value();
  }

  /** Tells whether a switch is on, or may be. */
  public boolean isOn(String section, String subsection, String name) {
    return !GitSetting.isFalse(value(section, subsection, name, ""));
  }

  /** Returns the subsections of a section, each once. */
  public Set<PartialString> subsections(String section) {
    Set<PartialString> names = new LinkedHashSet<>();
    for (GitSetting setting : settings) {
      if (setting.section().equals(section) && !setting.subsection().isEmpty()) {
        names.add(setting.subsection());
      }
    }
    return names;
  }

  /** Returns the setting whose subsection fits {@code url} best, as for {@code http.URL.proxy}. */
  public @Nullable GitSetting forUrl(String section, String name, Url url) {
    GitSetting best = null;
    long bestFit = 0;
    for (GitSetting setting : every(section, name)) {
      long fit = fit(setting.subsection(), url);
      if (fit >= bestFit) {
        best = setting;
        bestFit = fit;
      }
    }
    return best;
  }

  /** Ranks by the length of the host, then of the path, then by a user name; -1 is no match. */
  public static long fit(PartialString subsection, Url url) {
    if (subsection.isEmpty() || !subsection.isKnown()) {
      return 0;
    }
    Url pattern = Url.parse(subsection, "");
    String path = StringUtils.stripEnd(pattern.rest().chars(), "/");
    String user = pattern.userInfo().chars();
    boolean matches =
        pattern.scheme().equals(url.scheme())
            && Objects.equals(pattern.port(), url.port())
            && matchesHost(pattern.host(), url.host())
            && (url.rest().chars() + "/").startsWith(path + "/")
            && (user.isEmpty() || (url.userInfo().chars() + ":").startsWith(user + ":"));
    long rank = ((long) pattern.host().length() << 32) + 2L * path.length();
    return matches ? rank + (user.isEmpty() ? 0 : 1) : -1;
  }

  private static boolean matchesHost(PartialString pattern, PartialString host) {
    List<PartialString> wanted = pattern.split('.');
    List<PartialString> labels = host.split('.');
    boolean matches = wanted.size() == labels.size();
    for (int i = 0; matches && i < labels.size(); i++) {
      PartialString label = wanted.get(i);
      matches = label.is("*") || label.chars().equalsIgnoreCase(labels.get(i).chars());
    }
    return matches;
  }
}
