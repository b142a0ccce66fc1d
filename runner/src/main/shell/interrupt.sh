# shellcheck shell=bash
# What the launcher does when it gets a signal while a command runs behind a fence.
# shellcheck disable=SC2034,SC2154 # Variables are shared with supervise.sh.

# A command that only reads has no relay. It has no trap either, so a second signal does no harm.
pass_on() {
  received=$1
  [[ -n $sandbox_pid ]] && kill -0 "$sandbox_pid" 2>/dev/null || return 0
  if [[ -z $relay_pid ]] || ! tell "$relay_pipe" "$1 $sandbox_pid $depth"; then
    (load relay && deliver "$1" "$sandbox_pid" '') || kill -s KILL "$sandbox_pid"
  fi >/dev/null 2>&1
}

# Waits for the sandbox to end, and sets status.
#
# A trap that fires just as bash collects a child makes it forget that the child has ended. A further
# wait would then last as long as any other child does.
outlast_signals() {
  while kill -0 "$sandbox_pid" 2>/dev/null; do
    wait "$sandbox_pid" 2>/dev/null
  done
  # One signal is often followed by another, which must not cut the undoing short.
  trap '' "${caught[@]}"
  status=-1
  [[ -n $(jobs -r) ]] || { wait "$sandbox_pid" 2>/dev/null; status=$?; }
  read_status
  printf %s "$line" >&"$status_pipe"
  [[ ! $line =~ exit-code\":\ *([0-9]+) ]] || status=${BASH_REMATCH[1]}
  if ((status < 0)) || [[ $status == 137 && $line == *early* ]]; then
    status=$((128 + $(kill -l "$received")))
  fi
}
