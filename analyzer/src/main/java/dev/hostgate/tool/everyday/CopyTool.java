package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** cp, mv, ln and install: give a path the contents of another. A link counts as a copy. */
public final class CopyTool implements ToolModel {
  private static final OptionTable COMMON = ToolTables.options("everyday/cp", "common");
  private static final OptionTable INSTALL = ToolTables.options("everyday/cp", "install");

  @Override
  public void analyse(ToolCall call) {
    boolean install = call.program().equals("install");
    ParsedOptions options = (install ? INSTALL : COMMON).parse(call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    if (!options.has("-v")) {
      call.print(PartialString.EMPTY);
    }
    List<PartialString> sources = new ArrayList<>(options.operands());
    if (install && options.has("--strip-program")) {
      call.opaque();
    }
    if (install && options.has("-d")) {
      sources.forEach(folder -> call.file(folder).makeDirectory());
      return;
    }
    PartialString target = options.value("-t");
    boolean intoFolder = true;
    if (target == null && sources.size() > 1) {
      target = sources.remove(sources.size() - 1);
      intoFolder = sources.size() > 1 || (!options.has("-T") && call.file(target).isDirectory());
    } else if (target == null && call.program().equals("ln")) {
      target = PartialString.of(".");
    }
    if (target == null) {
      return;
    }
    for (PartialString source : sources) {
      call.step();
      PartialString name = options.has("--parents") ? source : PathNames.base(source);
      copy(call, options, source, intoFolder ? target.plus("/").plus(name) : target);
    }
  }

  private static void copy(
      ToolCall call, ParsedOptions options, PartialString source, PartialString target) {
    FileRef to = call.file(target);
    boolean link = call.program().equals("ln");
    boolean symbolic = link && options.has("-s") && !options.has("-r");
    FileRef from =
        symbolic ? call.file(PathNames.folder(target)).resolve(source) : call.file(source);
    boolean mayKeep = link ? !options.has("-f") : options.has("-n", "-i", "-u", "--update");
    if (mayKeep && to.isFile() && call.either()) {
      return;
    }
    if (from.exists()) {
      to.copyFrom(from);
    } else {
      // Something that ran before may have made it.
      to.write(PartialString.unknown("a copy of " + from + ", which is not there yet"));
    }
    if (call.program().equals("mv") && !from.path().equals(to.path())) {
      from.delete();
    }
  }
}
