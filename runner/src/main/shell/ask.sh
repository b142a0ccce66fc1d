# shellcheck shell=bash
# Asks a plan's question at the terminal. dev.hostgate.ask.Consent describes the exchange.
# shellcheck disable=SC2154 # The launcher and run.sh set the variables used here.

# Replaces this process with the same call of hostgate, given its arguments, plus the answer.
ask_and_run_again() {
  shift
  set -- /bin/bash -p "$launcher" run "--answer=$fingerprint:$(read_answer)" "$@"
  find_restoration
  exec /usr/bin/env "${restoration[@]}" "$@"
}

# Prints the line that a person types, or nothing. The terminal is opened by name, so that a
# process without one of its own gets no answer from a descriptor that it was handed.
read_answer() {
  local answer
  in_background && return 0
  # Should the job go to the background later, reading then fails instead of stopping it.
  trap '' TTIN TTOU
  { exec </dev/tty; } 2>/dev/null || return 0
  printf '%s' "$script" >&2
  if IFS= read -r -t 60 answer 2>/dev/null; then
    answer=${answer:0:100}
    printf '%s' "${answer//[^[:print:]]/?}"
  else
    echo >&2
  fi
}

# Compares this process's group with the terminal's. Without /proc the time limit has to do.
in_background() {
  local stat group foreground
  { read -r stat </proc/self/stat; } 2>/dev/null || return 1
  read -r _ _ group _ _ foreground _ <<<"${stat##*) }"
  [[ $group != "$foreground" ]]
}
