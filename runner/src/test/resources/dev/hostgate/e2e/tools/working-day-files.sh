# Lists the day's files and the state of its repositories. Left out are the home folder, whose caches
# hostgate keeps elsewhere, and what differs between two runs in plain bash.
cd day
skipped=(-path ./home -o -path ./remote -o -name .git -o -name incremental -o -path '*/pgdata/*'
  -o -path './machine/*' -o -name '*.rcgu.o')
timestamped=(-name '*.log' -o -name '*.pid' -o -name '*.pyc' -o -name '*.rdb' -o -name '*.jar'
  -o -name .package-lock.json -o -name RECORD -o -name pom.properties -o -name '*.lst'
  -o -path '*/surefire-reports/*' -o -path '*/.fingerprint/*' -o -name .rustc_info.json)

find . \( "${skipped[@]}" \) -prune -o -printf '%y %m %p %l\n'
find . \( "${skipped[@]}" \) -prune -o -type f ! \( "${timestamped[@]}" \) -exec cksum {} +
find app/.git/hooks -type f -printf '%m ' -exec cksum {} \;
git -C remote/app.git for-each-ref --format='remote %(refname) %(objectname)'
git -C app for-each-ref
git -C app --no-optional-locks status --porcelain --branch
git -C app config --local --list
