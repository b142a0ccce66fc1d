# shellcheck shell=bash
# Makes the builds that prepare.sh finds. Meant for a subshell: it changes folder and environment.
# shellcheck disable=SC2154 # prepare.sh sets the variables used here.

update_build() {
  if is_distribution; then
    prepare_distribution
    return
  fi
  mkdir -p "$builds" 2>/dev/null
  if [[ ! -w $builds ]]; then
    sources_are_built ||
      fail "hostgate must be built, but $builds cannot be written: run it once as the owner of $root"
    check_java_version
    return
  fi
  exec 9>"$builds/lock"
  lock_descriptor_9 || fail "cannot lock $builds/lock: flock or perl is needed"
  cd -P "$root" || exit
  # Another call may have done the work while this one waited for the lock.
  find_build && return
  check_java_version
  if ! sources_are_built || ! select_build; then
    compile
  fi
  select_build && prepare_jdk "$build"
}

prepare_distribution() {
  local old
  check_java_version
  umask 077
  [[ -n $class_archives ]] && mkdir -p "$class_archives" 2>/dev/null && [[ -w $class_archives ]] &&
    exec 9>"$class_archives/lock" && lock_descriptor_9 || return 0
  find_build && return
  for old in "$class_archives"/jdk.*; do
    ! is_outdated "$old" || rm -rf "$old"
  done
  prepare_jdk "$class_archives"
}

# The kernel drops the lock when its holder dies. macOS has perl but no flock.
lock_descriptor_9() {
  if type -P flock >/dev/null; then
    flock 9
  else
    perl -e 'use Fcntl ":flock"; flock(STDIN, LOCK_EX) or exit 1' <&9
  fi
}

# Also sets java_home, so that Maven uses the same JDK.
check_java_version() {
  local properties version='java\.specification\.version = ([0-9]+)' home=$'java\\.home = ([^\n]+)'
  properties=$(run_java -XshowSettings:properties -version 2>&1)
  [[ $properties =~ $version ]] || fail "$java does not start: $jdk_remedy"
  ((BASH_REMATCH[1] >= 17)) || fail "$java is too old: $jdk_remedy"
  [[ $properties =~ $home ]] && java_home=${BASH_REMATCH[1]}
}

compile() {
  [[ -x $java_home/bin/javac ]] || fail "$java_home has no compiler: $jdk_remedy"
  [[ -x $(type -P mvn) ]] ||
    fail 'Maven was not found, and hostgate must be built: install it (Debian: apt-get install maven)'
  local compiler=${CC:-cc}
  type -P "${compiler%% *}" >/dev/null ||
    fail "no C compiler was found as ${compiler%% *}, and hostgate must be built: install one (Debian: apt-get install gcc libc6-dev; macOS: xcode-select --install)"
  echo 'hostgate: building...' >&2
  local new module log=$builds/maven.log
  new=$(mktemp -d "$builds/build.XXXXXX") || exit
  # Written first, so that a source edited during the build counts as newer.
  : >"$new/stamp"
  for module in "${modules[@]}"; do
    # Maven would keep the copy of a resource that has been deleted.
    find "$module/target/launcher/classes" -type f ! -name '*.class' -delete 2>/dev/null
  done
  if ! run_maven >"$log" 2>&1 9>&-; then
    rm -rf "$new"
    # Maven's general advice, which follows the cause, is left out.
    sed -e '/^\[ERROR\] -> \[Help/,$d' -e 20q "$log" >&2
    fail "the build failed; Maven's full output is in $log"
  fi
  chmod go+rx "$new"
  cp -R runner/target/launcher/{hostgate,hostgate.jar,lib} "$new" ||
    fail "cannot write the build to $new"
  ln -sfn "${new##*/}" "$builds/current"
  remove_old_builds
}

