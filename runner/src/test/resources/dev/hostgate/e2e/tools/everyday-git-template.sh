# Makes ~/template: the project that each sequence starts from, and the content of $TMPDIR.
git config --global init.defaultBranch main
git config --global protocol.file.allow always
git config --global advice.detachedHead false
commit() { git add -A; git commit -qm "$1"; }
publish() { git init -q --bare --template= "$TMPDIR/$1"; git push -q "$TMPDIR/$1" --all; }

git init -q ~/library; cd ~/library
echo library >library.txt; commit library
publish library.git

git init -q ~/template/project; cd ~/template/project
mkdir -p src docs .claude/skills .cursor/rules
seq 9 >src/a.txt; echo guide >docs/guide.md; echo readme >README.md; echo build/ >.gitignore
echo 'echo hello' >run.sh; chmod +x run.sh; ln -s README.md link
echo 'Write tests.' >.claude/skills/s.md
printf -- '---\nglobs: *.ts\n---\nUse tabs.\n' >.cursor/rules/r.mdc
commit first

git switch -qc feature
echo 'Run them.' >>.claude/skills/s.md; echo 'Be brief.' >>.cursor/rules/r.mdc; commit rules
echo feature >src/b.txt; commit feature

git switch -qc clash main
echo 'Write docs.' >>.claude/skills/s.md; commit clash

git switch -qc no-rules main
git rm -qr .claude .cursor; commit 'no rules'

git switch -qc with-library main
git submodule -q add "$TMPDIR/library.git" lib; commit 'add the library'
git submodule -q deinit lib; rm -rf .git/modules

git switch -q main
echo second >>README.md; commit second

git switch -qc ahead
echo 'Pull often.' >>.claude/skills/s.md; echo 'Push too.' >>.cursor/rules/r.mdc; commit ahead
git switch -q main

# The remote's main is one commit ahead, and "ahead" exists only there.
publish origin.git
git remote add origin "$TMPDIR/origin.git"; git fetch -q
git branch -qu origin/main; git branch -qD ahead
git -C "$TMPDIR/origin.git" branch -f main ahead

# Few files are quick to copy.
for repository in . "$TMPDIR"/*.git; do git -C "$repository" gc -q; done
cp -a "$TMPDIR" ~/template/temp
