package dev.hostgate.shell.files;

import dev.hostgate.shell.execution.CertainWrites;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.TreeChangeResolver;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ValueTable;
import dev.hostgate.shell.state.WriteEffects;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.FileRef.Presence;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The files as an {@link ExecutionPath} sees them: what the command has written so far, laid over
 * the disk. Paths are absolute.
 */
public record FileOverlay(ExecutionPath execution) {
  /** Ends the name of an entry which says that a folder was removed, even if it is made again. */
  private static final String REMOVED = "//removed";

  /** Marks a folder below which files with names that are not known were removed. */
  private static final String SOME_REMOVED = "some files removed";

  /** Resolves a path against a folder. The result has holes if one that matters does. */
  public PartialString absolute(PartialString folder, PartialString path) {
    PartialString whole = path.startsWith("/") ? path : folder.plus("/").plus(path);
    return whole.isKnown()
        ? PartialString.of(disk().normalise(whole.chars(), true))
        : whole.asOneWord();
  }

  public PartialString absolute(PartialString path) {
    return absolute(path.startsWith("/") ? PartialString.EMPTY : execution.cwd(), path);
  }

  boolean exists(String path) {
    return versions(path).stream()
        .anyMatch(version -> !(version instanceof WrittenContent.Missing));
  }

  Presence presence(String path) {
    List<WrittenContent> versions = versions(path);
    long missing = versions.stream().filter(WrittenContent.Missing.class::isInstance).count();
    if (treeChangeAt(path).uncertain()
        || written().get(DiskSnapshot.name(path)) != null
        || (missing == 0 && mayBeRemovedUnnamed(path))) {
      return Presence.UNKNOWN;
    }
    return missing == 0
        ? Presence.PRESENT
        : missing == versions.size() ? Presence.ABSENT : Presence.UNKNOWN;
  }

  private boolean mayBeRemovedUnnamed(String path) {
    String folder = path;
    do {
      folder = DiskSnapshot.parent(folder);
      if (execution.state.effects().hasMark(folder, SOME_REMOVED)) {
        return true;
      }
    } while (folder.length() > 1);
    return false;
  }

  /** Returns every text that a file may hold now. */
  List<PartialString> texts(String path) {
    reportIfOutdated(path);
    PossibleValues<WrittenContent> anywhere = written().get(DiskSnapshot.name(path));
    return PossibleValues.union(versions(path), anywhere == null ? List.of() : anywhere.values())
        .stream()
        .filter(FileOverlay::isData)
        .map(this::text)
        .toList();
  }

  public boolean isDirectory(String path) {
    return versions(path).stream().anyMatch(WrittenContent.Folder.class::isInstance);
  }

  boolean isFile(String path) {
    return versions(path).stream().anyMatch(FileOverlay::isData);
  }

  /**
   * Chooses one of the things that a path may hold, for a caller that only asks what kind it is.
   */
  WrittenContent kind(String path) {
    List<WrittenContent> versions = versions(path);
    return versions.stream().allMatch(FileOverlay::isData)
        ? versions.get(0)
        : execution.pick(path, versions);
  }

  public boolean isWritten(String path) {
    return !written().isEmpty() && written().get(disk().canonical(path)) != null;
  }

  List<String> list(String folder) {
    reportIfOutdated(folder);
    if (written().isEmpty()) {
      return disk().list(folder);
    }
    Set<String> names = new TreeSet<>(disk().list(folder));
    for (WrittenContent version : versions(folder)) {
      if (version instanceof WrittenContent.Folder copy && copy.original() != null) {
        names.addAll(disk().list(copy.original()));
      }
    }
    String real = disk().canonical(folder);
    execution.context.budget.steps(written().size() / 8);
    for (String path : written().names()) {
      if (path.startsWith("/") && DiskSnapshot.parent(path).equals(real)) {
        names.add(DiskSnapshot.name(path));
      }
    }
    return new ArrayList<>(names);
  }

