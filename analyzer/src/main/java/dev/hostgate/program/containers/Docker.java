package dev.hostgate.program.containers;

import dev.hostgate.data.Data;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.git.Words;
import dev.hostgate.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The model of docker, and of podman, nerdctl and buildah, which copy its command line. */
public final class Docker implements Model {
  static final OptionTable GLOBAL =
      OptionTable.of(
          """
          --config= -c|--context|--connection= -H|--host|--url= -l|--log-level= --tlscacert= --tlscert=
          --tlskey= -D|--debug --tls|--tlsverify --help|-h|--version|-v -r|--remote --identity=
          --root= --runroot= --runtime= --storage-driver= --storage-opt= --cgroup-manager= --tmpdir=
          --events-backend= --syslog -n|--namespace= -a|--address= --snapshotter= --insecure-registry
          """,
          Style.STOP_AT_OPERAND,
          Style.SHORT_EQUALS);

  private static final OptionTable TRANSFER =
      OptionTable.of(
          """
          --help -q|--quiet --platform= -a|--all-tags|--all --disable-content-trust --tls-verify
          --authfile= --creds= --cert-dir= --arch= --os= --variant= --retry= --retry-delay= --format=
          --digestfile= --policy= -u|--username= -p|--password= --password-stdin -v|--verbose
          -f|--filter= --limit= --no-trunc --list-tags --insecure --amend --purge --raw --rm
          --compression-format= --remove-signatures --sign-by= -t|--tag= --append --dry-run --builder=
          """,
          Style.SHORT_EQUALS);
  private static final OptionTable RUN =
      OptionTable.of(
          """
          --add-host= --annotation= -a|--attach= --blkio-weight= --blkio-weight-device= --cap-add=
          --cap-drop= --cgroup-parent= --cgroupns= --cidfile= --cpu-count= --cpu-percent= --cpu-period=
          --cpu-quota= --cpu-rt-period= --cpu-rt-runtime= -c|--cpu-shares= --cpus= --cpuset-cpus=
          --cpuset-mems= --detach-keys= --device= --device-cgroup-rule= --device-read-bps=
          --device-read-iops= --device-write-bps= --device-write-iops= --dns= --dns-option|--dns-opt=
          --dns-search= --domainname= --entrypoint= -e|--env= --env-file= --expose= --gpus= --group-add=
          --health-cmd= --health-interval= --health-retries= --health-start-interval= --health-timeout=
          --health-start-period= -h|--hostname= --ip= --ip6= --io-maxbandwidth= --io-maxiops=
          --ipc= --isolation= --kernel-memory=
          -l|--label= --label-file= --link= --link-local-ip= --log-driver= --log-opt= --mac-address=
          -m|--memory= --memory-reservation= --memory-swap= --memory-swappiness= --mount= --name=
          --network|--net= --network-alias|--net-alias= --oom-score-adj= --pid= --pids-limit= --platform=
          -p|--publish= --pull= --restart= --runtime= --security-opt= --shm-size= --stop-signal=
          --stop-timeout= --storage-opt= --sysctl= --tmpfs= --ulimit= -u|--user= --userns= --uts=
          -v|--volume= --volume-driver= --volumes-from= -w|--workdir= -d|--detach --help --init
          -i|--interactive --no-healthcheck --oom-kill-disable --privileged -P|--publish-all -q|--quiet
          --read-only --rm --sig-proxy -t|--tty --use-api-socket --disable-content-trust
          --pod= --secret= --arch= --os= --authfile= --creds= --uidmap= --gidmap= --systemd= --tz=
          --cgroups= --sdnotify= --timeout= --umask= --replace --rmi --tls-verify --env-host --no-hosts
          --http-proxy --replicas= --mode= --constraint= --with-registry-auth
          """,
          Style.STOP_AT_OPERAND,
          Style.SHORT_EQUALS);
  private static final OptionTable BUILD =
      OptionTable.of(
          """
          --add-host= --allow= --annotation= --attest= --build-arg= --build-context= --builder=
          --cache-from= --cache-to= --call= --check --cgroup-parent= --cpu-period= --cpu-quota=
          -c|--cpu-shares= --cpuset-cpus= --cpuset-mems= -f|--file= --iidfile= --isolation= --label=
          -m|--memory= --memory-swap= --metadata-file= --network= --no-cache-filter= -o|--output=
          --platform= --progress= --provenance= --sbom= --secret= --security-opt= --shm-size= --ssh=
          -t|--tag= --target= --ulimit= --compress --force-rm --no-cache --pull -q|--quiet --rm --squash
          --load --push --help|-h -D|--debug --layers --format= --arch= --os= --manifest= --authfile=
          --tls-verify --squash-all -v|--volume= --jobs= --pull-always --pull-never --ignorefile=
          """,
          Style.SHORT_EQUALS);

