# shellcheck shell=bash
# Passes the launcher's signals on to a command behind a fence.
# shellcheck disable=SC2154 # guards.sh keeps in seen the signals that this process has had.

# Sends the command each signal that the launcher reports, unless this process got it too: then it
# went to the whole group, and the command has it already, if it was running by then.
relay_signals() {
  local signal sandbox depth shared
  while read -r signal sandbox depth && [[ $signal != over ]]; do
    shared=
    [[ $seen != *" $signal "* ]] || shared=yes seen=${seen// $signal/}
    deliver "$signal" "$sandbox" "$shared"
  done
}

# Takes the signal, the sandbox program's process, and whether the whole group has had the signal.
#
# A signal that comes before the command is not passed on late, since a shell sits out an INT that its
# children do not get. The command is killed, which has set no trap yet or has not even started.
deliver() {
  local sandbox=$2 pid stage early='' waits
  for ((waits = 0; waits < 500; waits++)); do
    if descend; then find_stage; else stage=absent; fi
    [[ $stage != starting && $stage != absent ]] || early=yes
    [[ $stage != starting && $stage != running ]] || break
    kill -0 "$sandbox" || return 0
    sleep 0.01
  done
  if [[ -n $early ]]; then
    echo early >&"$status_pipe"
    kill -s KILL "${pid:-$sandbox}"
  elif ((waits > 0)) || [[ -z $3 ]]; then
    kill -s "$1" "$pid"
  fi
  return 0
}

# Each process on the way to the command has the run's mark among its arguments. A helper of theirs
# ignores all six signals, as a command might too. One with no arguments is changing its program, or
# has ended.
find_stage() {
  local argument report=''
  stage=running
  [[ -d /proc/self ]] || return
  stage=unclear
  while IFS= read -r -d '' argument; do
    stage=running
    [[ $argument != "$mark" ]] || { stage=starting && return; }
  done <"/proc/$pid/cmdline"
  IFS= read -r -d '' report <"/proc/$pid/status"
  # One that is just being collected shows no thread, and no signal as ignored.
  [[ $report != *$'\nThreads:\t0\n'* && $report =~ $'\nSigIgn:\t'([0-9a-f]+) ]] &&
    (((16#${BASH_REMATCH[1]} & 16#4A07) != 16#4A07)) || stage=unclear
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
