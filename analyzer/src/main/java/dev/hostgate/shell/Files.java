package dev.hostgate.shell;

import dev.hostgate.program.FileRef.Presence;
import dev.hostgate.program.Rewrite;
import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.Effects;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The files of a {@link World}: the disk, under what the command has written. Paths are absolute.
 */
record Files(World world) {
  /** Ends the name of an entry which says that a folder was removed, even if it is made again. */
  private static final String REMOVED = "//removed";

  /** Marks a folder below which files with names that are not known were removed. */
  private static final String THINNED = "some files removed";

  /** Resolves a path against a folder. The result has holes if one that matters does. */
  Text absolute(Text folder, Text path) {
    Text whole = path.startsWith("/") ? path : folder.plus("/").plus(path);
    return whole.isKnown() ? Text.of(disk().normalise(whole.chars(), true)) : whole.asOneWord();
  }

  Text absolute(Text path) {
    return absolute(path.startsWith("/") ? Text.EMPTY : world.cwd(), path);
  }

  boolean exists(String path) {
    return versions(path).stream().anyMatch(version -> !(version instanceof Content.Missing));
  }

  Presence presence(String path) {
    List<Content> versions = versions(path);
    long missing = versions.stream().filter(Content.Missing.class::isInstance).count();
    if (rewritten(path).uncertain()
        || written().get(Disk.name(path)) != null
        || (missing == 0 && mayBeThinned(path))) {
      return Presence.UNKNOWN;
    }
    return missing == 0
        ? Presence.PRESENT
        : missing == versions.size() ? Presence.ABSENT : Presence.UNKNOWN;
  }

  private boolean mayBeThinned(String path) {
    String folder = path;
    do {
      folder = Disk.parent(folder);
      if (world.state.effects().hasMark(folder, THINNED)) {
        return true;
      }
    } while (folder.length() > 1);
    return false;
  }

  /** Returns every text that a file may hold now. */
  List<Text> texts(String path) {
    doubtIfRewritten(path);
    Slot<Content> anywhere = written().get(Disk.name(path));
    return Slot.union(versions(path), anywhere == null ? List.of() : anywhere.values()).stream()
        .filter(Files::isData)
        .map(this::text)
        .toList();
  }

  boolean isDirectory(String path) {
    return versions(path).stream().anyMatch(Content.Folder.class::isInstance);
  }

  boolean isFile(String path) {
    return versions(path).stream().anyMatch(Files::isData);
  }

  /** Takes one of the things that a path may hold, to tell what kind it is. */
  Content kind(String path) {
    List<Content> versions = versions(path);
    return versions.stream().allMatch(Files::isData) ? versions.get(0) : world.pick(path, versions);
  }

  boolean isWritten(String path) {
    return !written().isEmpty() && written().get(disk().canonical(path)) != null;
  }

  List<String> list(String folder) {
    doubtIfRewritten(folder);
    if (written().isEmpty()) {
      return disk().list(folder);
    }
    Set<String> names = new TreeSet<>(disk().list(folder));
    for (Content version : versions(folder)) {
      if (version instanceof Content.Folder copy && copy.original() != null) {
        names.addAll(disk().list(copy.original()));
      }
    }
    String real = disk().canonical(folder);
    world.run.budget.steps(written().size() / 8);
    for (String path : written().names()) {
      if (path.startsWith("/") && Disk.parent(path).equals(real)) {
        names.add(Disk.name(path));
      }
    }
    return new ArrayList<>(names);
  }

  /**
   * Takes one of the things that a path may hold.
   *
   * @param history also consider what it held before the command changed it
   */
  Content content(Text path, boolean history) {
    if (!path.isKnown()) {
      return Content.unknown(path.source());
    }
    String name = path.chars();
    String descriptor = Streams.descriptorOf(name);
    if (descriptor != null || name.equals("/dev/null")) {
      return descriptor == null ? Content.empty() : world.streams().content(descriptor);
    }
    List<Content> versions = history ? withHistory(name) : versions(name);
    Slot<Content> anywhere = written().get(Disk.name(name));
    return world.pick(name, anywhere == null ? versions : Slot.union(versions, anywhere.values()));
  }

  /** Returns what a path may hold if any of the command's writes to it may have failed. */
  private List<Content> withHistory(String path) {
    if (isSettled(path)) {
      return versions(path);
    }
    Slot<Content> older = world.state.effects().replaced().get(disk().canonical(path));
    return Slot.union(
        Slot.union(versions(path), older == null ? List.of() : older.values()), untouched(path));
  }

  private boolean isSettled(String path) {
    return !isWritten(path) || world.state.effects().isConfirmed(disk().canonical(path));
  }

