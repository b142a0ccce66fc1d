# shellcheck shell=bash
# Ends the launcher after a sandboxed command that has failed, or has notes.
# shellcheck disable=SC2154 # run.sh, fence.sh and supervise.sh set the variables used here.

finish() {
  read_status
  # A sandbox program that is killed from outside reports nothing.
  if [[ $line == *exit-code* || ($status -gt 128 && -z $received) ]]; then
    [[ $line != *lost* ]] || notes+=("hostgate: the proxy or its bridge (socat) failed or was stopped, and from then on the \
command had no network; run it again")
    ((status == 0)) || notes+=("${failure_notes[@]}")
    ((status == 0 || ${#notes[@]} > 0)) || notes=("${guesses[@]:0:1}")
    # A closed pipe must not replace the command's status with that of SIGPIPE.
    trap '' PIPE
    ((${#notes[@]} == 0)) || printf '%s\n' "${notes[@]}" >&2
  elif [[ -n $received ]]; then
    status=$((128 + $(kill -l "$received")))
  else
    # The next call tries the program again, and can then name the cause.
    [[ -z $proof ]] || : >"$proof"
    fail "the sandbox failed to start (status $status), so the command was not run"
  fi
  # A calling shell stops its loop only if the child really died of the interrupt.
  if [[ -n $received ]] && ((status == 128 + $(kill -l "$received"))); then
    kill -s "$received" $$
  fi
  exit "$status"
}
