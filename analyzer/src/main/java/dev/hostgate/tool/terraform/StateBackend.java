package dev.hostgate.tool.terraform;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.cloud.AwsEndpoints;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the state is kept: a block, with what {@code -backend-config} or an earlier init adds. */
final class StateBackend {
  private final ToolCall call;
  private final String type;
  private final Map<String, PartialString> settings = new HashMap<>();

  StateBackend(ToolCall call, HclBlock block) {
    this.call = call;
    this.type = block.type().equals("cloud") ? "cloud" : block.label();
    add(block);
  }

  private void add(HclBlock block) {
    settings.putAll(block.attributes());
    for (HclBlock child : block.children()) {
      settings.put(child.type(), PartialString.of("true"));
      child.attributes().forEach((key, value) -> settings.put(child.type() + "." + key, value));
    }
  }

  /** Takes a {@code key=value} or the name of a file. */
  void configure(FileRef folder, PartialString option) {
    int equals = option.indexOf('=');
    if (equals > 0) {
      settings.put(
          option.chars().substring(0, equals),
          option.substring(equals + 1).from("-backend-config"));
    } else if (folder.resolve(option).exists()) {
      add(HclReader.read(call, folder.resolve(option)));
    } else {
      call.unresolved("the file of -backend-config is not there yet");
    }
  }

  /** Takes the settings that {@code init} has saved. */
  void restore(DocumentNode saved) {
    if (!saved.get("type").textOr("").equals(type)) {
      return;
    }
    saved
        .get("config")
        .entries()
        .forEach(
            (key, value) -> {
              restore(key, value);
              value.entries().forEach((inner, nested) -> restore(key + "." + inner, nested));
            });
  }

  private void restore(String key, DocumentNode value) {
    PartialString text = SettingTexts.value(value, key);
    if (text != null) {
      settings.put(key, text);
    }
  }

  void report() {
    switch (type) {
      case "local" -> {}
      case "http" -> {
        fetch(required("address", "TF_HTTP_ADDRESS"));
        fetch(get("lock_address", "TF_HTTP_LOCK_ADDRESS"));
        fetch(get("unlock_address", "TF_HTTP_UNLOCK_ADDRESS"));
      }
      case "cloud", "remote" ->
          fetch(
              SettingTexts.first(
                  get("hostname", "TF_CLOUD_HOSTNAME"), PartialString.of("app.terraform.io")));
      case "consul" -> {
        PartialString address =
            Objects.requireNonNullElse(
                get("address", "CONSUL_HTTP_ADDR"), PartialString.of("127.0.0.1:8500"));
        ProxySelection.GO.fetch(
            call, Url.parse(address, SettingTexts.is(get("scheme"), "https") ? "https" : "http"));
      }
      case "pg" ->
          call.launch(
                  List.of(
                      PartialString.of("pg_isready"),
                      PartialString.of("-d"),
                      required("conn_str", "PG_CONN_STR")))
              .delegate();
      case "s3" -> s3();
      case "gcs" -> {
        fetch(
            SettingTexts.first(
                get(
                    "storage_custom_endpoint",
                    "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT",
                    "GOOGLE_STORAGE_CUSTOM_ENDPOINT"),
                PartialString.of("storage.googleapis.com")));
        fetch(
            get("access_token", "GOOGLE_OAUTH_ACCESS_TOKEN") == null
                ? PartialString.of("oauth2.googleapis.com")
                : null);
        fetch(
            get("impersonate_service_account", "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT") == null
                ? null
                : PartialString.of("iamcredentials.googleapis.com"));
      }
      case "azurerm" -> azure();
      default -> call.unresolved("hostgate does not know the servers of this kind of back end");
    }
  }

  private void s3() {
    AwsEndpoints aws = new AwsEndpoints(call, get("profile"), get("region"));
    aws.reportCredentials(ProxySelection.GO);
    PartialString bucket = required("bucket");
    PartialString endpoint =
        SettingTexts.first(
            get("endpoints.s3"), get("endpoint", "AWS_S3_ENDPOINT"), aws.configured("s3"));
    PartialString server = endpoint == null ? aws.host("s3") : endpoint;
    fetch(
        isOn("use_path_style") || isOn("force_path_style")
            ? server
            : AwsEndpoints.withBucketInHost(bucket, server));
    boolean role =
        get("assume_role") != null
            || get("role_arn") != null
            || get("assume_role_with_web_identity") != null;
    if (role || !isOn("skip_credentials_validation") || !isOn("skip_requesting_account_id")) {
      fetch(
          SettingTexts.first(
              get("endpoints.sts"), get("sts_endpoint"), aws.configured("sts"), aws.host("sts")));
    }
    if (isOn("skip_credentials_validation") && !isOn("skip_requesting_account_id")) {
      fetch(
          SettingTexts.first(
              get("endpoints.iam"), get("iam_endpoint"), aws.configured("iam"), aws.host("iam!")));
    }
    if (get("dynamodb_table") != null) {
      fetch(
          SettingTexts.first(
              get("endpoints.dynamodb"),
              get("dynamodb_endpoint"),
              aws.configured("dynamodb"),
              aws.host("dynamodb")));
    }
    if (isOn("use_fips_endpoint")
        || isOn("use_dualstack_endpoint")
        || get("https_proxy") != null
        || get("http_proxy") != null) {
      call.unresolved("the back end has a proxy or a kind of endpoint that hostgate does not read");
    }
  }

  private void azure() {
    PartialString cloud = get("environment", "ARM_ENVIRONMENT");
    if (cloud != null && !cloud.is("public")) {
      call.unresolved("the back end is not in Azure's public cloud");
      return;
    }
    fetch(required("storage_account_name").plus(".blob.core.windows.net"));
    if (get("access_key", "ARM_ACCESS_KEY") == null && get("sas_token", "ARM_SAS_TOKEN") == null) {
      fetch(PartialString.of("login.microsoftonline.com"));
      fetch(PartialString.of("management.azure.com"));
    }
  }

  private boolean isOn(String key) {
    return SettingTexts.is(get(key), "true");
  }

  private @Nullable PartialString get(String key, String... variables) {
    return SettingTexts.first(settings.get(key), SettingTexts.variable(call, variables));
  }

  private PartialString required(String key, String... variables) {
    return Objects.requireNonNullElse(
        get(key, variables), PartialString.unknown("the back end's " + key + ", which is not set"));
  }

  private void fetch(@Nullable PartialString url) {
    if (url != null) {
      ProxySelection.GO.fetch(call, url, "the " + type + " back end");
    }
  }
}
