# shellcheck shell=bash
# Finds a current build and starts a JVM on it, when no server has answered.
#
# target/builds/current names the build in use and is as old as the sources it was made from. A
# build never changes, so rebuilding does not disturb a JVM that is running. Beside its jars it has
# a folder for each JDK that has run it, with that JDK's class-data archive.
#
# An unpacked distribution is one build, which may be read-only. Its class-data archives hold code,
# so they go where the sandbox lets no command write, whatever XDG_STATE_HOME is.
# shellcheck disable=SC2154 # The launcher, caller.sh and client.sh set the variables used here.

load caller
load trusted-path

builds=$root/target/builds
class_archives=
[[ ${HOME-} != /* ]] || class_archives=$HOME/.local/state/hostgate/classes
modules=(grammar registry-defaults analyzer runner)

# The JVM's own messages must stay off standard output, and its files out of the project. With
# -Xrs it would open its attach socket in /tmp at once, through which a command could run code in it.
# Java reports a missing file by an exception, and a call looks for dozens, so their traces are short.
jvm_options=(
  -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx256m -Xss16m -XX:-UsePerfData -Xrs
  -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+SuppressFatalErrorMessage
  -XX:+DisableAttachMechanism -XX:MaxJavaStackTraceDepth=8 "-Dhostgate.launcher=$launcher"
)

answer_with_new_jvm() {
  distrust_project
  find_java
  record_environment
  if ! find_build; then
    load build
    # It prints nothing but, on failure, a hook's denial.
    build_fault=$(update_build </dev/null) || exit "$failure_status"
    [[ -z $build_fault ]] || { printf '%s\n' "$build_fault" && exit; }
  fi
  select_build || fail "the build in $builds is incomplete: delete that folder and try again"
  if wants_server "$@"; then
    load server
    { find_server "$java" || { start_server && find_server "$java"; }; } &&
      [[ $server != "$asked" ]] && ask_server "$@" && return
  fi
  if [[ $subcommand == run ]]; then
    [[ -n $status_pipe ]] || load run
    # This JVM may stay as the command's proxy, which must outlast a Ctrl-C that the command traps.
    read_plan < <(trap '' INT QUIT TERM HUP && exec_jvm "$@")
  elif [[ -n $agent ]]; then
    # A hook is over before most compiled code would have paid for itself.
    jvm_options+=(-XX:CompileThresholdScaling=4)
    exec_jvm "$@" < <(printf %s "$hook_input")
  else
    exec_jvm "$@"
  fi
}

# An agent runs the command when its hook takes too long, so the work is done in a child, which is
# given up at the deadline. A build goes on regardless. An answer is one whole line, or none.
answer_hook_in_time() {
  local answer
  if ((SECONDS < deadline)); then
    exec 3< <(exec 2>/dev/null </dev/null && answer_with_new_jvm "$@")
    if IFS= read -r -t $((deadline - SECONDS)) answer <&3 && [[ $answer == '{'*'}' ]]; then
      printf '%s\n' "$answer"
      exit 0
    fi
    kill -s KILL $! 2>/dev/null
  fi
  ((SECONDS < deadline)) || fail "there was no answer within $deadline seconds"
  fail 'the JVM ended without an answer'
}

# Succeeds if there is a build of the present sources that has been prepared for this JDK.
find_build() {
  { is_distribution || sources_are_built; } && select_build && [[ -n $jdk_folder ]]
}

is_distribution() {
  [[ $scripts == "$root/shell" ]]
}

# Folders are compared too: deleting or renaming a file makes its folder newer.
sources_are_built() {
  local module sources=("$root/pom.xml" "$root/.mvn")
  for module in "${modules[@]}"; do
    sources+=("$root/$module/pom.xml" "$root/$module/src/main")
  done
  [[ -f $builds/current && -z $(exec find "${sources[@]}" -newer "$builds/current" -print -quit 2>&1) ]]
}

# Sets build, and jdk_folder if the build has one for this JDK.
select_build() {
  local name candidate
  jdk_folder=
  if is_distribution; then
    build=$root
    [[ -n $class_archives ]] || return 0
    for candidate in "$class_archives"/jdk.*; do
      [[ ! -O $candidate || ! $candidate/java -ef $java || ! $candidate/jar -ef $build/hostgate.jar ||
        $candidate/stamp -nt $build/hostgate.jar || $candidate/stamp -ot $build/hostgate.jar ]] ||
        jdk_folder=$candidate
    done
    return 0
  fi
  [[ -f $builds/current ]] && read -r name <"$builds/current" || return 1
  build=$builds/$name
  for candidate in "$build"/jdk.*; do
    [[ ! $candidate/java -ef $java ]] || jdk_folder=$candidate
  done
  [[ -f $build/hostgate.jar ]]
}

# Replaces this process with the JVM, given hostgate's arguments.
exec_jvm() {
  # Were standard input closed, the JVM would open a file of its own there and read that.
  [[ -e /dev/fd/0 ]] || exec </dev/null
  use_class_archive
  exec_java "${jvm_options[@]}" -jar "$build/hostgate.jar" <(write_invocation "$@")
}

use_class_archive() {
  [[ -z $jdk_folder || ! -f $jdk_folder/classes.jsa ]] ||
    jvm_options+=("-XX:SharedArchiveFile=$jdk_folder/classes.jsa")
}

# The JVM gets none of the caller's environment, which could hold JAVA_TOOL_OPTIONS and the like.
# It encodes file names by the locale, so that must be a UTF-8 one.
exec_java() {
  exec /usr/bin/env -i LC_ALL=C.UTF-8 "$java" "$@"
}
