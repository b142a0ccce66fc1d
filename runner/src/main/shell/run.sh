# shellcheck shell=bash
# Carries out the plan that the JVM returns for `run`. dev.hostgate.run.Plan describes its form.
# With a server, this file is read while that thinks.
# shellcheck disable=SC2034,SC2154 # Variables are shared with the launcher and supervise.sh.

load trusted-path
load fence
load supervise

originals=() withheld=() removals=() additions=() notes=() failure_notes=() guesses=()
# Were these exported, as the caller's of that name are, no program could start once they are long.
unset script steps
shell='' folder='' notes_file=''

read_plan() {
  local values
  {
    IFS= read -r -d '' values && IFS= read -r -d '' steps && read -r -d '' plan_kind &&
      IFS= read -r -d '' script && eval "$values" &&
      { [[ $plan_kind != long-command ]] || { load long-command && read_long_command; }; }
  } || fail 'the JVM ended without a decision, so the command was not run'
}

# Takes hostgate's own arguments.
carry_out_plan() {
  [[ -n $steps || -z $has_pipe ]] || eval "exec $status_pipe>&-"
  case $plan_kind in
    exit)
      printf %s "$script"
      exit "$status"
      ;;
    question) load ask && ask_and_run_again "$@" ;;
  esac
  # follow-cd.sh asks where the command ends up. Staying on the first line keeps the line numbers.
  # Descriptor 9 is given back, since scripts open files of their own on it.
  [[ -z ${HOSTGATE_REPORT_FOLDER-} ]] ||
    script="unset HOSTGATE_REPORT_FOLDER; exec 97>&9 9>&-; trap '{ builtin pwd >&97; } 2>/dev/null' EXIT; $script"
  local command=("$shell" -c -- "$script" bash) env_options=()
  [[ $plan_kind == command ]] || hand_over_long_command
  [[ -z $folder ]] || cd -P -- "$folder" 2>/dev/null || fail 'cannot enter the working folder'
  [[ -n $steps ]] || exec_command
  supervise
}

# Replaces this process with the command, behind the given arguments. Any variable of the launcher's
# may share its name with one of the caller's, so none may be set after the two are compared.
# shellcheck disable=SC2120 # supervise.sh passes the arguments.
exec_command() {
  # The command can read the sandbox program's environment, so secrets go before that starts.
  ((${#withheld[@]} == 0)) || unset -v "${withheld[@]}" || fail 'cannot remove a secret from the environment'
  ((${#removals[@]} == 0)) || set -- /usr/bin/env "${removals[@]}" "$@"
  find_restoration
  exec "$@" /usr/bin/env "${env_options[@]}" "${restoration[@]}" ${folder:+"PWD=$folder"} \
    "${additions[@]}" "${command[@]}"
}

# Sets restoration to the operands with which env(1) gives a child the caller's environment again.
# Only what differs is listed, since arguments are visible to other users.
find_restoration() {
  local caller_entry caller_name
  restoration=(-u _ -u PWD -u OLDPWD -u SHLVL)
  for caller_entry in "${originals[@]}"; do
    caller_name=${caller_entry%%=*}
    case $caller_name in
      _ | PWD | OLDPWD | SHLVL | restoration | script | steps) ;;
      *) [[ -z ${!caller_name+set} || $caller_entry != "$caller_name=${!caller_name}" ]] || continue ;;
    esac
    restoration+=("$caller_entry")
  done
}

# Sets fd to a descriptor that the caller has not passed in.
find_free_descriptor() {
  fd=100
  while [[ -e /dev/fd/$fd ]]; do
    fd=$((fd + 1))
  done
}

distrust_project
prepare_to_supervise
