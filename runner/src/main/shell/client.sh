# shellcheck shell=bash
# Asks the resident JVM. dev.hostgate.server.Slot describes the exchange. An ordinary call starts no
# process. FIFOs are opened both ways and read with a time limit, so every wait on the server ends.
# shellcheck disable=SC2034,SC2154 # Variables are shared with the launcher and answer.sh.
# shellcheck source-path=SCRIPTDIR

# No variable moves this folder, so it is the one that every sandbox hides.
runtime=/tmp/hostgate-$EUID

input=${agent:+text} caller_terminals=
[[ ! -t 0 ]] || caller_terminals+=0
[[ ! -t 1 ]] || caller_terminals+=1
[[ ! -t 2 ]] || caller_terminals+=2

# Keeps a hook's input, which a second JVM may need. Only -N (bash 4.1) reads a pipe in blocks.
read_hook_input() {
  case ${HOSTGATE_HOOK_TIMEOUT-} in
    [1-9] | [1-9][0-9]) deadline=$HOSTGATE_HOOK_TIMEOUT ;;
    *) deadline=20 ;;
  esac
  local options=(-t "$deadline" -N 16777216) late="the agent's input did not end within $deadline seconds"
  case $BASH_VERSION in
    3.* | 4.0.*) options=(-t "$deadline" -d '') ;;
    4.* | 5.[01].*) ;;
    *)
      # See dev.hostgate.server.Alarms. Reading goes on after a trap, and then finds the end.
      [[ -n $server ]] && trap 'fault=${late-stopped by a signal}; exec </dev/null' TERM &&
        echo "?$$ $deadline" 2>/dev/null 1<>"$server/bell" && options=(-N 16777216)
      ;;
  esac
  IFS= read -r "${options[@]}" hook_input || (($? < 128)) || fault=$late
}

wants_server() {
  case ${HOSTGATE_SERVER-} in off | 0) return 1 ;; esac
  [[ -n $agent || $subcommand == run || $subcommand == status || ($subcommand == check && ${2-} != --batch) ]]
}

# Sets server to the folder of one that runs this launcher's build, on the given java if any, and
# that sees the files and the network that this process sees.
find_server() {
  local pid
  [[ -O $runtime && ! -L $runtime ]] || return
  for server in "$runtime"/servers/*/; do
    [[ -O $server && $server/launcher -ef $launcher && (-z $1 || $server/java -ef $1) ]] || continue
    read -r pid <"$server/ready" || continue
    if [[ -d /proc/self/ns ]]; then
      [[ /proc/$pid/cwd -ef $server && /proc/$pid/ns/mnt -ef /proc/self/ns/mnt &&
        /proc/$pid/ns/net -ef /proc/self/ns/net ]] && return
    else
      kill -0 "$pid" && return
    fi
  done 2>/dev/null
  return 1
}

# Prints the answer and exits; for a run, reads the plan. Fails if a new JVM has to answer.
ask_server() {
  local slot sign kind=''
  asked=$server
  claim_slot "$@" 2>/dev/null || { load queue && await_slot "$@" 2>/dev/null; } || return
  {
    { echo "$slot" 1<>"$server/bell" && source "$scripts/answer.sh" && await_answer; } <>"$server/$slot.fifo" &&
      take_answer
  } 7>&2 2>/dev/null 8<"$server/$slot.call" || { [[ -n $kind ]] && send_input "$@"; }
}

# Creating a slot's file takes the slot. On Linux the server reads the environment from /proc.
claim_slot() {
  local turn
  set -C
  for ((turn = 0; turn < 64; turn++)); do
    slot=$((($$ + turn) % 64))
    if [[ ! -e $server/$slot.call ]] && write_call "$@" >"$server/$slot.call"; then
      set +C
      return 0
    fi
  done
  set +C
  return 1
}

write_call() {
  printf '%s\0' "$$" "$input" "$hook_input" "$PWD" "$caller_terminals" "$#" "$@" || return
  [[ -r /proc/self/environ ]] || printf '%s\0' "${caller_environment[@]}"
}