  /** Words that only group subcommands, as in {@code docker image pull}. */
  private static final Set<String> GROUPS = Words.setOf("image container buildx builder service");

  private static final Set<String> WITHOUT_ENGINE = Words.setOf("help completion logout init");
  private static final Set<String> RUNNING_CODE = Words.setOf("exec start restart attach unshare");
  private static final Set<String> ENGINE_ONLY =
      Words.setOf(
          """
          checkpoint commit config containers cp diff du events exists export generate healthcheck
          history images info inspect kill list load logs ls mount network node pause pod port prune ps
          remove rename rm rmi save scale secret stats stop system top tree umount unmount unpause untag
          update use version volume wait
          """);

  private final boolean podman;

  public Docker(Data entry) {
    this.podman = entry.get("registriesConf").isTrue();
  }

  @Override
  public void analyse(Call call) {
    if (call.program().endsWith("-compose")) {
      Options none = GLOBAL.parse(List.of());
      Compose.run(new Images(call, podman), call.args(), () -> Daemon.contact(call, none, podman));
      return;
    }
    Options global = GLOBAL.parse(call.args());
    List<Text> words = global.operands();
    String group =
        !words.isEmpty() && GROUPS.contains(words.get(0).chars()) ? words.get(0).chars() : "";
    words = Words.after(group.isEmpty() ? 0 : 1, words);
    if (words.isEmpty() || global.has("--help") || WITHOUT_ENGINE.contains(words.get(0).chars())) {
      return;
    }
    Text action = words.get(0);
    List<Text> args = Words.after(1, words);
    if (action.is("--help") || (!args.isEmpty() && args.get(0).is("--help"))) {
      return;
    }
    global.reportDoubts(call);
    Images images = new Images(call, podman);
    if (action.is("context")) {
      Daemon.changeContext(call, global, args);
    } else if (action.is("compose")) {
      Compose.run(images, args, () -> Daemon.contact(call, global, podman));
    } else {
      Daemon.contact(call, global, podman);
      if (!group.startsWith("build") || !action.is("create")) {
        subcommand(images, action, args);
      }
    }
  }

  private static void subcommand(Images images, Text action, List<Text> args) {
    Call call = images.call();
    switch (action.chars()) {
      case "pull" -> TRANSFER.parse(call, args).operands().forEach(images::pull);
      case "push" -> {
        // Podman takes the destination as a second operand.
        List<Text> operands = TRANSFER.parse(call, args).operands();
        Words.after(Math.max(0, operands.size() - 1), operands).forEach(images::push);
      }
      case "login" -> images.server(Words.at(0, TRANSFER.parse(call, args).operands()));
      case "search" -> TRANSFER.parse(call, args).operands().forEach(term -> search(images, term));
      case "run", "create", "from" -> run(images, action, RUN.parse(call, args));
      case "build", "bud", "b" -> build(images, BUILD.parse(call, args));
      case "tag" -> Words.after(1, args).forEach(images::built);
      case "import" ->
          args.stream()
              .filter(Url::isNetworkUrl)
              .limit(1)
              .forEach(url -> Dockerfile.fetch(call, url, "import"));
      case "manifest", "imagetools", "plugin" -> onImages(images, args);
      default -> {
        if (RUNNING_CODE.contains(action.chars())) {
          call.opaque();
        } else if (!ENGINE_ONLY.contains(action.chars())) {
          call.unresolved(
              action.isKnown()
                  ? "hostgate does not read where this subcommand of " + call.program() + " goes"
                  : action.explain("the subcommand"));
        }
      }
    }
  }

