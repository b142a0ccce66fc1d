package dev.hostgate.tool.python;

import dev.hostgate.registry.Registry;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places in which an installer looks for a package by name. */
final class PackageIndexes {
  private final List<PartialString> extras = new ArrayList<>();
  private final List<PartialString> links = new ArrayList<>();
  private final Map<String, PartialString> byName = new HashMap<>();
  private @Nullable PartialString main;
  private boolean off;

  /** Replaces PyPI, unless a stronger setting has. */
  void setMainIfAbsent(@Nullable PartialString url) {
    main = main == null ? url : main;
  }

  /** In pip, a requirements file's index replaces all those given so far. */
  void replaceAll(PartialString url) {
    main = url;
    extras.clear();
  }

  void addExtra(PartialString url) {
    extras.add(url);
  }

  /** Adds a page of links, which is read even if the indexes are off. */
  void addLinks(PartialString url) {
    links.add(url);
  }

  void turnOff() {
    off = true;
  }

  /** Names an index for the packages that ask for it, and tells whether the name was free. */
  boolean name(String name, PartialString url) {
    return name.isEmpty() || byName.putIfAbsent(name, url) == null;
  }

  @Nullable PartialString named(String name) {
    return off ? null : byName.get(name);
  }

  static PartialString pypi() {
    return PartialString.of(Registry.PYPI.index()).from("the default index");
  }

  List<PartialString> searched() {
    List<PartialString> all = new ArrayList<>();
    if (!off) {
      all.add(main == null ? pypi() : main);
      all.addAll(extras);
    }
    all.addAll(links);
    return all;
  }
}