# mvn is a shell script, and would take functions and options from the caller's environment.
run_maven() {
  local entry removals=()
  while IFS= read -r -d '' entry; do
    case ${entry%%=*} in
      BASH_* | ENV | CDPATH | SHELLOPTS | BASHOPTS | CLASSPATH | *JAVA*_OPTIONS | \
        MAVEN_ARGS | MAVEN_BASEDIR | MAVEN_CONFIG) removals+=(-u "${entry%%=*}") ;;
    esac
  done < <(/usr/bin/env -0)
  /usr/bin/env "${removals[@]}" LC_ALL=C.UTF-8 PATH="$PATH" JAVA_HOME="$java_home" \
    mvn -B -q --no-transfer-progress -Dstyle.color=never -Dquick -Plauncher -pl runner -am package
}

# The two builds before this one stay, since a JVM that is still running opens its jars lazily.
remove_old_builds() {
  local old
  (cd "$builds" && ls -dt build.*) | tail -n +4 | while read -r old; do
    rm -rf "${builds:?}/$old"
  done
}

# Archives the classes that typical calls load, in a new folder under $1. Without an archive hostgate
# is merely slower, so a failure here is not an error.
prepare_jdk() {
  # shellcheck disable=SC2016
  local folder sample='cd . && for i in a b; do curl -sS "https://$i.test/$(date)" | grep -c x; done
    git push; npm install; pip install x; ssh a.test true; python3 x.py >out'
  folder=$(mktemp -d "$1/jdk.XXXXXX") && chmod go+rx "$folder" || exit
  {
    set_stage
    (cd "$folder/stage" && run_java "@$scripts/jvm.options" "-XX:DumpLoadedClassList=$folder/classes.txt" \
      -jar "$build/hostgate.jar" --warm-up "$PATH" "$sample")
    rm -rf "$folder/stage"
    run_java "@$scripts/jvm.options" -Xshare:dump "-XX:SharedClassListFile=$folder/classes.txt" \
      "-XX:SharedArchiveFile=$folder/classes.jsa" -cp "$build/hostgate.jar" ||
      rm -f "$folder/classes.jsa"
  } >"$folder/log" 2>&1 9>&-
  ln -s "$build/hostgate.jar" "$folder/jar"
  touch -r "$build/hostgate.jar" "$folder/stamp"
  # Link to the JDK itself where possible: /usr/bin/java may lead to another one tomorrow.
  [[ ! $java -ef $java_home/bin/java ]] || java=$java_home/bin/java
  ln -s "$java" "$folder/java"
}

# Makes a small repository for dev.hostgate.cli.WarmupCalls.
set_stage() (
  mkdir -p "$folder"/stage/{.git/{objects,refs},.github/workflows} && cd "$folder/stage" || exit
  echo 'ref: refs/heads/main' >.git/HEAD
  printf '[remote "origin"]\nurl = a.test:x\n' >.git/config
  echo out >.gitignore
  # Real scripts bring in the classes for loops, arrays, patterns and the like.
  cp "$scripts"/*.sh .
  printf 'f() {\n%s\n}\nf\n' "$sample" >a.sh
  # shellcheck disable=SC2016
  echo 'alias l=ls; shopt -s extglob; while getopts a: o; do [[ $o =~ ^(a)[b-c]$ ]]; done; read -ra b <<<"a b"
    echo a | sed "s/^a$/b/" | tr a b | sort | uniq | cut -f1 | awk "{print}" | xargs echo; tar xf a; unzip a
    find . -name a; sudo apt-get install a; eval "c=${b[*]^}"; printf %q "$c"; wget a.test; docker pull a' >b.sh
  # shellcheck disable=SC2016
  printf '```sh\ncurl a.test\n```\n' >AGENTS.md
  printf 'jobs:\n  a:\n    steps:\n      - run: curl a.test\n' >.github/workflows/a.yml
)

# As the launcher does, this keeps JAVA_TOOL_OPTIONS and the like from the JVM.
run_java() {
  /usr/bin/env -i LC_ALL=C.UTF-8 "$java" "$@"
}
