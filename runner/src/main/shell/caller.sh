# shellcheck shell=bash
# What a new JVM is told of the launcher's caller.
# shellcheck disable=SC2154 # The launcher and client.sh set the variables used here.

# Keeps the environment as it was before bash adjusted it. Without /proc the launcher has done that.
record_environment() {
  local entry
  [[ -r /proc/self/environ ]] || return 0
  caller_environment=()
  while IFS= read -r -d '' entry; do
    caller_environment+=("$entry")
  done </proc/self/environ
}

# Writes the call in the form that dev.hostgate.cli.Invocation reads. The JVM would decode its own
# arguments and environment by the locale, and lose bytes.
write_invocation() {
  printf '%s\0' "$PWD" "$caller_terminals" "$#" "$@" "${caller_environment[@]}"
}

find_java() {
  jdk_remedy='install a JDK, version 17 or later (Debian: apt-get install default-jdk-headless), or point JAVA_HOME at one'
  if [[ -n ${JAVA_HOME-} ]]; then
    java=$JAVA_HOME/bin/java
    [[ -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java: $jdk_remedy"
    return
  fi
  local rest=$PATH:
  while [[ -n $rest ]]; do
    java=${rest%%:*}/java
    rest=${rest#*:}
    [[ ! -f $java || ! -x $java ]] || return 0
  done
  fail "Java was not found: $jdk_remedy"
}
