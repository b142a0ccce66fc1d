package dev.hostgate.tool.terraform;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The root module of a folder, and the local modules that it calls. */
final class RootModule {
  /** The addresses of the providers, as written: {@code hashicorp/aws}. */
  final Set<PartialString> providers = new LinkedHashSet<>();

  /** The sources of the modules that have to be downloaded. */
  final Set<PartialString> remoteModules = new LinkedHashSet<>();

  /** The {@code backend} and {@code cloud} blocks of the root module. */
  final List<HclBlock> backends = new ArrayList<>();

  boolean readsRemoteState;

  private final ToolCall call;
  private final Set<PartialString> seen = new HashSet<>();

  RootModule(ToolCall call, FileRef root) {
    this.call = call;
    for (HclBlock settings : read(root).all("terraform")) {
      backends.addAll(settings.all("backend"));
      backends.addAll(settings.all("cloud"));
    }
  }

  private HclBlock read(FileRef folder) {
    HclBlock module = HclBlock.empty("", List.of());
    if (!seen.add(folder.path())) {
      return module;
    }
    List<FileRef> files = new ArrayList<>(folder.glob("*.tf"));
    files.addAll(call.program().equals("tofu") ? folder.glob("*.tofu") : List.of());
    if (files.isEmpty() || !folder.glob("*.t*.json").stream().allMatch(RootModule::isVariables)) {
      call.unresolved("hostgate found no configuration that it can read in " + folder);
    }
    files.forEach(file -> module.children().addAll(HclReader.read(call, file).children()));
    addProviders(module);
    for (HclBlock called : module.all("module")) {
      call.step();
      PartialString source = called.get("source");
      if (source != null && (source.startsWith("./") || source.startsWith("../"))) {
        read(folder.resolve(source));
      } else if (source != null && !source.startsWith("/")) {
        remoteModules.add(source);
      }
    }
    return module;
  }

  private static boolean isVariables(FileRef file) {
    return !file.name().endsWith(".tf.json") && !file.name().endsWith(".tofu.json");
  }

  /** A provider that is used but not declared is HashiCorp's of that name. */
  private void addProviders(HclBlock module) {
    Map<String, PartialString> byName = new LinkedHashMap<>();
    List<String> used = new ArrayList<>();
    for (HclBlock block : module.children()) {
      switch (block.type()) {
        case "provider" -> used.add(block.label());
        case "resource", "data", "ephemeral" -> {
          used.add(StringUtils.substringBefore(block.label(), '_'));
          readsRemoteState |= block.label().equals("terraform_remote_state");
        }
        default -> {}
      }
      for (HclBlock required : block.all("required_providers")) {
        used.addAll(required.attributes().keySet());
        for (HclBlock provider : required.children()) {
          used.add(provider.type());
          PartialString source = provider.get("source");
          if (source != null) {
            byName.put(provider.type(), source);
          }
        }
      }
    }
    used.removeIf("terraform"::equals);
    used.forEach(
        name -> providers.add(byName.getOrDefault(name, PartialString.of("hashicorp/" + name))));
  }
}
