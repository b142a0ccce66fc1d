# shellcheck shell=bash
# Undoes the steps of guards.sh once the command has ended, and what it did to the paths they watch.
# shellcheck disable=SC2034,SC2154 # Variables are shared with run.sh and guards.sh.

[[ -z $new_hooks ]] || load new-repository

undo_fence() {
  local i line turn
  if [[ -f $notes_file ]]; then
    while IFS= read -r line; do
      notes+=("$line")
    done <"$notes_file"
    rm -f -- "$notes_file"
  fi
  for ((i = 0; i < ${#links[@]}; i += 2)); do
    # Another run may make a mount point there in between, and the link then lands inside it.
    for turn in 1 2 3; do
      [[ $(readlink -- "${links[i]}") != "${links[i + 1]}" ]] || break
      move_aside "${links[i]}"
      ln -sn -- "${links[i + 1]}" "${links[i]}"
      ((turn > 1)) || say_of "${links[i]}" 'is a protected link, and has been put back'
    done
  done
  for i in "${absent[@]}"; do
    move_aside "$i"
  done
  [[ ! -e $new_hooks && ! -L $new_hooks ]] || disarm_repository "$new_hooks"
  for ((i = 0; i < ${#leases[@]}; i++)); do
    [[ ! -s ${leases[i]} ]] || ! flock -n "${lease_descriptors[i]}" || clear_lease "${leases[i]}"
  done
}

move_aside() {
  [[ -e $1 || -L $1 ]] || return 0
  local aside=$1.blocked-by-hostgate
  while [[ -e $aside || -L $aside ]]; do
    aside+=_
  done
  # The command may have taken away the permission to change the folder.
  mv -- "$1" "$aside" 2>/dev/null || { chmod u+wx -- "${1%/*}" && mv -- "$1" "$aside"; }
  say_of "$1" "is protected, so what was put there during the command has been renamed to *${aside#"$1"}"
}

say_of() {
  local note
  printf -v note 'hostgate: %q %s' "$1" "$2"
  notes+=("$note")
}

# Only what is still empty goes.
clear_lease() {
  local kind path files=() folders=()
  while IFS= read -r -d '' kind && IFS= read -r -d '' path; do
    if [[ $kind == *folder* ]]; then
      folders=("$path" "${folders[@]}")
    elif [[ -f $path && ! -L $path && ! -s $path ]]; then
      files+=("$path")
    fi
  done <"$1"
  ((${#files[@]} == 0)) || rm -f -- "${files[@]}"
  ((${#folders[@]} == 0)) || rmdir -- "${folders[@]}"
  : >"$1"
} 2>/dev/null
