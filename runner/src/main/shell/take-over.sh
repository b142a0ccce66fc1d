# shellcheck shell=bash
# What the keeper does when the launcher has been killed.
# shellcheck disable=SC2154 # supervise.sh and guards.sh set the variables used here.

# The sandbox program dies with its parent only once it has started the command. Until it is known to
# be dead the leases must be kept, or the next run would take its mount points away.
take_over() {
  local found=("$sandbox_pid") turn
  for ((turn = 0; turn < 100 && ${#found[@]} > 0; turn++)); do
    kill -s KILL "${found[@]}"
    sleep 0.02
    # The brackets keep grep from finding itself.
    read -r -d '' -a found < <(grep -lsxz "[${mark:0:1}]${mark:1}" /proc/[0-9]*/cmdline)
    found=("${found[@]//[!0-9]/}")
  done
  undo_fence
}
