package dev.hostgate.tool.terraform;

import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A block of HCL, or a whole file. An attribute whose value is an object counts as a block without
 * labels. Only a string, number or boolean that is written out is a known value.
 */
record HclBlock(
    String type,
    List<String> labels,
    Map<String, PartialString> attributes,
    List<HclBlock> children) {
  static HclBlock empty(String type, List<String> labels) {
    return new HclBlock(type, labels, new LinkedHashMap<>(), new ArrayList<>());
  }

  List<HclBlock> all(String childType) {
    return children.stream().filter(child -> child.type.equals(childType)).toList();
  }

  @Nullable PartialString get(String name) {
    return attributes.get(name);
  }

  /** Returns the first label, or an empty string. */
  String label() {
    return labels.isEmpty() ? "" : labels.get(0);
  }
}
