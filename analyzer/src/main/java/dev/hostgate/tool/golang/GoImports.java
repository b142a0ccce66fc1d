package dev.hostgate.tool.golang;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Finds what a module's source files import from outside the standard library. */
final class GoImports {
  private static final int MAX_ENTRIES = 5000;

  private GoImports() {}

  /** The last import is unknown if there are too many files to read. */
  static List<PartialString> below(ToolCall call, FileRef root) {
    List<PartialString> imports = new ArrayList<>();
    Deque<FileRef> folders = new ArrayDeque<>(List.of(root));
    int entries = 0;
    while (!folders.isEmpty()) {
      call.step();
      for (FileRef entry : folders.remove().glob("*")) {
        if (++entries > MAX_ENTRIES || !entry.path().isKnown()) {
          imports.add(PartialString.unknown("an import in a folder that cannot be searched whole"));
          return imports;
        }
        String name = entry.name();
        if (name.startsWith("_") || name.equals("vendor") || name.equals("testdata")) {
          continue;
        }
        if (name.endsWith(".go") && entry.isFile()) {
          read(entry, imports);
        } else if (entry.isDirectory() && !entry.resolve("go.mod").exists()) {
          folders.add(entry);
        }
      }
    }
    return imports;
  }

  /** Tells whether a path names a module: the standard library has no dot in a first element. */
  static boolean isRemote(PartialString path) {
    String first = StringUtils.substringBefore(path.chars(), '/');
    return Hole.indexIn(first) >= 0 || (first.indexOf('.') > 0 && !first.endsWith(".go"));
  }

  private static void read(FileRef file, List<PartialString> imports) {
    PartialString source = file.read();
    if (source == null) {
      return;
    }
    if (!source.isKnown()) {
      imports.add(PartialString.unknown("an import in " + file));
    }
    ScriptTokens tokens = new ScriptTokens(source.chars(), ScriptTokens.ScriptDialect.BRACES);
    for (ScriptToken token = tokens.next(); !endsImports(token); token = tokens.next()) {
      if (token.isString() && isRemote(PartialString.of(token.text()))) {
        imports.add(source.derive(token.text()).from("import in " + file.at(token.line())));
      }
    }
  }

  private static boolean endsImports(ScriptToken token) {
    return token.isEnd()
        || token.is("func")
        || token.is("var")
        || token.is("const")
        || token.is("type");
  }
}
