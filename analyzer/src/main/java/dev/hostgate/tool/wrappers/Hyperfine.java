package dev.hostgate.tool.wrappers;

import com.google.common.collect.Lists;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** hyperfine: runs each operand and hook as a shell command. */
public final class Hyperfine implements ToolModel {
  private static final List<String> HOOKS = List.of("-s", "-p", "-C", "-c", "--reference");
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/hyperfine", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("-h", "-V")) {
      return;
    }
    List<PartialString> scripts = new ArrayList<>(options.operands());
    HOOKS.forEach(hook -> scripts.addAll(options.values(hook)));
    for (List<PartialString> scan : Lists.partition(options.values("-P"), 3)) {
      PartialString number = PartialString.unknown(Hole.NUMBER, "a parameter of hyperfine");
      scripts.replaceAll(script -> ArgumentMarkers.fill(script, "{" + scan.get(0) + "}", number));
    }
    for (List<PartialString> list : Lists.partition(options.values("-L"), 2)) {
      Set<PartialString> filled = new LinkedHashSet<>();
      for (PartialString script : scripts) {
        for (PartialString value : list.get(1).split(',')) {
          call.step();
          filled.add(ArgumentMarkers.fill(script, "{" + list.get(0) + "}", value));
        }
      }
      scripts.clear();
      scripts.addAll(filled);
    }
    scripts.forEach(script -> call.shell(script).run());
  }
}
