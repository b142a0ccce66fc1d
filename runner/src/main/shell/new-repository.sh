# shellcheck shell=bash
# Takes from a git folder that the command has made what git would run outside the sandbox. Nothing
# could be mounted there beforehand, or `git init` would have failed.
# shellcheck disable=SC2154 # The plan and undo.sh set the variables used here.

disarm_repository() {
  local path
  if [[ -L $1 || ! -d $1 ]]; then
    move_aside "$1"
    return
  fi
  chmod u+rwx -- "$1"
  move_aside "$1/commondir"
  [[ ! -L $1/hooks ]] || move_aside "$1/hooks"
  [[ ! -d $1/hooks ]] || chmod u+rwx -- "$1/hooks"
  for path in "$1"/hooks/*; do
    [[ ${path##*/} == *.* ]] || move_aside "$path"
  done
  [[ -z $new_config ]] || disarm_config "$1/config"
}

# Keeps what `git init`, `git remote add` and setting one's name write.
disarm_config() {
  local line kept='' dropped='' section=''
  local header='^\[(core|user|init|extensions|remote|branch)( "[^"\\]*")?\]$'
  local setting=$'^\t([a-zA-Z]+) = [^\\\\]*$'
  local harmless=' core.repositoryformatversion core.filemode core.bare core.logallrefupdates'
  harmless+=' core.ignorecase core.precomposeunicode core.symlinks core.autocrlf user.name user.email'
  harmless+=' init.defaultBranch extensions.objectformat extensions.refstorage remote.url'
  harmless+=' remote.pushurl remote.fetch branch.remote branch.merge '
  if [[ -L $1 || ! -f $1 || ! -r $1 ]]; then
    move_aside "$1"
    return
  fi
  while IFS= read -r line || [[ -n $line ]]; do
    if [[ $line =~ $header ]]; then
      section=${BASH_REMATCH[1]}
    elif [[ $line == *\[* ]]; then
      section='' dropped=yes
      continue
    elif ! [[ $line =~ $setting && $harmless == *" $section.${BASH_REMATCH[1]} "* ]]; then
      dropped=yes
      continue
    fi
    kept+=$line$'\n'
  done <"$1"
  [[ -n $dropped ]] || return 0
  move_aside "$1"
  printf %s "$kept" >"$1"
  say_of "$1" 'now has only the settings known to run nothing; filesystem.allowGitConfig keeps all'
}
