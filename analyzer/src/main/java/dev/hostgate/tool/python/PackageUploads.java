package dev.hostgate.tool.python;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where distributions are published. */
final class PackageUploads {
  static final PartialString PYPI =
      PartialString.of("https://upload.pypi.org").from("the default repository");

  private static final PartialString TEST_PYPI =
      PartialString.of("https://test.pypi.org").from("the test repository");

  private PackageUploads() {}

  /**
   * Reports an upload to a repository, given by name or by URL; null is PyPI. {@code configured}
   * gives the URL that the tool's own settings have for a name.
   */
  static void report(
      ToolCall call,
      @Nullable PartialString repository,
      Function<String, @Nullable PartialString> configured) {
    PartialString name = repository == null ? PartialString.of("pypi") : repository;
    PartialString url =
        Url.isNetworkUrl(name) || !name.isKnown() ? name : configured.apply(name.chars());
    if (url == null) {
      url =
          switch (Ascii.toLowerCase(name.chars())) {
            case "pypi", "main" -> PYPI;
            case "testpypi", "test" -> TEST_PYPI;
            default -> null;
          };
    }
    if (url != null) {
      ProxySelection.PYTHON.fetch(call, url);
    }
  }
}
