# shellcheck shell=bash
# Runs a command that does not fit in one argument, which Linux limits to 128 KiB.
# shellcheck disable=SC2034,SC2154 # Variables are shared with run.sh.

# The plan gave only the length. bash would read a pipe one byte at a time.
read_long_command() {
  local length=$script
  # The last dot shields trailing newlines.
  script=$(cat && echo .)
  ((${#script} == length + 1))
}

# bash reads the command from a here-string, which no other process can open by name. It ends with
# the dot above and a newline.
hand_over_long_command() {
  local fd
  find_free_descriptor
  eval "exec $fd<<<\"\$script\"" || fail 'cannot store the command in the temporary folder'
  command=("$shell" -c "LC_ALL=C IFS= read -r -d '' BASH_EXECUTION_STRING <&$fd || :; exec $fd<&-; \
BASH_EXECUTION_STRING=\${BASH_EXECUTION_STRING:0:\${#BASH_EXECUTION_STRING}-2}; \
eval -- \"\$BASH_EXECUTION_STRING\"" bash)
}
