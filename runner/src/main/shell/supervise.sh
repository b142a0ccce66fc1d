# shellcheck shell=bash
# Runs a command behind a fence, and stands in for it towards the caller.
#
#   launcher ─┬─ relay, keeper (see guards.sh)
#             └─ bwrap or unshare ── init of the PID namespace ── the command
#
# On macOS the sandbox program becomes the command.
#
# shellcheck disable=SC2034,SC2154 # Variables are shared with run.sh, fence.sh and undo.sh.

relayed_signals=(HUP INT QUIT TERM USR1 USR2)
caught=() has_pipe='' caught_list='' sandbox_pid='' received=''
# An argument by which the sandbox's own processes can be found. As a variable, env(1) unsets it.
mark=hostgate_$$_$RANDOM

# Does what needs no plan.
prepare_to_supervise() {
  local signal
  find_free_descriptor
  status_pipe=$fd
  # Since bash 5.1 a here-string is a pipe, and Linux can reopen that, which spares a process.
  if [[ -d /proc/self/fd ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    eval "{ exec $fd<>/proc/self/fd/0; } <<<''"
  else
    eval "exec $fd<> <(:)"
  fi 2>/dev/null || return 0
  has_pipe=yes
  # With no trap set, bash lists the signals that the caller ignores (nohup). Those stay ignored.
  trap >&"$status_pipe"
  read_status
  for signal in "${relayed_signals[@]}"; do
    [[ $line == *"SIG$signal"* ]] || caught+=("$signal") caught_list+=$signal,
  done
}

supervise() {
  local signal status
  [[ -n $has_pipe ]] || fail 'cannot open a pipe: the sandbox needs /dev/fd, and a ulimit -n above 110'
  eval "$steps" || fail 'the sandbox could not be prepared, so the command was not run'
  [[ -z $relay_pid$notes_file ]] || load undo
  # A command that may write could outlast the installation, or change it.
  [[ -z $relay_pid ]] || { load interrupt && start_keeper; }
  for signal in "${caught[@]}"; do
    # shellcheck disable=SC2064
    trap "[[ -n \$relay_pid ]] || load interrupt; pass_on $signal" "$signal"
  done
  start_sandbox
  # A signal that came while the sandbox was being started had no process to go to.
  [[ -z $received ]] || pass_on "$received"
  wait "$sandbox_pid" 2>/dev/null
  status=$?
  if [[ -n $received ]]; then outlast_signals; else trap - "${relayed_signals[@]}"; fi
  if [[ -n $relay_pid ]]; then undo_and_dismiss; elif [[ -n $notes_file ]]; then undo_fence; fi
  finish
}

# Sets line to all that is in the pipe. It never blocks: a NUL of our own ends it.
read_status() {
  printf '\0' >&"$status_pipe"
  read -r -d '' line <&"$status_pipe"
}

# A signal to the whole process group, such as Ctrl-C, would kill the sandbox program and with it
# the command, before its traps ran. So the sandbox program ignores signals, and env(1) restores
# them inside, where it is able to.
#
# The sandbox program's own failure looks like the command's. bwrap reports an exit code only for a
# command that it has started; for any other program, a shell inside says so.
start_sandbox() {
  [[ -n $reports_status ]] ||
    fence+=("$BASH" -p -c "echo exit-code >&$status_pipe && exec \"\$@\" $status_pipe>&-" hostgate)
  [[ -z $shield || -z $caught_list ]] || env_options=("--default-signal=${caught_list%,}")
  (
    if ((${#env_options[@]} > 0)); then trap '' "${caught[@]}"; else trap - INT QUIT; fi
    env_options+=(-u "$mark")
    [[ -z $keeper_pipe ]] || echo "${BASHPID-}" >&"$keeper_pipe"
    for fd in "${private_descriptors[@]}"; do
      eval "exec $fd>&-"
    done
    exec_command "${fence[@]}"
  ) <&0 &
  sandbox_pid=$!
}

finish() {
  # Only a command that has started can succeed, so the pipe then has no news but the proxy's.
  if ((status == 0)) && [[ -z $notes_file ]]; then line=exit-code; else read_status; fi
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
    trap - "$received"
    kill -s "$received" $$
  fi
  exit "$status"
}
