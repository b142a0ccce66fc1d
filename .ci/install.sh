# shellcheck shell=bash
# Installs the programs that ./test and .ci/run need and that are missing.

# Each argument is the file or program that shows a package to be present, a colon, and the package.
install_from_debian() {
  local need missing=() as_root=()
  for need; do
    [[ -e ${need%:*} ]] || PATH=$PATH:/usr/sbin:/sbin type -P "${need%:*}" >/dev/null ||
      missing+=("${need#*:}")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! type -P apt-get >/dev/null; then
    echo "Tests that need these Debian packages will be skipped or fail: ${missing[*]}" >&2
    return
  fi
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# Takes a program that Debian does not have.
install_from_conda_forge() {
  ! type -P "$1" >/dev/null || return 0
  local folder=$PWD/target/tools/$1
  if [[ ! -x $folder/bin/$1 ]]; then
    type -P micromamba >/dev/null || { echo "Install $1, or micromamba to fetch it" >&2 && return 1; }
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$1" >/dev/null
  fi
  PATH=$PATH:$folder/bin
}
