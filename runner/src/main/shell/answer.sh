# shellcheck shell=bash
# Takes the resident JVM's answer. It is read after the call has been made, while the server thinks.
# shellcheck disable=SC2034,SC2154 # Variables are shared with the launcher and client.sh.

# A server at work gives a sign of life twice a second. One that gives none is struck off.
await_answer() {
  [[ $subcommand != run || -n $status_pipe ]] || load run 2>&7
  sign=busy
  while [[ $sign == busy ]] && ((SECONDS < deadline)); do
    read -r -t 2 sign || if load queue && is_starved; then sign=busy; else sign=silent; fi
  done
}

take_answer() {
  if [[ $sign == silent ]]; then : >|"$server/ready"; else echo "-$slot" 1<>"$server/bell"; fi
  [[ $sign == over ]] && IFS= read -r -d '' kind && [[ $kind == answer ]] && read -r -d '' status &&
    IFS= read -r -d '' text || return
  [[ -z $text ]] || printf %s "$text" >&7
  if [[ $subcommand == run ]]; then
    read_plan 2>&7
    return 0
  fi
  IFS= read -r -d '' text
  printf %s "$text" || status=$failure_status
  exit "$status"
} <&8

# Hands over standard input, if the server has asked for that, and calls again.
send_input() {
  [[ $kind == input && -z $input && -e /dev/fd/0 ]] || return
  # The JVM reads one byte more than the largest command. A new one must find the same input.
  # shellcheck disable=SC2094
  { command -p head -c 4194305 >&7 || fail "cannot store the input in $server"; exec <&8; } \
    7>"$server/$$.input" 8<"$server/$$.input" || return
  # As after a new JVM, the command finds its own text used up.
  local input='file'
  ask_server "$@" && exec </dev/null
}
