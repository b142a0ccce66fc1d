package dev.hostgate.program.cloud;

import com.google.common.base.Ascii;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Ini;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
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

  private final Call call;
  private final Ini config;
  private final Map<String, Text> profile;
  private final @Nullable Text region;

  /** Reads the configuration. The profile and the region are the tool's own choice, or null. */
  public AwsEndpoints(Call call, @Nullable Text profileName, @Nullable Text chosenRegion) {
    this.call = call;
    this.config = Ini.read(call, file(call, "AWS_CONFIG_FILE", "~/.aws/config"));
    Text name =
        Objects.requireNonNullElse(
            Settings.first(profileName, call.firstEnv("AWS_PROFILE", "AWS_DEFAULT_PROFILE")),
            Text.of("default"));
    if (!name.isKnown()) {
      call.unresolved(name.explain("the AWS profile"));
    }
    profile = config.section(name.is("default") ? "default" : "");
    profile.putAll(config.section("profile " + name.chars()));
    profile.putAll(
        Ini.read(call, file(call, "AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials"))
            .section(name.chars()));
    region =
        Settings.first(
            chosenRegion,
            Settings.variable(call, "AWS_REGION", "AWS_DEFAULT_REGION"),
            profile.get("region"));
  }

  private static FileRef file(Call call, String variable, String fallback) {
    return call.fileWithTilde(
        Objects.requireNonNullElse(call.firstEnv(variable), Text.of(fallback)));
  }

  /**
   * Returns the endpoint that replaces the default one of a service such as {@code s3}, or null.
   */
  public @Nullable Text configured(String serviceId) {
    if (isOn("ignore-configured-endpoint-urls")) {
      return null;
    }
    String variable = "AWS_ENDPOINT_URL_" + Ascii.toUpperCase(serviceId).replace('-', '_');
    Text services = profile.get("services");
    Text block =
        services == null
            ? null
            : config.section("services " + services.chars()).get(Ini.normalise(serviceId));
    Matcher nested = NESTED_ENDPOINT.matcher(block == null ? "" : block.chars());
    return Settings.first(
        Settings.variable(call, variable, "AWS_ENDPOINT_URL"),
        block != null && nested.find() ? block.derive(nested.group(1)) : null,
        profile.get("endpoint-url"));
  }

  /**
   * Returns a service's default host. {@code prefix} is what stands before the region; with a final
   * {@code !}, the service has one host for all regions.
   */
  public Text host(String prefix) {
    Text domain = domain();
    if (prefix.endsWith("!")) {
      return domain.is("amazonaws.com") && !(region != null && region.startsWith("us-gov-"))
          ? Text.of(StringUtils.chop(prefix) + ".").plus(domain)
          : Text.unknown("the partition or the kind of endpoint");
    }
    if (region == null) {
      return prefix.equals("s3") || prefix.equals("sts")
          ? Text.of(prefix + ".").plus(domain)
          : Text.unknown("the region, which is not set where hostgate looks");
    }
    return Text.of(prefix + ".").plus(region).plus(".").plus(domain);
  }

  private Text domain() {
    if (isOn("use-fips-endpoint") || isOn("use-dualstack-endpoint")) {
      return Text.unknown("the FIPS or dual-stack endpoint");
    }
    String name = region == null ? "" : region.chars();
    if (name.contains("-iso")
        || name.startsWith("eusc-")
        || name.contains("fips")
        || name.contains("global")) {
      return Text.unknown("the partition of the region");
    }
    return Text.of(name.startsWith("cn-") ? "amazonaws.com.cn" : "amazonaws.com");
  }

  /** Returns the URL for a bucket, or for none, at a given endpoint or at the default one. */
  public Text bucket(@Nullable Text endpoint, @Nullable Text bucket) {
    String settings = profile.getOrDefault("s3", Text.EMPTY).chars().replace(" ", "");
    if (endpoint != null) {
      return settings.contains("addressing_style=virtual") ? inFront(bucket, endpoint) : endpoint;
    }
    if (settings.contains("_endpoint=true")
        || (bucket != null && (bucket.startsWith("arn:") || bucket.endsWith("-s3")))) {
      return Text.unknown("the special endpoint of the bucket");
    }
    return settings.contains("addressing_style=path") ? host("s3") : inFront(bucket, host("s3"));
  }

  /** Makes a bucket's name the first label of a host, if it can be one. */
  public static Text inFront(@Nullable Text bucket, Text endpoint) {
    if (bucket == null || (bucket.isKnown() && !HOST_LABEL.matcher(bucket.chars()).matches())) {
      return endpoint;
    }
    int start = endpoint.contains("://") ? endpoint.chars().indexOf("://") + 3 : 0;
    return endpoint.substring(0, start).plus(bucket).plus(".").plus(endpoint.substring(start));
  }

  /** Reports what getting the profile's credentials takes, short of the instance's metadata. */
  public void reportCredentials(Proxies client) {
    if (profile.containsKey("role-arn") || call.firstEnv("AWS_ROLE_ARN") != null) {
      client.fetch(
          call, Objects.requireNonNullElse(configured("sts"), host("sts")), "the profile's role");
    }
    Text session = profile.get("sso-session");
    Map<String, Text> sso =
        session == null ? profile : config.section("sso-session " + session.chars());
    Text ssoRegion = sso.get("sso-region");
    if (ssoRegion != null) {
      for (String prefix : List.of("oidc.", "portal.sso.")) {
        client.fetch(
            call, Text.of(prefix).plus(ssoRegion).plus(".").plus(domain()), "single sign-on");
      }
    }
    Text process = profile.get("credential-process");
    if (process != null) {
      call.shell(process).via("credential_process").run();
    }
    Text container = Settings.variable(call, "AWS_CONTAINER_CREDENTIALS_FULL_URI");
    if (container != null) {
      client.fetch(call, container);
    }
  }

  private boolean isOn(String key) {
    String variable = "AWS_" + Ascii.toUpperCase(key).replace('-', '_');
    Text value = Settings.first(call.firstEnv(variable), profile.get(key));
    return value != null
        && (value.isKnown() ? Ascii.equalsIgnoreCase(value.chars(), "true") : call.either());
  }
}
