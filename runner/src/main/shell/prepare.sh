# shellcheck shell=bash
# Finds Java and a current build, making that first if need be. The launcher runs this, with the
# path that users call, only when it has to start a JVM. It prints Java's path, the build's folder,
# the class-data archive or nothing, and the user's own Java or nothing, each ended by NUL; or else
# why it failed, with the status 1.
#
# target/builds/current links to the build in use, whose stamp is as old as the sources that it was
# made from. A build never changes, so rebuilding does not disturb a JVM that is running. It has a
# folder for each JDK that has run it, with that JDK's class-data archive.
#
# An unpacked distribution is one build, which may be read-only. Its class-data archives hold code,
# so they go where the sandbox lets no command write, whatever XDG_STATE_HOME is.
set +o posix
unset BASH_COMPAT FUNCNEST TMOUT
LC_ALL=C
root=${1%/*} scripts=${0%/*}
builds=$root/target/builds
class_archives=
[[ ${HOME-} != /* ]] || class_archives=$HOME/.local/state/hostgate/classes
modules=(grammar registry-defaults analyzer runner)
jdk_remedy='install a JDK, version 17 or later (Debian: apt-get install default-jdk-headless), or point JAVA_HOME at one'

fail() {
  printf %s "$1"
  exit 1
}

# Takes relative folders and the project's own out of PATH, so that the project cannot supply the
# programs that hostgate runs. The home folder and / are too wide to count as a project.
distrust_project() {
  local project=$PWD rest=$PATH: folder trusted=
  while [[ $project == /* && ! -e $project/.git && ! -e $project/.hostgate ]]; do
    project=${project%/*}
  done
  project=${project:-$PWD}
  [[ ! $project -ef ${HOME-} ]] || project=/
  while [[ -n $rest ]]; do
    folder=${rest%%:*}
    rest=${rest#*:}
    case $folder/ in
      / | "$project"/*) ;;
      /*) trusted+=$folder: ;;
    esac
  done
  PATH=$trusted/usr/bin:/bin
  [[ ${JAVA_HOME-} == /* && $JAVA_HOME/ != "$project"/* ]] || unset JAVA_HOME
}

# Sets user_java to the Java of JAVA_HOME, or else to the first on PATH, or else to nothing.
find_user_java() {
  local rest=$PATH:
  if [[ -n ${JAVA_HOME-} ]]; then
    user_java=$JAVA_HOME/bin/java
    [[ -x $user_java ]] || user_java=
    return
  fi
  while [[ -n $rest ]]; do
    user_java=${rest%%:*}/java
    rest=${rest#*:}
    [[ ! -f $user_java || ! -x $user_java ]] || return 0
  done
  user_java=
}

# A distribution that brings a Java runtime uses no other.
find_java() {
  find_user_java
  if is_distribution && [[ -d $root/runtime ]]; then
    java=$root/runtime/bin/java
    jdk_remedy="it needs x86-64 with a recent glibc, libstdc++ and zlib. To use your own Java, version 17 or later, delete $root/runtime"
  elif [[ -n $user_java ]]; then
    java=$user_java
  elif [[ -n ${JAVA_HOME-} ]]; then
    fail "JAVA_HOME is $JAVA_HOME, which has no bin/java: $jdk_remedy"
  else
    fail "Java was not found: $jdk_remedy"
  fi
}

# Succeeds if there is a build of the present sources that has been prepared for this JDK.
find_build() {
  { is_distribution || sources_are_built; } && select_build && [[ -n $jdk_folder ]]
}

is_distribution() {
  [[ -f $root/hostgate.jar ]]
}

# Folders are compared too: deleting or renaming a file makes its folder newer.
sources_are_built() {
  local module stamp=$builds/current/stamp sources=("$root/pom.xml" "$root/.mvn")
  for module in "${modules[@]}"; do
    sources+=("$root/$module/pom.xml" "$root/$module/src/main")
  done
  [[ -f $stamp && -z $(exec find "${sources[@]}" -newer "$stamp" -print -quit 2>&1) ]]
}

# Succeeds if the jar or the Java that a class-data folder was made for is gone, or if an upgrade has
# replaced the jar.
is_outdated() {
  [[ ! -e $1/jar || ! -e $1/java || $1/stamp -nt $1/jar || $1/stamp -ot $1/jar ]]
}

# Sets build, and jdk_folder if the build has one for this JDK.
select_build() {
  local candidate
  jdk_folder=
  if is_distribution; then
    build=$root
    [[ -n $class_archives ]] || return 0
    for candidate in "$class_archives"/jdk.*; do
      [[ ! -O $candidate || ! $candidate/java -ef $java || ! $candidate/jar -ef $build/hostgate.jar ]] ||
        is_outdated "$candidate" || jdk_folder=$candidate
    done
    return 0
  fi
  for build in "$builds"/build.*; do
    [[ $build -ef $builds/current ]] || continue
    for candidate in "$build"/jdk.*; do
      [[ ! $candidate/java -ef $java ]] || jdk_folder=$candidate
    done
    [[ -f $build/hostgate.jar && -x $build/hostgate ]]
    return
  done
  return 1
}

distrust_project
find_java
if ! find_build; then
  # shellcheck source=runner/src/main/shell/build.sh
  source "$scripts/build.sh" || fail "$scripts/build.sh is damaged"
  (update_build) || exit 1
fi
select_build || fail "the build in $builds is incomplete: delete that folder and try again"
archive=$jdk_folder/classes.jsa
[[ -n $jdk_folder && -f $archive ]] || archive=
printf '%s\0' "$java" "$build" "$archive" "$user_java"
