package dev.hostgate.tool.git;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.attributes.AttributesRule;

/** Finds out from the attributes files whether LFS holds some paths of a repository. */
final class LfsAttributes {
  private static final String FILTER = "filter=lfs";

  private LfsAttributes() {}

  /** Takes paths from the top of the tree; none stands for all. */
  static boolean mayApply(GitInvocation git, GitFolder folder, List<String> paths) {
    GitSetting user = git.config().last("core", "attributesFile");
    List<FileRef> general =
        List.of(
            folder.top().resolve(".gitattributes"),
            folder.common().resolve("info/attributes"),
            user == null
                ? git.call().configHome().resolve("git/attributes")
                : git.path(folder.top(), user.value()));
    if (paths.isEmpty() || paths.stream().anyMatch(path -> !isFile(folder, path))) {
      // Stored objects tell of the attributes in other folders and branches.
      return general.stream().anyMatch(file -> text(file).contains(FILTER))
          || !folder.common().glob("lfs/objects/*").isEmpty()
          || Stream.of("*/.gitattributes", "*/*/.gitattributes")
              .flatMap(pattern -> folder.top().glob(pattern).stream())
              .anyMatch(file -> text(file).contains(FILTER));
    }
    for (String path : paths) {
      if (general.stream().anyMatch(file -> matches(file, path))) {
        return true;
      }
      for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
        FileRef nested = folder.top().resolve(path.substring(0, slash) + "/.gitattributes");
        if (matches(nested, path.substring(slash + 1))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isFile(GitFolder folder, String path) {
    return folder.top().resolve(path).isFile();
  }

  private static boolean matches(FileRef attributes, String path) {
    return text(attributes)
        .lines()
        .filter(line -> line.contains(FILTER))
        .map(line -> Splitter.on(CharMatcher.whitespace()).split(line.strip()).iterator().next())
        .anyMatch(
            pattern ->
                pattern.startsWith("[attr]")
                    || pattern.startsWith("\"")
                    || new AttributesRule(pattern, FILTER).isMatch(path, false));
  }

  private static String text(FileRef file) {
    PartialString text = file.isFile() ? file.read() : null;
    return text == null ? "" : text.isKnown() ? text.chars() : "* " + FILTER;
  }
}
