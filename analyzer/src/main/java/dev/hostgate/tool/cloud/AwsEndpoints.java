package dev.hostgate.tool.cloud;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where the AWS SDKs send a service's requests, given a profile and the environment. */
public final class AwsEndpoints {
  private static final Pattern HOST_LABEL = Pattern.compile("[a-z0-9][a-z0-9-]{1,61}[a-z0-9]");
  private static final Pattern NESTED_ENDPOINT = Pattern.compile("endpoint_url\\s*=\\s*(\\S+)");

  private final ToolCall call;
  private final IniFile config;
  private final Map<String, PartialString> profile;
  private final @Nullable PartialString region;

  /** Reads the configuration. The profile and the region are the tool's own choice, or null. */
  public AwsEndpoints(
      ToolCall call, @Nullable PartialString profileName, @Nullable PartialString chosenRegion) {
    this.call = call;
    this.config = IniFile.read(call, file(call, "AWS_CONFIG_FILE", "~/.aws/config"));
    PartialString name =
        Objects.requireNonNullElse(
            SettingTexts.first(profileName, call.firstEnv("AWS_PROFILE", "AWS_DEFAULT_PROFILE")),
            PartialString.of("default"));
    if (!name.isKnown()) {
      call.unresolved(name.explain("the AWS profile"));
    }
    profile = config.section(name.is("default") ? "default" : "");
    profile.putAll(config.section("profile " + name.chars()));
    profile.putAll(
        IniFile.read(call, file(call, "AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials"))
            .section(name.chars()));
    region =
        SettingTexts.first(
            chosenRegion,
            SettingTexts.variable(call, "AWS_REGION", "AWS_DEFAULT_REGION"),
            profile.get("region"));
  }

  private static FileRef file(ToolCall call, String variable, String fallback) {
    return call.fileWithTilde(
        Objects.requireNonNullElse(call.firstEnv(variable), PartialString.of(fallback)));
  }

  /**
   * Returns the endpoint that replaces the default one of a service such as {@code s3}, or null.
   */
  public @Nullable PartialString configured(String serviceId) {
    if (isOn("ignore-configured-endpoint-urls")) {
      return null;
    }
    String variable = "AWS_ENDPOINT_URL_" + Ascii.toUpperCase(serviceId).replace('-', '_');
    PartialString services = profile.get("services");
    PartialString block =
        services == null
            ? null
            : config.section("services " + services.chars()).get(IniFile.normalise(serviceId));
    Matcher nested = NESTED_ENDPOINT.matcher(block == null ? "" : block.chars());
    return SettingTexts.first(
        SettingTexts.variable(call, variable, "AWS_ENDPOINT_URL"),
        block != null && nested.find() ? block.derive(nested.group(1)) : null,
        profile.get("endpoint-url"));
  }

  /**
   * Returns a service's default host. {@code prefix} is what stands before the region; with a final
   * {@code !}, the service has one host for all regions.
   */
  public PartialString host(String prefix) {
    PartialString domain = domain();
    if (prefix.endsWith("!")) {
      return domain.is("amazonaws.com") && !(region != null && region.startsWith("us-gov-"))
          ? PartialString.of(StringUtils.chop(prefix) + ".").plus(domain)
          : PartialString.unknown("the partition or the kind of endpoint");
    }
    if (region == null) {
      return prefix.equals("s3") || prefix.equals("sts")
          ? PartialString.of(prefix + ".").plus(domain)
          : PartialString.unknown("the region, which is not set where hostgate looks");
    }
    return PartialString.of(prefix + ".").plus(region).plus(".").plus(domain);
  }

  private PartialString domain() {
    if (isOn("use-fips-endpoint") || isOn("use-dualstack-endpoint")) {
      return PartialString.unknown("the FIPS or dual-stack endpoint");
    }
    String name = region == null ? "" : region.chars();
    if (name.contains("-iso")
        || name.startsWith("eusc-")
        || name.contains("fips")
        || name.contains("global")) {
      return PartialString.unknown("the partition of the region");
    }
    return PartialString.of(name.startsWith("cn-") ? "amazonaws.com.cn" : "amazonaws.com");
  }

  /** Returns the URL for a bucket, or for none, at a given endpoint or at the default one. */
  public PartialString bucket(@Nullable PartialString endpoint, @Nullable PartialString bucket) {
    String settings = profile.getOrDefault("s3", PartialString.EMPTY).chars().replace(" ", "");
    if (endpoint != null) {
      return settings.contains("addressing_style=virtual")
          ? withBucketInHost(bucket, endpoint)
          : endpoint;
    }
    if (settings.contains("_endpoint=true")
        || (bucket != null && (bucket.startsWith("arn:") || bucket.endsWith("-s3")))) {
      return PartialString.unknown("the special endpoint of the bucket");
    }
    return settings.contains("addressing_style=path")
        ? host("s3")
        : withBucketInHost(bucket, host("s3"));
  }

  /** Makes a bucket's name the first label of a host, if it can be one. */
  public static PartialString withBucketInHost(
      @Nullable PartialString bucket, PartialString endpoint) {
    if (bucket == null || (bucket.isKnown() && !HOST_LABEL.matcher(bucket.chars()).matches())) {
      return endpoint;
    }
    int start = endpoint.contains("://") ? endpoint.chars().indexOf("://") + 3 : 0;
    return endpoint.substring(0, start).plus(bucket).plus(".").plus(endpoint.substring(start));
  }

  /** Reports what getting the profile's credentials takes, short of the instance's metadata. */
  public void reportCredentials(ProxySelection client) {
    if (profile.containsKey("role-arn") || call.firstEnv("AWS_ROLE_ARN") != null) {
      client.fetch(
          call, Objects.requireNonNullElse(configured("sts"), host("sts")), "the profile's role");
    }
    PartialString session = profile.get("sso-session");
    Map<String, PartialString> sso =
        session == null ? profile : config.section("sso-session " + session.chars());
    PartialString ssoRegion = sso.get("sso-region");
    if (ssoRegion != null) {
      for (String prefix : List.of("oidc.", "portal.sso.")) {
        client.fetch(
            call,
            PartialString.of(prefix).plus(ssoRegion).plus(".").plus(domain()),
            "single sign-on");
      }
    }
    PartialString process = profile.get("credential-process");
    if (process != null) {
      call.shell(process).via("credential_process").run();
    }
    PartialString container = SettingTexts.variable(call, "AWS_CONTAINER_CREDENTIALS_FULL_URI");
    if (container != null) {
      client.fetch(call, container);
    }
  }

  private boolean isOn(String key) {
    String variable = "AWS_" + Ascii.toUpperCase(key).replace('-', '_');
    PartialString value = SettingTexts.first(call.firstEnv(variable), profile.get(key));
    return value != null
        && (value.isKnown() ? Ascii.equalsIgnoreCase(value.chars(), "true") : call.either());
  }
}
