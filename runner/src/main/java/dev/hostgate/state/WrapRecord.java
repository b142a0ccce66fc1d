package dev.hostgate.state;

import static java.util.Objects.requireNonNull;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a running {@code hostgate wrap} has fixed for the calls that come from inside it. It is
 * stored beside the socket of the launcher's broker, which removes both.
 *
 * @param agent the agent's name, or empty for any other program
 */
public record WrapRecord(Path folder, Path project, String agent) {
  /** The launcher passes the folder in this variable. */
  public static final String VARIABLE = "HOSTGATE_WRAP";

  private static final String FILE = "wrap.json";

  /** Takes the environment of the launcher that runs the wrap, or of its broker. */
  public static Path folderIn(Map<String, String> environment) {
    return Path.of(requireNonNull(environment.get(VARIABLE)));
  }

  public static WrapRecord read(Path folder) throws SettingsException {
    DocumentNode root = StateFile.read(folder.resolve(FILE), "start hostgate wrap again");
    return new WrapRecord(folder, Path.of(root.textOf("project")), root.textOf("agent"));
  }

  public void save() throws IOException {
    AtomicFile.savePrivate(
        folder.resolve(FILE),
        JsonBuilder.versioned().with("project", project).with("agent", agent).bytes());
  }

  public Path socket() {
    return folder.resolve("socket");
  }

  /** Returns the launcher that runs the wrap, whose number is in the folder's name. */
  public @Nullable LinuxProcess launcher() {
    return LinuxProcess.of(
        Long.parseLong(StringUtils.substringBetween(String.valueOf(folder.getFileName()), "-")));
  }
}
