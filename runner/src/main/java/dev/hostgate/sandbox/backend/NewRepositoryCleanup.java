package dev.hostgate.sandbox.backend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Removes whatever git would run outside the sandbox from a git folder that the command has
 * created. Nothing could be mounted there beforehand, since {@code git init} would have failed.
 */
record NewRepositoryCleanup(Path folder, Quarantine quarantine) {
  private static final Pattern HEADER =
      Pattern.compile("\\[(core|user|init|extensions|remote|branch)( \"[^\"\\\\]*\")?]");
  private static final Pattern SETTING = Pattern.compile("\t([a-zA-Z]+) = [^\\\\]*");

  /** What {@code git init}, {@code git remote add} and setting one's name write. */
  private static final Set<String> HARMLESS =
      Set.of(
          ("core.repositoryformatversion core.filemode core.bare core.logallrefupdates"
                  + " core.ignorecase core.precomposeunicode core.symlinks core.autocrlf user.name"
                  + " user.email init.defaultBranch extensions.objectformat extensions.refstorage"
                  + " remote.url remote.pushurl remote.fetch branch.remote branch.merge")
              .split(" "));

  void removeHooks() throws IOException {
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      quarantine.moveAside(folder);
      return;
    }
    Quarantine.restorePermissions(folder);
    quarantine.moveAside(folder.resolve("commondir"));
    Path hooks = folder.resolve("hooks");
    if (Files.isSymbolicLink(hooks)) {
      quarantine.moveAside(hooks);
    } else if (Files.isDirectory(hooks)) {
      Quarantine.restorePermissions(hooks);
      for (Path hook : MoreFiles.listFiles(hooks)) {
        if (String.valueOf(hook.getFileName()).matches("[\\w-]+")) {
          quarantine.moveAside(hook);
        }
      }
    }
  }

  void removeUnsafeConfig() throws IOException {
    Path file = folder.resolve("config");
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)
        || !Files.isReadable(file)
        || Files.size(file) > Workspace.MAX_FILE_BYTES) {
      quarantine.moveAside(file);
      return;
    }
    // Latin-1 keeps every byte as it is.
    String text = StringUtils.stripEnd(Files.readString(file, ISO_8859_1), "\n");
    String kept = harmlessLines(text);
    if (!text.isEmpty() && !kept.equals(text + "\n")) {
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
      quarantine.moveAside(file);
      Files.writeString(file, kept, ISO_8859_1, StandardOpenOption.CREATE_NEW);
      Files.setPosixFilePermissions(file, permissions);
      quarantine.note(
          file,
          "now has only the settings known to run nothing; filesystem.allowGitConfig keeps all");
    }
  }

  private static String harmlessLines(String text) {
    StringBuilder kept = new StringBuilder();
    String section = "";
    for (String line : Splitter.on('\n').split(text)) {
      Matcher header = HEADER.matcher(line);
      Matcher setting = SETTING.matcher(line);
      if (header.matches()) {
        section = header.group(1);
        kept.append(line).append('\n');
      } else if (line.contains("[")) {
        section = "";
      } else if (setting.matches() && HARMLESS.contains(section + "." + setting.group(1))) {
        kept.append(line).append('\n');
      }
    }
    return kept.toString();
  }
}
