package dev.hostgate;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.hostgate.cli.Main;
import dev.hostgate.grammar.Bash;
import dev.hostgate.registry.AgentBaseline;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks the structure of the main classes of all modules. */
class ArchitectureTest {
  private static final int MAX_CLASSES_PER_PACKAGE = 32;

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrls(
              Stream.of(Bash.class, AgentBaseline.class, Hostgate.class, Main.class)
                  .map(ArchitectureTest::moduleOf)
                  .toList());

  /** The packages of the runner. All others make up the analyzer, which is also a library. */
  private static final Pattern RUNNER =
      Pattern.compile(
          "dev\\.hostgate\\.(agent|call|cli|control|doctor|jobs|lint|network|project|protocol"
              + "|report|run|sandbox|server|state|status|wrap)(\\..*)?");

  /** What the analyzer must never do, as patterns for the JDK's members that would do it. */
  private enum SideEffect {
    STARTING_PROCESSES("java\\.lang\\.(ProcessBuilder\\..*|Runtime\\.exec)"),
    OPENING_SOCKETS(
        "java\\.net\\.(\\w*Socket\\..*|http\\..*|URL\\.open\\w+)"
            + "|java\\.nio\\.channels\\.\\w*(Socket|Datagram)Channel\\..*"),
    RESOLVING_NAMES(
        "java\\.net\\.Inet\\d?Address\\.get(ByName|AllByName|LocalHost|\\w*HostName)"
            + "|java\\.net\\.InetSocketAddress\\.<init>"),
    WRITING_FILES(
        "java\\.nio\\.file\\.Files\\."
            + "(write|create|delete|move|copy|set|newOutputStream|newBufferedWriter)\\w*"
            + "|java\\.io\\.(FileOutputStream|FileWriter|RandomAccessFile)\\..*"
            + "|java\\.io\\.File\\.(create|delete|mkdir|renameTo|set)\\w*"
            + "|java\\.nio\\.file\\.StandardOpenOption\\.(?!READ).*");

    private final Pattern members;

    SideEffect(String members) {
      this.members = Pattern.compile(members);
    }

    boolean isCausedBy(JavaAccess<?> access) {
      return members.matcher(access.getTargetOwner().getName() + "." + access.getName()).matches();
    }
  }

  /** Each package is a slice. The facade uses packages that use the API's types, so it is apart. */
  private static final class PackageSlices implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      if (!type.getName().startsWith("dev.hostgate.")) {
        return SliceIdentifier.ignore();
      }
      boolean facade = type.getName().matches("dev\\.hostgate\\.Hostgate(\\$.*)?");
      return SliceIdentifier.of(facade ? "Hostgate" : type.getPackageName());
    }

    @Override
    public String getDescription() {
      return "packages";
    }
  }

  private static URL moduleOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  @Test
  void packagesHaveNoCycles() {
    slices().assignedFrom(new PackageSlices()).should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void nothingDependsOnTheCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.hostgate.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.hostgate.cli..")
        .check(CLASSES);
  }

  @Test
  void theShellDoesNotKnowTheAnalysisOfScripts() {
    noClasses()
        .that()
        .resideInAPackage("dev.hostgate.shell..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.hostgate.script..")
        .check(CLASSES);
  }

  @ParameterizedTest
  @EnumSource(SideEffect.class)
  void onlyTheRunnerHasSideEffects(SideEffect effect) {
    List<JavaAccess<?>> uses =
        CLASSES.stream()
            .flatMap(type -> type.getAccessesFromSelf().stream())
            .filter(effect::isCausedBy)
            .toList();

    assertThat(uses).as("the runner's own uses, which show that the pattern works").isNotEmpty();
    assertThat(uses)
        .filteredOn(use -> !RUNNER.matcher(use.getOriginOwner().getPackageName()).matches())
        .extracting(JavaAccess::getDescription)
        .isEmpty();
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(topLevelClassesBy(JavaClass::getSimpleName).values())
        .filteredOn(namesakes -> namesakes.size() > 1)
        .isEmpty();
  }

  @Test
  void noPackageIsTooLarge() {
    assertThat(topLevelClassesBy(JavaClass::getPackageName).entrySet())
        .filteredOn(entry -> entry.getValue().size() > MAX_CLASSES_PER_PACKAGE)
        .extracting(Map.Entry::getKey)
        .isEmpty();
  }

  private static Map<String, List<JavaClass>> topLevelClassesBy(Function<JavaClass, String> key) {
    return CLASSES.stream()
        .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
        .collect(groupingBy(key));
  }
}
