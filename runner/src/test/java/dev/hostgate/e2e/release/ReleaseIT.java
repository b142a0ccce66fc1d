package dev.hostgate.e2e.release;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The tests of what {@code ./release} builds. As one class they share a JVM, and so one build. */
@Tag("full")
class ReleaseIT {
  @Nested
  class Contents extends PackageContents {}

  @Nested
  class Installed extends InstalledPackages {}
}
