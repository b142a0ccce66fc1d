package dev.hostgate.tool.terraform;

import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The downloads of providers and modules. */
final class TerraformDownloads {
  private static final Pattern REGISTRY_MODULE =
      Pattern.compile("(?:([^/]+\\.[^/]+)/)?[\\w-]+/[\\w-]+/[0-9a-z]+(?://.*)?");
  private static final String TERRAFORM_REGISTRY = "registry.terraform.io";
  private static final String TOFU_REGISTRY = "registry.opentofu.org";

  private final ToolCall call;
  private final String defaultRegistry;

  TerraformDownloads(ToolCall call) {
    this.call = call;
    this.defaultRegistry = call.program().equals("tofu") ? TOFU_REGISTRY : TERRAFORM_REGISTRY;
  }

  /** Installs as the command line's configuration says: from mirrors, directly, or both. */
  void providers(Set<PartialString> addresses) {
    if (addresses.isEmpty()) {
      return;
    }
    HclBlock settings = HclReader.read(call, settingsFile());
    if (!settings.all("host").isEmpty()) {
      call.unresolved(
          "a host block in the configuration of " + call.program() + " moves a registry");
    }
    List<HclBlock> installations = settings.all("provider_installation");
    if (installations.isEmpty()) {
      addresses.forEach(this::fromRegistry);
    }
    for (HclBlock installation : installations) {
      for (HclBlock method : installation.children()) {
        switch (method.type()) {
          case "direct" -> addresses.forEach(this::fromRegistry);
          case "network_mirror" ->
              ProxySelection.GO.fetch(
                  call, Objects.requireNonNullElse(method.get("url"), PartialString.EMPTY));
          case "filesystem_mirror", "dev_overrides" -> {}
          default -> call.unresolved("hostgate does not know a method in provider_installation");
        }
      }
    }
  }

  private FileRef settingsFile() {
    FileRef tofu = call.home().resolve(".tofurc");
    boolean own = call.program().equals("tofu") && tofu.exists();
    return call.fileFromEnv("TF_CLI_CONFIG_FILE", own ? tofu : call.home().resolve(".terraformrc"));
  }

  void fromRegistry(PartialString address) {
    if (!address.isKnown()) {
      call.unresolved(address.explain("a provider"));
      return;
    }
    List<PartialString> parts = address.split('/');
    PartialString host = parts.size() > 2 ? parts.get(0) : address.derive(defaultRegistry);
    ProxySelection.GO.fetch(call, host, "the registry of a provider");
    boolean official = parts.size() < 2 || parts.get(parts.size() - 2).is("hashicorp");
    if (isPublic(host)) {
      String downloads =
          official && host.is(TERRAFORM_REGISTRY) ? "releases.hashicorp.com" : "github.com";
      ProxySelection.GO.fetch(call, address.derive(downloads), "the download of a provider");
    }
  }

  private static boolean isPublic(PartialString host) {
    return host.is(TERRAFORM_REGISTRY) || host.is(TOFU_REGISTRY);
  }

  /** What a downloaded module needs in turn cannot be read, so each is opaque. */
  void module(PartialString source) {
    call.opaque();
    Matcher registry = REGISTRY_MODULE.matcher(source.chars());
    if (source.startsWith("git::") || source.startsWith("git@")) {
      git(source.startsWith("git::") ? source.substring("git::".length()) : source);
    } else if (source.startsWith("github.com/") || source.startsWith("bitbucket.org/")) {
      git(PartialString.of("https://").plus(source));
    } else if (registry.matches()) {
      PartialString host =
          source.derive(Objects.requireNonNullElse(registry.group(1), defaultRegistry));
      ProxySelection.GO.fetch(call, host, "the registry of a module");
      if (isPublic(host)) {
        git(source.derive("https://github.com/"));
      }
    } else {
      PartialString url = source.derive(source.chars().replaceFirst("^(s3|gcs|hg|https?)::", ""));
      if (Url.isNetworkUrl(url)) {
        ProxySelection.GO.fetch(call, url, "a module");
      }
      if (!Url.isNetworkUrl(source)) {
        call.unresolved(
            "hostgate cannot tell all servers of the module at "
                + SettingTexts.originOf(source, "-from-module"));
      }
    }
  }

  private void git(PartialString address) {
    PartialString url =
        address.startsWith("github.com/") ? PartialString.of("https://").plus(address) : address;
    PackageDownloads.fetchWithGit(
        call,
        url.split('?').get(0),
        "the module at " + SettingTexts.originOf(address, "-from-module"));
  }
}
