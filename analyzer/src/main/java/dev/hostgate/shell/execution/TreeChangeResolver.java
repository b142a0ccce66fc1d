package dev.hostgate.shell.execution;

import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Works out what a command's {@link TreeChange}s do to a path, and caches each result. */
public final class TreeChangeResolver {
  private static final int STEPS_PER_LOOKUP = 8;

  private final AnalysisContext context;
  private final Map<TreeChange, Function<String, TreeChange.PathChange>> opened = new HashMap<>();
  private final Map<List<Object>, TreeChange.PathChange> results = new HashMap<>();

  TreeChangeResolver(AnalysisContext context) {
    this.context = context;
  }

  /** Returns what the changes to all folders above a path may have done to it. */
  public TreeChange.PathChange at(ValueTable<TreeChange> treeChanges, String path) {
    TreeChange.PathChange all = TreeChange.PathChange.NONE;
    for (String folder : treeChanges.names()) {
      for (TreeChange treeChange : Objects.requireNonNull(treeChanges.get(folder)).values()) {
        all = all.or(at(folder, treeChange, path));
      }
    }
    return all;
  }

  /** Both a symbolic link and the file that it leads to may be replaced. */
  public TreeChange.PathChange at(String folder, TreeChange treeChange, String path) {
    String real = context.disk.canonical(path);
    TreeChange.PathChange change = lookUp(folder, treeChange, real);
    return real.equals(path) ? change : change.or(lookUp(folder, treeChange, path));
  }

  private TreeChange.PathChange lookUp(String folder, TreeChange treeChange, String path) {
    if (!folder.equals("/") && !DiskSnapshot.isWithin(path, folder)) {
      return TreeChange.PathChange.NONE;
    }
    context.budget.characters(path.length());
    return results.computeIfAbsent(
        List.of(folder, treeChange, path),
        key -> {
          context.budget.steps(STEPS_PER_LOOKUP);
          TreeChange.PathChange change =
              opened
                  .computeIfAbsent(treeChange, each -> each.open(context.workspace))
                  .apply(StringUtils.stripStart(path.substring(folder.length()), "/"));
          change.texts().forEach(text -> context.budget.characters(text.length()));
          return change;
        });
  }

  /** Returns the contents that a change adds. */
  public static List<WrittenContent> contents(TreeChange.PathChange change) {
    List<WrittenContent> contents = new ArrayList<>();
    change
        .texts()
        .forEach(text -> contents.add(new WrittenContent.Literal(PartialString.of(text))));
    if (change.mayBeRemoved()) {
      contents.add(new WrittenContent.Missing());
    }
    return contents;
  }
}
