# Takes a folder's name, a preparation and a sequence. Runs the sequence in plain bash and then in
# hostgate, at the same path. Prints how the results differ, and passes on hostgate's stderr.
project=$PWD/$1 preparation=$2 sequence=$3

describe_repository() (
  cd "$1" || exit
  git for-each-ref --format='ref %(refname) %(objectname) %(symref)'
  git rev-parse HEAD --symbolic-full-name HEAD
  git reflog --format='stash %H' refs/stash --
  git ls-files -s -v
  git --no-optional-locks status --porcelain
  git config --local --list
  cat .git/config.worktree .git/info/sparse-checkout
)

describe() {
  find . -mindepth 1 -name .git -prune -printf '%y %p\n' -o -printf '%y %m %p %l\n' | sort
  find . -name .git -prune -o -type f -exec cksum {} + | sort -k3
  find . -name .git -prune -printf '%h\n' | sort | while read -r folder; do
    echo "repository $folder"
    describe_repository "$folder" 2>/dev/null
  done
  git -C "$TMPDIR/origin.git" for-each-ref --format='remote %(refname) %(objectname)'
}

# Takes a name for the results, and the program that runs the sequence.
attempt() {
  local results=~/$1 status
  shift
  cd ~ && rm -rf "$project" "${TMPDIR:?}"/* && cp -a template/temp/. "$TMPDIR" &&
    cp -a template/project "$project" && cd "$project" && git update-index --refresh &&
    bash -ec "$preparation" >/dev/null ||
    { echo 'the preparation failed'; exit 1; }
  "$@" "$sequence" >"$results" 2>"$results.err"
  status=$?
  { echo "exit status $status"; describe; } >>"$results"
  return $status
}

attempt bash bash -c || { echo 'it fails in plain bash'; cat ~/bash ~/bash.err; exit 1; }
attempt hostgate "$HOSTGATE" run
cat ~/hostgate.err >&2
diff -U1 --label 'plain bash' --label hostgate ~/bash ~/hostgate
