# shellcheck shell=bash
# Takes relative folders and the project's own out of PATH, so that the project cannot supply the
# programs that hostgate runs. The home folder and / are too wide to count as a project.
distrust_project() {
  local project=$PWD rest=$PATH: folder trusted=
  while [[ $project == /* && ! -e $project/.git && ! -e $project/.hostgate ]]; do
    project=${project%/*}
  done
  project=${project:-$PWD}
  [[ ! $project -ef ${HOME-} ]] || project=/
  while [[ -n $rest ]]; do
    folder=${rest%%:*}
    rest=${rest#*:}
    case $folder/ in
      / | "$project"/*) ;;
      /*) trusted+=$folder: ;;
    esac
  done
  PATH=$trusted/usr/bin:/bin
  [[ ${JAVA_HOME-} == /* && $JAVA_HOME/ != "$project"/* ]] || unset JAVA_HOME
}