  private static void search(Images images, Text term) {
    if (images.call().program().equals("docker") && term.isKnown() && !term.contains(".")) {
      images.call().contact(Url.parse(Text.of("index.docker.io"), "https"), "Docker Hub's search");
    } else {
      images.push(term);
    }
  }

  private static void onImages(Images images, List<Text> args) {
    Text action = Words.at(0, args);
    if (action != null
        && !Set.of("ls", "rm", "annotate", "enable", "disable").contains(action.chars())) {
      Options options = TRANSFER.parse(images.call(), Words.after(1, args));
      Words.concat(options.operands(), options.values("--tag")).stream()
          .filter(image -> !image.contains("="))
          .forEach(images::push);
    }
  }

  private static void run(Images images, Text action, Options options) {
    Text image = Words.at(0, options.operands());
    if (image == null || options.has("--help")) {
      return;
    }
    boolean inContainer = action.is("run") && images.call().program().equals("buildah");
    Text policy = Objects.requireNonNullElse(options.value("--pull"), Text.of("missing"));
    if (!policy.is("never") && !inContainer && !image.is("scratch")) {
      if (policy.is("missing")) {
        images.need(image);
      } else {
        images.pull(image);
      }
    }
    if (action.is("run")) {
      images.call().opaque();
      if (!images.call().knowsMachine()) {
        ContainerCommand.follow(images.call(), options);
      }
    }
  }

  private static void build(Images images, Options options) {
    Call call = images.call();
    if (options.has("--help")) {
      return;
    }
    Set<String> contexts = new HashSet<>();
    for (Text pair : options.values("--build-context")) {
      contexts.add(pair.split('=').get(0).chars());
      namedContext(images, pair.substring(pair.indexOf('=') + 1), "--build-context");
    }
    Text file = options.value("--file");
    new Dockerfile(images, buildArguments(call, options.values("--build-arg")), contexts)
        .build(
            call.cwd(),
            Objects.requireNonNullElse(Words.at(0, options.operands()), Text.of(".")),
            file == null ? null : file.is("-") ? call.stdin() : call.file(file));
    for (String option : List.of("--cache-from", "--cache-to")) {
      options.values(option).forEach(cache -> cache(images, cache, option));
    }
    boolean push = options.has("--push");
    for (Text output : options.values("--output")) {
      if (output.contains("type=registry") || output.contains("push=true")) {
        push = true;
        fields(output, "name").forEach(name -> images.push(name, "--output"));
      }
    }
    for (Text tag : options.values("--tag")) {
      if (push) {
        images.push(tag, "--tag");
      }
      images.built(tag);
    }
  }

  /** Reads {@code NAME=value}; a bare name takes its value from the environment. */
  static Map<String, Text> buildArguments(Call call, List<Text> pairs) {
    Map<String, Text> values = new HashMap<>();
    for (Text pair : pairs) {
      Text name = pair.split('=').get(0);
      Text value = pair.contains("=") ? pair.substring(name.length() + 1) : call.env(name.chars());
      if (!name.isKnown()) {
        call.unresolved(name.explain("the name of a build argument"));
      } else if (value != null) {
        values.put(name.chars(), value.from("the build argument " + name));
      }
    }
    return values;
  }

  static void namedContext(Images images, Text source, String step) {
    if (source.startsWith("docker-image://")) {
      images.pull(source.substring("docker-image://".length()), step);
    } else if (Dockerfile.isRemote(source)) {
      Dockerfile.fetch(images.call(), source, step);
    }
  }

  static void cache(Images images, Text cache, String step) {
    if (!cache.contains("=")) {
      images.pull(cache, step);
    } else if (cache.contains("ref=")) {
      fields(cache, "ref").forEach(image -> images.pull(image, step));
    } else if (!cache.contains("type=local") && !cache.contains("type=inline")) {
      images.call().unresolved("hostgate does not read where the cache of " + step + " is");
    }
  }

  private static List<Text> fields(Text list, String key) {
    return list.split(',').stream()
        .filter(field -> field.startsWith(key + "="))
        .map(field -> field.substring(key.length() + 1))
        .toList();
  }
}