  /** Records a change to any number of files below a folder. */
  void rewrite(Text folder, Rewrite rewrite) {
    if (world.run.survey != null && (!folder.isKnown() || rewrite instanceof Rewrite.Anything)) {
      // Lint reports on the repository's files, whatever an installer unpacks beside them.
      return;
    }
    String key = folder.isKnown() ? disk().canonical(folder.chars()) : "/";
    world.run.budget.steps(1 + written().size() / 4);
    for (String path : written().names()) {
      if (path.startsWith("/") && !path.endsWith(REMOVED) && !isDirectory(path)) {
        Rewrite.Change change = world.run.rewrites.at(key, rewrite, path);
        if (!change.equals(Rewrite.Change.NONE)) {
          // It may also bring back what the command wrote earlier and then committed.
          Slot<Content> now = new Slot<>(changed(path, withHistory(path), change), false);
          world.state = world.state.with(world.state.effects().withFile(path, now, false));
        }
      }
    }
    world.state = world.state.with(world.state.effects().withRewrite(key, rewrite));
  }

  /** Reports a folder's list of names, or the absence of a file, as possibly out of date. */
  void doubtIfRewritten(String path) {
    if (rewritten(path).uncertain()) {
      world.reportOpaque(disk().display(path));
    }
  }

  private Rewrite.Change rewritten(String path) {
    Table<Rewrite> rewrites = world.state.effects().rewrites();
    return rewrites.isEmpty() ? Rewrite.Change.NONE : world.run.rewrites.at(rewrites, path);
  }

  private List<Content> changed(String path, List<Content> old, Rewrite.Change change) {
    if (change.equals(Rewrite.Change.NONE)) {
      return old;
    }
    List<Content> added = Rewrites.contents(change);
    if (!change.texts().isEmpty() && old.contains(new Content.OnDisk(path))) {
      added.remove(new Content.Literal(disk().text(path)));
    }
    List<Content> all = new ArrayList<>(Slot.union(old, added));
    if (change.uncertain()) {
      all.replaceAll(
          each ->
              isData(each) && !(each instanceof Content.Outdated)
                  ? new Content.Outdated(each, path)
                  : each);
    }
    return Slot.union(List.of(), all);
  }

  /** Like {@link #content}, for a reader to which a missing file is one that is yet to be made. */
  Content data(Text path) {
    Content content = content(path, false);
    return isData(content)
        ? content
        : Content.unknown("the file " + display(path) + ", which is not there yet");
  }

  /** Reads content through, from the disk where it refers to that. */
  Text text(Content content) {
    Text text = Text.EMPTY;
    if (content instanceof Content.Literal literal) {
      text = literal.text();
    } else if (content instanceof Content.OnDisk file) {
      text = disk().text(file.path()).from("the text of " + disk().display(file.path()));
    } else if (content instanceof Content.Outdated outdated) {
      world.reportOpaque(disk().display(outdated.path()));
      text = text(outdated.old());
    } else if (content instanceof Content.Filtered filtered) {
      text = filtered.filter().apply(text(filtered.input()));
      world.run.budget.steps(1 + text.length() / 64);
    } else if (content instanceof Content.Joined joined) {
      text = text(joined.first()).plus(text(joined.second()));
    }
    world.run.budget.characters(text.length());
    return text;
  }

  /** Replaces what a path holds. The old content stays possible if the write looks set to fail. */
  void write(Text path, Content content) {
    String key = key(path);
    if (key != null) {
      boolean mayFail =
          world.option("noclobber")
              || (disk().kind(key) == Workspace.Kind.FILE && !world.run.workspace.isWritable(key));
      List<Content> now = List.of(key.startsWith("/") ? content : Content.unknown(vague(key)));
      List<Content> stored = mayFail && exists(key) ? Slot.union(now, versions(key)) : now;
      store(key, stored, true);
      if (world.certainWrites != null && key.startsWith("/")) {
        world.certainWrites.note(key, stored, stored);
      }
    } else {
      changeUnnamed(path);
    }
  }

  /** A write to an unknown name in a known folder may change any file there that fits the name. */
  private void changeUnnamed(Text path) {
    String prefix = path.knownPrefix();
    int name = prefix.lastIndexOf('/') + 1;
    if (!path.isKnown() && name > 1 && world.run.survey == null) {
      rewrite(
          Text.of(prefix.substring(0, name - 1)),
          new Rewrite.Matching(prefix.substring(name), path.knownSuffix()));
    }
  }

  void append(Text path, Content content) {
    String key = key(path);
    if (key != null && key.startsWith("/")) {
      change(key, old -> isData(old) ? old.plus(content) : content, false);
    } else {
      write(path, content);
    }
  }

  void edit(Text path, UnaryOperator<Text> edit) {
    String key = key(path);
    if (key != null && key.startsWith("/")) {
      change(
          key,
          old -> {
            Text text = text(old);
            return text.isKnown() ? new Content.Literal(edit.apply(text)) : old;
          },
          true);
    } else {
      write(path, Content.empty());
    }
  }

  /** Makes a folder and those above it. */
  void makeDirectory(Text path) {
    String at = path.known();
    while (at != null && at.length() > 1 && versions(at).contains(new Content.Missing())) {
      store(disk().canonical(at), List.of(new Content.Folder(null)), false);
      at = Disk.parent(at);
    }
  }