  /**
   * Chooses one of the things that a path may hold.
   *
   * @param history also consider what it held before the command changed it /
   */
  public WrittenContent content(PartialString path, boolean history) {
    if (!path.isKnown()) {
      return WrittenContent.unknown(path.source());
    }
    String name = path.chars();
    String descriptor = DescriptorStreams.descriptorOf(name);
    if (descriptor != null || name.equals("/dev/null")) {
      return descriptor == null
          ? WrittenContent.empty()
          : new DescriptorStreams(execution).content(descriptor);
    }
    List<WrittenContent> versions = history ? withHistory(name) : versions(name);
    PossibleValues<WrittenContent> anywhere = written().get(DiskSnapshot.name(name));
    return execution.pick(
        name, anywhere == null ? versions : PossibleValues.union(versions, anywhere.values()));
  }

  /** Returns what a path may hold if any of the command's writes to it may have failed. */
  private List<WrittenContent> withHistory(String path) {
    if (isCertain(path)) {
      return versions(path);
    }
    PossibleValues<WrittenContent> older =
        execution.state.effects().replaced().get(disk().canonical(path));
    return PossibleValues.union(
        PossibleValues.union(versions(path), older == null ? List.of() : older.values()),
        untouched(path));
  }

  private boolean isCertain(String path) {
    return !isWritten(path) || execution.state.effects().isConfirmed(disk().canonical(path));
  }

  /** Records a change to any number of files below a folder. */
  void changeTree(PartialString folder, TreeChange treeChange) {
    if (!execution.context.handlers.files().recordsTreeChange(folder, treeChange)) {
      return;
    }
    String key = folder.isKnown() ? disk().canonical(folder.chars()) : "/";
    execution.context.budget.steps(1 + written().size() / 4);
    for (String path : written().names()) {
      if (path.startsWith("/") && !path.endsWith(REMOVED) && !isDirectory(path)) {
        TreeChange.PathChange change = execution.context.treeChanges.at(key, treeChange, path);
        if (!change.equals(TreeChange.PathChange.NONE)) {
          // It may also bring back what the command wrote earlier and then committed.
          PossibleValues<WrittenContent> now =
              new PossibleValues<>(changed(path, withHistory(path), change), false);
          execution.state =
              execution.state.with(execution.state.effects().withFile(path, now, false));
        }
      }
    }
    execution.state =
        execution.state.with(execution.state.effects().withTreeChange(key, treeChange));
  }

  /** Reports a folder's list of names, or the absence of a file, as possibly out of date. */
  void reportIfOutdated(String path) {
    if (treeChangeAt(path).uncertain()) {
      execution.reportOpaque(disk().display(path));
    }
  }

  private TreeChange.PathChange treeChangeAt(String path) {
    ValueTable<TreeChange> treeChanges = execution.state.effects().treeChanges();
    return treeChanges.isEmpty()
        ? TreeChange.PathChange.NONE
        : execution.context.treeChanges.at(treeChanges, path);
  }

  private List<WrittenContent> changed(
      String path, List<WrittenContent> old, TreeChange.PathChange change) {
    if (change.equals(TreeChange.PathChange.NONE)) {
      return old;
    }
    List<WrittenContent> added = TreeChangeResolver.contents(change);
    if (!change.texts().isEmpty() && old.contains(new WrittenContent.OnDisk(path))) {
      added.remove(new WrittenContent.Literal(disk().text(path)));
    }
    List<WrittenContent> all = new ArrayList<>(PossibleValues.union(old, added));
    if (change.uncertain()) {
      all.replaceAll(
          each ->
              isData(each) && !(each instanceof WrittenContent.Outdated)
                  ? new WrittenContent.Outdated(each, path)
                  : each);
    }
    return PossibleValues.union(List.of(), all);
  }

  /** Like {@link #content}, for a reader to which a missing file is one that is yet to be made. */
  WrittenContent data(PartialString path) {
    WrittenContent content = content(path, false);
    return isData(content)
        ? content
        : WrittenContent.unknown("the file " + display(path) + ", which is not there yet");
  }

  /** Returns the text of some content, reading the disk where the content refers to a file. */
  public PartialString text(WrittenContent content) {
    PartialString text = PartialString.EMPTY;
    if (content instanceof WrittenContent.Literal literal) {
      text = literal.text();
    } else if (content instanceof WrittenContent.OnDisk file) {
      text = disk().text(file.path()).from("the text of " + disk().display(file.path()));
    } else if (content instanceof WrittenContent.Outdated outdated) {
      execution.reportOpaque(disk().display(outdated.path()));
      text = text(outdated.old());
    } else if (content instanceof WrittenContent.Filtered filtered) {
      text = filtered.filter().apply(text(filtered.input()));
      execution.context.budget.steps(1 + text.length() / 64);
    } else if (content instanceof WrittenContent.Joined joined) {
      text = text(joined.first()).plus(text(joined.second()));
    }
    execution.context.budget.characters(text.length());
    return text;
  }

