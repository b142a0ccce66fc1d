# shellcheck shell=bash
# Starts the resident JVM. dev.hostgate.server.ServerFolder describes its folder.
# shellcheck disable=SC2154 # The launcher, client.sh and jvm.sh set the variables used here.

# Each set of namespaces needs a server of its own, and some callers make a new set for each call.
max_servers=8

# Succeeds once a new server is ready. Of many callers at once only one starts it, and after a
# failure nobody tries again for a minute.
start_server() {
  local name=${root//[!A-Za-z0-9]/_} marker ready
  marker=$runtime/servers/starting${name:${#name}>200?${#name}-200:0}
  make_runtime_folder && has_room_for_server || return
  [[ ! -e $marker ]] || find "$marker" -mmin +1 -delete 2>/dev/null
  if ! (set -C && echo $$ >"$marker") 2>/dev/null; then
    load queue && await_start "$marker"
    return
  fi
  # The server says "ready", and takes the marker away.
  read -r -t 10 ready < <(exec 2>/dev/null </dev/null && spawn_server) && [[ $ready == ready ]] && return
  echo failed 2>/dev/null >"$marker"
  return 1
}

# Succeeds if the runtime folder is this user's own and within reach, as it is not in the sandbox.
make_runtime_folder() {
  [[ -e $runtime ]] || mkdir -m 700 "$runtime" 2>/dev/null
  [[ -O $runtime && ! -L $runtime && -w $runtime ]] || return
  [[ -e $runtime/servers ]] || mkdir -m 700 "$runtime/servers" 2>/dev/null
  [[ -O $runtime/servers && ! -L $runtime/servers ]]
}

has_room_for_server() {
  local folder pid count=0
  for folder in "$runtime"/servers/*/; do
    [[ -s $folder/ready ]] && read -r pid <"$folder/ready" && kill -0 "$pid" && count=$((count + 1))
  done 2>/dev/null
  ((count < max_servers))
}

# The server must hold nothing of its first caller's: a pipe that stays open would hang that caller.
spawn_server() {
  local folder fd detach=()
  for fd in /dev/fd/*; do
    fd=${fd##*/}
    ((fd <= 2)) || eval "exec $fd>&-"
  done
  umask 077
  folder=$(mktemp -d "$runtime/servers/XXXXXX") && cd "$folder" && mkfifo bell {0..63}.fifo &&
    ln -s "$launcher" launcher && ln -s "$java" java || return
  use_class_archive
  # macOS has no setsid; job control at least gives the server a process group of its own.
  if type -P setsid >/dev/null; then detach=("$(type -P setsid)"); else set -m; fi
  # A small heap that is given back, and compilation after few calls. Out of memory, the server
  # would answer unlike a JVM that has the heap to itself.
  "${detach[@]}" /usr/bin/env -i LC_ALL=C.UTF-8 "$java" "${jvm_options[@]}" -Xms16m -Xmn8m \
    -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=30 -XX:-ShrinkHeapInSteps \
    -XX:CompileThresholdScaling=0.1 -XX:+ExitOnOutOfMemoryError \
    -jar "$build/hostgate.jar" --serve "$folder" "$marker" "${HOSTGATE_SERVER_IDLE-}" &
}
