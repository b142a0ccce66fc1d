package dev.hostgate.program.ssh;

import dev.hostgate.program.Call;
import dev.hostgate.program.Rewrite;
import dev.hostgate.program.client.Downloads;
import dev.hostgate.text.Text;
import java.util.List;

/** The local files that scp and rsync write. */
final class Copies {
  private Copies() {}

  /** Records a copy from a remote path, which is taken for a folder if it looks like one. */
  static void download(Call call, Text source, Text target, boolean recursive) {
    Text name = source.substring(source.chars().lastIndexOf('/') + 1);
    boolean intoFolder = target.endsWith("/") || call.file(target).isDirectory();
    if (recursive) {
      call.file(target).rewrite(new Rewrite.Anything());
    }
    if (recursive && !name.contains(".")) {
      (intoFolder ? call.file(target).resolve(name) : call.file(target)).makeDirectory();
    } else {
      Downloads.save(call, intoFolder ? target : null, intoFolder ? name : target);
    }
  }

  /** Records a copy in which every path is local. */
  static void local(Call call, List<Text> paths) {
    List<Text> argv = Text.listOf("cp", "-r", "--");
    argv.addAll(paths);
    call.launch(argv).delegate();
  }
}