  /** Replaces what a path holds. The old content stays possible if the write is likely to fail. */
  public void write(PartialString path, WrittenContent content) {
    String key = key(path);
    if (key != null) {
      boolean mayFail =
          execution.option("noclobber")
              || (disk().kind(key) == Workspace.Kind.FILE
                  && !execution.context.workspace.isWritable(key));
      List<WrittenContent> now =
          List.of(
              key.startsWith("/") ? content : WrittenContent.unknown(describeInUnknownFolder(key)));
      List<WrittenContent> stored =
          mayFail && exists(key) ? PossibleValues.union(now, versions(key)) : now;
      store(key, stored, true);
      if (execution.certainWrites != null && key.startsWith("/")) {
        execution.certainWrites.note(key, stored, stored);
      }
    } else {
      changeUnnamed(path);
    }
  }

  /** A write to an unknown name in a known folder may change any file there that fits the name. */
  private void changeUnnamed(PartialString path) {
    String prefix = path.knownPrefix();
    int name = prefix.lastIndexOf('/') + 1;
    if (!path.isKnown() && name > 1 && execution.context.handlers.files().recordsUnnamedWrites()) {
      changeTree(
          PartialString.of(prefix.substring(0, name - 1)),
          new TreeChange.Matching(prefix.substring(name), path.knownSuffix()));
    }
  }

  public void append(PartialString path, WrittenContent content) {
    String key = key(path);
    if (key != null && key.startsWith("/")) {
      change(key, old -> isData(old) ? old.plus(content) : content, false);
    } else {
      write(path, content);
    }
  }

  void edit(PartialString path, UnaryOperator<PartialString> edit) {
    String key = key(path);
    if (key != null && key.startsWith("/")) {
      change(
          key,
          old -> {
            PartialString text = text(old);
            return text.isKnown() ? new WrittenContent.Literal(edit.apply(text)) : old;
          },
          true);
    } else {
      write(path, WrittenContent.empty());
    }
  }

  /** Makes a folder and those above it. */
  void makeDirectory(PartialString path) {
    String at = path.known();
    while (at != null && at.length() > 1 && versions(at).contains(new WrittenContent.Missing())) {
      store(disk().canonical(at), List.of(new WrittenContent.Folder(null)), false);
      at = DiskSnapshot.parent(at);
    }
  }

  /** Copies a folder, with what the command has written into it. */
  void copyFolder(WrittenContent.Folder folder, String source, String target) {
    String from = disk().canonical(source);
    String to = disk().canonical(target);
    ValueTable<WrittenContent> before = written();
    execution.context.budget.steps(before.size() / 4);
    store(to, List.of(folder), false);
    if (!treeChangeAt(source).equals(TreeChange.PathChange.NONE)) {
      changeTree(PartialString.of(to), new TreeChange.Anything());
    }
    for (String path : before.names()) {
      PossibleValues<WrittenContent> possible = before.get(path);
      if (possible != null && path.startsWith(from + "/")) {
        store(to + path.substring(from.length()), possible.values(), true);
      }
    }
  }

  /** Removing may fail, so the path, and all below it, may be gone or still there. */
  void delete(PartialString path) {
    if (!path.isKnown()) {
      String folder = path.startsWith("/") ? DiskSnapshot.parent(path.knownPrefix()) : "/";
      execution.state =
          execution.state.with(
              execution.state.effects().withMark(disk().normalise(folder, true), SOME_REMOVED));
      return;
    }
    if (!exists(path.chars())) {
      return;
    }
    String key = disk().canonical(path.chars());
    List<WrittenContent> gone = List.of(new WrittenContent.Missing());
    if (isDirectory(key)) {
      store(key + REMOVED, gone, false);
    }
    store(key, PossibleValues.union(versions(key), gone), false);
  }

  String display(PartialString path) {
    return path.isKnown() ? disk().display(path.chars()) : path.toString();
  }

  public static boolean isData(WrittenContent content) {
    return !(content instanceof WrittenContent.Missing || content instanceof WrittenContent.Folder);
  }

