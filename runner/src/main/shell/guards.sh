# shellcheck shell=bash
# The steps of a plan for a command that may write. dev.hostgate.sandbox.Guard describes the kinds of path.
#
# A missing path is protected by mounting on an empty folder. Removing that folder would end the
# protection in every sandbox that uses it. So each run holds a shared lock on a lease file, in
# which it lists what it makes, and whoever can lock the file alone removes all that is listed.
# shellcheck disable=SC2034,SC2154 # Variables are shared with fence.sh and undo.sh.

alone=''

# The relay tells a signal to the whole group from one to the launcher, by getting it too.
start_relay() {
  open_helper be_relay
  relay_pipe=$fd relay_pid=$!
}

be_relay() {
  local signal seen=' '
  for signal in "${relayed_signals[@]}"; do
    # shellcheck disable=SC2064
    trap "seen+='$signal '" "$signal"
  done
  load relay
  relay_signals
}

# The keeper stands in for a launcher that is killed. It starts after the plan's steps, so that it
# shares the leases, and leaves the launcher's process group and tree, which an agent may kill whole.
start_keeper() {
  open_helper 'set -m; be_keeper <&0 &'
  keeper_pipe=$fd
}

be_keeper() {
  local news
  load take-over
  while read -r news; do
    [[ $news != over ]] || return
    sandbox_pid=$news
  done
  take_over
}

undo_and_dismiss() {
  tell "$relay_pipe" over
  undo_fence
  tell "$keeper_pipe" over
  wait "$relay_pid" 2>/dev/null
}

# Takes a helper's pipe and a line. Fails if a signal has ended the helper as it started.
tell() {
  trap '' PIPE && echo "$2" >&"$1"
} 2>/dev/null

# Starts shell text with a pipe from fd as its input.
open_helper() {
  find_free_descriptor
  private_descriptors+=("$fd")
  eval "exec $fd> >(exec >/dev/null 2>&1; $1)"
}

# Takes the lease file, and then the kind and the path of each mount point.
take_lease() {
  local missing=() new_folders=() new_files=() file
  watch_lease "$1"
  flock -s "$fd" || fail 'cannot lock a file: flock is needed (Debian: apt-get install util-linux)'
  shift
  while (($# > 0)); do
    if [[ ! -e $2 && ! -L $2 ]]; then
      missing+=("$1" "$2")
      case $1 in
        new-folder) new_folders+=("$2") ;;
        new-file) new_files+=("$2") ;;
      esac
    fi
    shift 2
  done
  ((${#missing[@]} == 0)) || printf '%s\0' "${missing[@]}" >&"$fd"
  ((${#new_folders[@]} == 0)) || mkdir -p -- "${new_folders[@]}"
  for file in "${new_files[@]}"; do
    : >>"$file"
  done
  # The sandbox program names whatever it then cannot mount.
  return 0
}

# A later lease may have paths inside this one's, and is cleared before it.
watch_lease() {
  open_private "$1"
  leases=("$1" "${leases[@]}")
  lease_descriptors=("$fd" "${lease_descriptors[@]}")
}

take_cache_lease() {
  open_private "$1"
  ! flock -n "$fd" 2>/dev/null || alone=yes
}

if_alone() {
  [[ -z $alone ]] || fence+=("$@")
}

unless_alone() {
  [[ -n $alone ]] || fence+=("$@")
}

# Opens a file as a descriptor fd that the command will not get.
open_private() {
  find_free_descriptor
  eval "exec $fd>>\"\$1\"" || fail "cannot open $1"
  private_descriptors+=("$fd")
}

watch_link() {
  links+=("$1" "$2")
}

watch_absent() {
  [[ -e $1 || -L $1 ]] || absent+=("$1")
}

watch_new_repository() {
  [[ -e $1 ]] || new_hooks=$1
}

start_relay
