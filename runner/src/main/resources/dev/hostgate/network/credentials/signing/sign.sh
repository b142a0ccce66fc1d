# shellcheck shell=bash disable=SC2154
# git runs this in the sandbox in place of gpg and ssh-keygen. It decides nothing: SigningService
# does, outside. A line in front of it sets $hostgate, $socket, and $settings, which is
# GIT_CONFIG_COUNT as it was before this script was added to git's settings.

# Takes a verb, a format and a key, and the payload as its input. It fails if hostgate refuses.
ask() {
  local answer
  answer=$({ printf '%s %s %s\n' "$@" && cat; } | "$hostgate" --relay "$socket") &&
    [[ -n $answer ]] && printf '%s\n' "$answer"
}

setting() {
  GIT_CONFIG_COUNT=$settings git config "$@"
}

# Runs the program that git would have run.
usual() {
  local program
  if [[ $format == ssh ]]; then
    program=$(setting --path gpg.ssh.program) || program=ssh-keygen
  else
    program=$(setting --path gpg.openpgp.program || setting --path gpg.program) || program=gpg
  fi
  "$program" "$@"
}

# A key that is not lent may be one of the sandbox's own, such as a test's.
leave_unless_lent() {
  ask lends "$format" "$key" </dev/null >/dev/null && return
  usual "$@" && exit
  ask explain "$format" "$key" </dev/null >/dev/null
  exit 1
}

# Checks a signature in a new keyring that has the user's public key, and trusts it.
verify_with() {
  local public=$1 kind fingerprint
  shift
  GNUPGHOME=$(mktemp -d) || exit
  export GNUPGHOME
  trap 'rm -rf "$GNUPGHOME"' EXIT
  gpg --batch --no-autostart --import <<<"$public" 2>/dev/null
  gpg --batch --no-autostart --with-colons --list-keys 2>/dev/null |
    while IFS=: read -r kind _ _ _ _ _ _ _ _ fingerprint _; do
      [[ $kind != fpr ]] || echo "$fingerprint:6:"
    done | gpg --batch --no-autostart --import-ownertrust 2>/dev/null
  gpg --batch --no-autostart --check-trustdb 2>/dev/null </dev/null
  gpg --no-autostart "$@"
}

format=openpgp
[[ $1 != -Y && $1 != default-key ]] || format=ssh

if [[ $1 == default-key ]]; then
  ask public-key ssh - </dev/null && exit
  command=$(setting gpg.ssh.defaultKeyCommand) && eval "$command" && exit
  ask explain ssh - </dev/null >/dev/null
  exit 1
elif [[ "$1 $2 $3 $4 $5" == '-Y sign -n git -f' ]]; then
  # git writes a public key that stands in its settings to a file.
  payload=${!#} public=
  [[ ! -r $6 ]] || read -r public <"$6"
  key=$6$'\t'$public
  leave_unless_lent "$@"
  ask sign ssh "$key" <"$payload" >"$payload.sig"
elif [[ $2 == -bsau ]]; then
  key=$3
  leave_unless_lent "$@"
  # git takes a signature only after this line of gpg's status.
  ask sign openpgp "$key" && printf '\n[GNUPG:] SIG_CREATED D\n' >&2
elif [[ $format == openpgp && ! -w ${GNUPGHOME:-$HOME/.gnupg} ]] &&
  public=$(ask public-key openpgp - </dev/null); then
  verify_with "$public" "$@"
else
  usual "$@"
fi
