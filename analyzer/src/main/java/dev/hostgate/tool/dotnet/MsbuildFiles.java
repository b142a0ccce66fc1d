package dev.hostgate.tool.dotnet;

import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.XmlElement;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The package sources that MSBuild files add. Conditions are taken to hold. */
final class MsbuildFiles {
  private static final Pattern PROJECT_IN_SOLUTION =
      Pattern.compile("\"([^\"\\n]*\\.\\w\\wproj)\"");
  private static final Set<String> PROPERTIES =
      Set.of("RestoreSources", "RestoreAdditionalProjectSources");

  private MsbuildFiles() {}

  static List<PartialString> sources(ToolCall call, FileRef folder) {
    List<FileRef> files = new ArrayList<>(folder.glob("*.??proj"));
    for (FileRef solution : folder.glob("*.sln*")) {
      PROJECT_IN_SOLUTION
          .matcher(Objects.requireNonNullElse(solution.readConfig(), ""))
          .results()
          .forEach(match -> files.add(folder.resolve(match.group(1).replace('\\', '/'))));
    }
    folder.upward().forEach(above -> files.add(above.resolve("Directory.Build.props")));
    List<PartialString> sources = new ArrayList<>();
    for (FileRef file : files) {
      call.step();
      for (XmlElement group : XmlElement.read(call, file).children()) {
        group.children().forEach(property -> add(property, sources));
      }
    }
    return sources;
  }

  private static void add(XmlElement property, List<PartialString> sources) {
    PartialString computed = PartialString.unknown("the property in " + property.origin());
    if (property.name().equals("RestoreConfigFile")) {
      sources.add(computed);
    } else if (PROPERTIES.contains(property.name())) {
      for (String source : Splitter.on(';').trimResults().split(property.text())) {
        if (!source.startsWith("$(Restore") && !source.startsWith("$(MSBuild")) {
          sources.add(
              source.contains("$(") ? computed : PartialString.of(source).from(property.origin()));
        }
      }
    }
  }
}