  /** Copies a folder, with what the command has written into it. */
  void copyFolder(Content.Folder folder, String source, String target) {
    String from = disk().canonical(source);
    String to = disk().canonical(target);
    Table<Content> before = written();
    world.run.budget.steps(before.size() / 4);
    store(to, List.of(folder), false);
    if (!rewritten(source).equals(Rewrite.Change.NONE)) {
      rewrite(Text.of(to), new Rewrite.Anything());
    }
    for (String path : before.names()) {
      Slot<Content> slot = before.get(path);
      if (slot != null && path.startsWith(from + "/")) {
        store(to + path.substring(from.length()), slot.values(), true);
      }
    }
  }

  /** Removing may fail, so the path, and all below it, may be gone or still there. */
  void delete(Text path) {
    if (!path.isKnown()) {
      String folder = path.startsWith("/") ? Disk.parent(path.knownPrefix()) : "/";
      world.state =
          world.state.with(world.state.effects().withMark(disk().normalise(folder, true), THINNED));
      return;
    }
    if (!exists(path.chars())) {
      return;
    }
    String key = disk().canonical(path.chars());
    List<Content> gone = List.of(new Content.Missing());
    if (isDirectory(key)) {
      store(key + REMOVED, gone, false);
    }
    store(key, Slot.union(versions(key), gone), false);
  }

  String display(Text path) {
    return path.isKnown() ? disk().display(path.chars()) : path.toString();
  }

  static boolean isData(Content content) {
    return !(content instanceof Content.Missing || content instanceof Content.Folder);
  }

  /** Returns the entry for a write: the real path, or the name if the folder is not known. */
  private @Nullable String key(Text path) {
    if (path.isKnown()) {
      boolean device = disk().kind(path.chars()) == Workspace.Kind.SPECIAL;
      return device ? null : disk().canonical(path.chars());
    }
    return path.knownSuffix().contains("/") ? Disk.name(path.knownSuffix()) : null;
  }

  private static String vague(String name) {
    return "the " + name + " that the command writes in a folder that is not known";
  }

  private void change(String key, UnaryOperator<Content> change, boolean keepOld) {
    List<Content> now = versions(key);
    List<Content> stored = applied(change, now);
    CertainWrites certain = world.certainWrites;
    if (certain != null) {
      List<Content> before = certain.onSuccess(key);
      if (before == null && (keepOld || isSettled(key))) {
        before = withHistory(key);
      }
      if (before != null && before.size() <= Slot.MAX_VALUES) {
        certain.note(key, stored, before.equals(now) ? stored : applied(change, before));
      }
    }
    store(key, stored, keepOld);
  }

  private List<Content> applied(UnaryOperator<Content> change, List<Content> contents) {
    List<Content> changed = new ArrayList<>();
    for (Content old : contents) {
      Content now = change.apply(old);
      world.run.budget.characters(now instanceof Content.Literal text ? text.text().length() : 0);
      changed.add(now);
    }
    return Slot.union(List.of(), changed);
  }

  private void store(String key, List<Content> contents, boolean keepOld) {
    if (key.startsWith("/") && !key.endsWith(REMOVED)) {
      world.run.workspace.noteWrite(key);
    }
    Effects effects = world.state.effects();
    world.state = world.state.with(effects.withFile(key, new Slot<>(contents, false), keepOld));
  }

  /** Returns what a path may hold now. */
  private List<Content> versions(String path) {
    Slot<Content> slot = written().isEmpty() ? null : written().get(disk().canonical(path));
    if (slot != null && !slot.mayBeAbsent()) {
      return slot.values();
    }
    List<Content> untouched = untouched(path);
    if (!written().isEmpty() && isInRemovedFolder(disk().canonical(path))) {
      untouched = Slot.union(untouched, List.of(new Content.Missing()));
    }
    return slot == null ? untouched : Slot.union(slot.values(), untouched);
  }

  /** Returns what a path may hold if the command has not written to it by name. */
  private List<Content> untouched(String path) {
    return changed(path, List.of(original(path)), rewritten(path));
  }

  private boolean isInRemovedFolder(String path) {
    for (String folder = Disk.parent(path); folder.length() > 1; folder = Disk.parent(folder)) {
      if (written().get(folder + REMOVED) != null) {
        return true;
      }
    }
    return false;
  }

  /** Returns what is on the disk at a path, or in the folder from which it was copied. */
  private Content original(String path) {
    String source = written().isEmpty() ? null : copiedFrom(disk().canonical(path));
    String at = source == null ? path : source;
    return switch (disk().kind(at)) {
      case MISSING -> new Content.Missing();
      case DIRECTORY -> new Content.Folder(at);
      case FILE, SPECIAL -> new Content.OnDisk(at);
    };
  }

  private @Nullable String copiedFrom(String path) {
    for (String folder = Disk.parent(path); folder.length() > 1; folder = Disk.parent(folder)) {
      Slot<Content> slot = written().get(folder);
      for (Content version : slot == null ? List.<Content>of() : slot.values()) {
        if (version instanceof Content.Folder copy && copy.original() != null) {
          String source = copy.original() + path.substring(folder.length());
          if (disk().kind(source) != Workspace.Kind.MISSING) {
            return source;
          }
        }
      }
    }
    return null;
  }

  private Table<Content> written() {
    return world.state.effects().files();
  }

  private Disk disk() {
    return world.run.disk;
  }
}