  /** Returns the entry for a write: the real path, or the name if the folder is not known. */
  private @Nullable String key(PartialString path) {
    if (path.isKnown()) {
      boolean device = disk().kind(path.chars()) == Workspace.Kind.SPECIAL;
      return device ? null : disk().canonical(path.chars());
    }
    return path.knownSuffix().contains("/") ? DiskSnapshot.name(path.knownSuffix()) : null;
  }

  private static String describeInUnknownFolder(String name) {
    return "the " + name + " that the command writes in a folder that is not known";
  }

  private void change(String key, UnaryOperator<WrittenContent> change, boolean keepOld) {
    List<WrittenContent> now = versions(key);
    List<WrittenContent> stored = applied(change, now);
    CertainWrites certain = execution.certainWrites;
    if (certain != null) {
      List<WrittenContent> before = certain.onSuccess(key);
      if (before == null && (keepOld || isCertain(key))) {
        before = withHistory(key);
      }
      if (before != null && before.size() <= PossibleValues.MAX_VALUES) {
        certain.note(key, stored, before.equals(now) ? stored : applied(change, before));
      }
    }
    store(key, stored, keepOld);
  }

  private List<WrittenContent> applied(
      UnaryOperator<WrittenContent> change, List<WrittenContent> contents) {
    List<WrittenContent> changed = new ArrayList<>();
    for (WrittenContent old : contents) {
      WrittenContent now = change.apply(old);
      execution.context.budget.characters(
          now instanceof WrittenContent.Literal text ? text.text().length() : 0);
      changed.add(now);
    }
    return PossibleValues.union(List.of(), changed);
  }

  private void store(String key, List<WrittenContent> contents, boolean keepOld) {
    if (key.startsWith("/") && !key.endsWith(REMOVED)) {
      execution.context.workspace.noteWrite(key);
    }
    WriteEffects effects = execution.state.effects();
    execution.state =
        execution.state.with(effects.withFile(key, new PossibleValues<>(contents, false), keepOld));
  }

  /** Returns what a path may hold now. */
  private List<WrittenContent> versions(String path) {
    PossibleValues<WrittenContent> possible =
        written().isEmpty() ? null : written().get(disk().canonical(path));
    if (possible != null && !possible.mayBeAbsent()) {
      return possible.values();
    }
    List<WrittenContent> untouched = untouched(path);
    if (!written().isEmpty() && isInRemovedFolder(disk().canonical(path))) {
      untouched = PossibleValues.union(untouched, List.of(new WrittenContent.Missing()));
    }
    return possible == null ? untouched : PossibleValues.union(possible.values(), untouched);
  }

  /** Returns what a path may hold if the command has not written to it by name. */
  private List<WrittenContent> untouched(String path) {
    return changed(path, List.of(original(path)), treeChangeAt(path));
  }

  private boolean isInRemovedFolder(String path) {
    for (String folder = DiskSnapshot.parent(path);
        folder.length() > 1;
        folder = DiskSnapshot.parent(folder)) {
      if (written().get(folder + REMOVED) != null) {
        return true;
      }
    }
    return false;
  }

  /** Returns what is on the disk at a path, or in the folder from which it was copied. */
  private WrittenContent original(String path) {
    String source = written().isEmpty() ? null : copiedFrom(disk().canonical(path));
    String at = source == null ? path : source;
    return switch (disk().kind(at)) {
      case MISSING -> new WrittenContent.Missing();
      case DIRECTORY -> new WrittenContent.Folder(at);
      case FILE, SPECIAL -> new WrittenContent.OnDisk(at);
    };
  }

  private @Nullable String copiedFrom(String path) {
    for (String folder = DiskSnapshot.parent(path);
        folder.length() > 1;
        folder = DiskSnapshot.parent(folder)) {
      PossibleValues<WrittenContent> possible = written().get(folder);
      for (WrittenContent version :
          possible == null ? List.<WrittenContent>of() : possible.values()) {
        if (version instanceof WrittenContent.Folder copy && copy.original() != null) {
          String source = copy.original() + path.substring(folder.length());
          if (disk().kind(source) != Workspace.Kind.MISSING) {
            return source;
          }
        }
      }
    }
    return null;
  }

  private ValueTable<WrittenContent> written() {
    return execution.state.effects().files();
  }

  private DiskSnapshot disk() {
    return execution.context.disk;
  }
}
