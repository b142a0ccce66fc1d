package dev.hostgate.tool.ssh;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The local files that scp and rsync write. */
final class CopiedFiles {
  private CopiedFiles() {}

  /** Records a copy from a remote path, which is taken for a folder if it looks like one. */
  static void download(
      ToolCall call, PartialString source, PartialString target, boolean recursive) {
    PartialString name = source.substring(source.chars().lastIndexOf('/') + 1);
    boolean intoFolder = target.endsWith("/") || call.file(target).isDirectory();
    if (recursive) {
      call.file(target).rewrite(new TreeChange.Anything());
    }
    if (recursive && !name.contains(".")) {
      (intoFolder ? call.file(target).resolve(name) : call.file(target)).makeDirectory();
    } else {
      DownloadedFiles.save(call, intoFolder ? target : null, intoFolder ? name : target);
    }
  }

  /** Records a copy in which every path is local. */
  static void local(ToolCall call, List<PartialString> paths) {
    List<PartialString> argv = PartialString.listOf("cp", "-r", "--");
    argv.addAll(paths);
    call.launch(argv).delegate();
  }
}
