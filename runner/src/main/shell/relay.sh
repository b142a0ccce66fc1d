# shellcheck shell=bash
# Passes the launcher's signals on to a command behind a fence.
# shellcheck disable=SC2154 # guards.sh keeps in seen the signals that this process has had.

# Sends the command each signal that the launcher reports, unless this process got it too: then it
# went to the whole group, and the command has it already, if it was running by then.
relay_signals() {
  local signal sandbox depth shared
  while read -r signal sandbox depth; do
    shared=
    [[ $seen != *" $signal "* ]] || shared=yes seen=${seen// $signal/}
    deliver "$signal" "$sandbox" "$shared"
  done
}

# Takes the signal, the sandbox program's process, and whether the whole group has had the signal.
deliver() {
  local sandbox=$2 pid waits
  for ((waits = 0; waits < 500; waits++)); do
    descend && ! is_shielded && break
    kill -0 "$sandbox" || return 0
    sleep 0.01
  done
  if [[ -z $pid ]]; then
    kill -s KILL "$sandbox"
  elif ((waits > 0)) || [[ -z $3 ]]; then
    kill -s "$1" "$pid"
  fi
  return 0
}

# Until the command starts, each process on the way to it ignores all six signals, and env(1) then
# restores them with TERM last. A process that has gone was not the command, or needs no signal.
is_shielded() {
  local name mask=4A07 all=4A07
  [[ -d /proc/self ]] || return
  while read -r name mask; do
    [[ $name$mask != Name:env ]] || all=4000
    # One that is just being reaped shows no thread, and no signal as ignored.
    [[ $name$mask != Threads:0 ]] || return 0
    [[ $name != SigIgn: ]] || break
  done <"/proc/$pid/status"
  (((16#${mask:-4A07} & 16#$all) == 16#$all))
}

# Sets pid to that of the sandbox's oldest child's oldest child, and so on to the depth.
descend() {
  local children level
  pid=$sandbox
  for ((level = 0; level < depth; level++)); do
    children=/proc/$pid/task/$pid/children
    if [[ -e $children ]]; then read -r pid _ <"$children"; else pid=$(pgrep -o -P "$pid"); fi
    [[ -n $pid ]] || return
  done
}
