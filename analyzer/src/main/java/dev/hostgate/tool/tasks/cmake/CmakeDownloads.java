package dev.hostgate.tool.tasks.cmake;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Reports what a declaration downloads. An address that is not known is left to be opaque. */
record CmakeDownloads(ToolCall call) {
  private static final Map<String, String> FORGES =
      Map.of(
          "gh", "https://github.com/",
          "GITHUB_REPOSITORY", "https://github.com/",
          "gl", "https://gitlab.com/",
          "GITLAB_REPOSITORY", "https://gitlab.com/",
          "bb", "https://bitbucket.org/",
          "BITBUCKET_REPOSITORY", "https://bitbucket.org/");

  /** Takes the keywords of {@code ExternalProject_Add}, which FetchContent and CPM share. */
  void declared(List<String> arguments, String place) {
    String keyword = "";
    for (String word : arguments) {
      if (isKeyword(word)) {
        keyword = word;
      } else if (keyword.equals("URL")) {
        transfer(word, place);
      } else if (keyword.equals("GIT_REPOSITORY") || FORGES.containsKey(keyword)) {
        fetchWithGit(FORGES.getOrDefault(keyword, "") + word, place);
      } else if (keyword.equals("SVN_REPOSITORY") || keyword.equals("HG_REPOSITORY")) {
        String tool = Ascii.toLowerCase(StringUtils.substringBefore(keyword, '_'));
        call.launch(PartialString.listOf(tool, tool.equals("hg") ? "clone" : "checkout", word))
            .via(place)
            .delegate();
      }
    }
  }

  /** Takes the arguments of {@code CPMAddPackage}, which may start with a short form. */
  void packaged(List<String> arguments, String place) {
    List<String> rest = new ArrayList<>(arguments);
    rest.remove("URI");
    String first = rest.isEmpty() ? "" : rest.get(0);
    String forge = FORGES.get(StringUtils.substringBefore(first, ':'));
    if (forge != null && first.contains(":")) {
      fetchWithGit(forge + StringUtils.substringAfter(first, ':'), place);
    } else if (first.matches(".*\\.git([@#].*)?")) {
      fetchWithGit(first, place);
    } else {
      transfer(first, place);
    }
    declared(arguments, place);
  }

  void transfer(String url, String place) {
    if (Url.isNetworkUrl(PartialString.of(url))
        && Url.parse(PartialString.of(url), "https").host().isKnown()) {
      ProxySelection.CURL.fetch(call, PartialString.of(url), place);
    }
  }

  private void fetchWithGit(String url, String place) {
    PartialString address = PartialString.of(url);
    if (address.isKnown()
        || (Url.isNetworkUrl(address) && Url.parse(address, "https").host().isKnown())) {
      PackageDownloads.fetchWithGit(call, address, place);
    }
  }

  private static boolean isKeyword(String word) {
    return word.length() > 2 && word.matches("[A-Z][A-Z\\d_]++");
  }
}
