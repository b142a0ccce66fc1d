# Makes "template": a project with a part in each language, its remote repository, and a home folder
# that points each package manager to the mock registry. Takes the hosts of that registry and of git.
host=$1 git_host=$2
mkdir -p template/{app,home,machine,remote}
cd template
export HOME=$PWD/home

put() { mkdir -p "$(dirname "$1")" && cat >"$1"; }
put_program() { put "$1" && chmod +x "$1"; }

# The build has put these versions in the local repository, which the mock registry serves.
version_of() { grep -A1 "<artifactId>$1<" "${HOSTGATE%/*}/pom.xml" | grep -om1 '<version>.*</version>'; }
plugin() { echo "<plugin><artifactId>maven-$1-plugin</artifactId>$(version_of "maven-$1-plugin")</plugin>"; }

git config --global user.name Ada
git config --global user.email ada@example.test
git config --global init.defaultBranch main
printf '%s\n' "registry=http://$host/npm/" update-notifier=false audit=false fund=false | put ~/.npmrc
put ~/.config/pip/pip.conf <<END
[global]
index-url = http://$host/simple
trusted-host = $host
disable-pip-version-check = 1
END
printf '%s\n' "GOPROXY=http://$host/go" GOSUMDB=off | put ~/.config/go/env
put ~/.cargo/config.toml <<END
[source.crates-io]
replace-with = "mock"
[source.mock]
registry = "sparse+http://$host/cargo/"
END
put ~/.m2/settings.xml <<END
<settings><mirrors><mirror>
  <id>mock</id><mirrorOf>*</mirrorOf><url>http://$host/mirror</url>
</mirror></mirrors></settings>
END

cd app
printf '%s\n' node_modules target .venv __pycache__ pgdata '*.log' '*.pid' '*.rdb' | put .gitignore
echo '# App' | put README.md
put_program scripts/retry <<'END'
#!/bin/bash
# Repeats a command until it succeeds, and shows only its last output.
while ((SECONDS < 60)); do
  output=$("$@" 2>&1) && echo "$output" && exit
  sleep 0.05
done
echo "$output" >&2
exit 1
END
put_program scripts/is-closed <<'END'
#!/bin/bash
! curl -s "localhost:$1" >/dev/null
END
put_program scripts/pre-commit <<'END'
#!/bin/sh
echo checking
! git diff --cached | grep -q FIXME
END
put Makefile <<'END'
hello: hello.o
serve:
	nohup python3 -m http.server 8000 -d web/public >server.log 2>&1 & echo $$! >server.pid
stop:
	kill $$(cat server.pid) && rm server.pid
END
printf '#include <stdio.h>\nint main(void) { puts("hello"); }\n' | put hello.c

put web/package.json <<'END'
{
  "name": "web",
  "version": "1.0.0",
  "bin": {"web-build": "build.js"},
  "scripts": {"build": "node build.js", "dev": "node server.js", "test": "node --test"}
}
END
echo '<h1>Welcome</h1>' | put web/public/index.html
echo "module.exports = 'hello';" | put web/greeting.js
put_program web/build.js <<'END'
#!/usr/bin/env node
const fs = require('fs');
fs.rmSync('dist', {recursive: true, force: true});
fs.cpSync('public', 'dist', {recursive: true});
console.log('built');
END
put web/server.js <<'END'
const greeting = require('./greeting');
const server = require('http').createServer(async (request, response) => {
  const fromApi = request.url === '/api' && await fetch('http://127.0.0.1:8000/index.html');
  response.end(fromApi ? await fromApi.text() : greeting + '\n');
});
if (require.main === module) {
  server.on('error', error => { console.error(error.code); process.exit(1); });
  server.listen(process.env.PORT ?? 3000, () => console.log('listening'));
}
module.exports = server;
END
put web/server.test.js <<'END'
require('node:test')('greets', async t => {
  const server = require('./server').listen(0);
  t.after(() => server.close());
  const response = await fetch(`http://localhost:${server.address().port}`, {headers: {connection: 'close'}});
  require('assert').equal(await response.text(), 'hello\n');
});
END

echo tiny | put api/requirements.txt
printf 'def total(prices):\n    return sum(prices)\n' | put api/cart.py
put api/test_cart.py <<'END'
import concurrent.futures, sqlite3, tempfile, unittest
import cart

class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(cart.total([40, 2]), 42)

    def test_in_workers(self):
        with concurrent.futures.ProcessPoolExecutor(2) as pool:
            self.assertEqual(len(list(pool.map(cart.total, [[1], [2]]))), 2)

    def test_storage(self):
        with tempfile.TemporaryDirectory() as folder:
            sqlite3.connect(folder + "/db").execute("create table cart (price)").connection.close()
END
echo 'postgresql://app@localhost:5432/postgres' | put api/database.url
put api/check_database.py <<'END'
import pathlib, subprocess, sys
url = pathlib.Path(__file__).with_name("database.url").read_text().strip()
sys.exit(subprocess.call(["psql", url, "-Atc", "select 6 * 7"]))
END
put api/check_cache.py <<'END'
import socket
with socket.create_connection(("localhost", 6379)) as redis:
    redis.sendall(b"INCR visits\r\n")
    print(redis.makefile().readline().strip())
END
put api/fetch_schema.py <<'END'
import string, urllib.request
url = string.Template("http://$host").substitute(host="allowed.test")
print(urllib.request.urlopen(url).read().decode())
END
put api/schema.sql <<'END'
create table item (id integer primary key, name text);
insert into item values (1, 'tea'), (2, 'milk');
END

printf 'module service\n\ngo 1.19\n' | put service/go.mod
put service/main.go <<'END'
package main

import (
	"fmt"
	"log"
	"net/http"
)

func greet(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "hello from go") }

func main() { log.Fatal(http.ListenAndServe(":8080", http.HandlerFunc(greet))) }
END
put service/main_test.go <<'END'
package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestGreet(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(greet))
	defer server.Close()
	if _, err := http.Get(server.URL); err != nil {
		t.Fatal(err)
	}
}
END

printf '[package]\nname = "tool"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\ntiny = "1"\n' |
  put tool/Cargo.toml
put tool/src/main.rs <<'END'
fn main() {
    println!("{}", tiny::ANSWER);
}

#[test]
fn answers() {
    assert_eq!(tiny::ANSWER, 42);
}
END

put backend/pom.xml <<END
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>test</groupId><artifactId>backend</artifactId><version>1</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
    $(version_of junit-bom)<scope>test</scope>
  </dependency></dependencies>
  <build><plugins>$(plugin resources)$(plugin compiler)$(plugin surefire)$(plugin jar)</plugins></build>
</project>
END
put backend/src/main/java/Backend.java <<'END'
public class Backend {
  static String greeting() {
    return "hello from java\n";
  }

  public static void main(String[] arguments) throws Exception {
    var server = com.sun.net.httpserver.HttpServer.create(new java.net.InetSocketAddress(8081), 0);
    server.createContext("/", exchange -> {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(greeting().getBytes());
      exchange.close();
    });
    server.start();
  }
}
END
put backend/src/test/java/BackendTest.java <<'END'
class BackendTest {
  @org.junit.jupiter.api.Test
  void greets() {
    org.junit.jupiter.api.Assertions.assertTrue(Backend.greeting().startsWith("hello"));
  }
}
END

git init -q
git add -A
git commit -qm 'Start the app'
git clone -q --bare . ../remote/app.git
git -C ../remote/app.git update-server-info
git remote add origin ../remote/app.git
git fetch -q
git branch -qu origin/main
git remote set-url origin "git://$git_host/app.git"

initdb -D ../../pgdata -U app -A trust --no-sync >/dev/null
printf "fsync = off\nunix_socket_directories = ''\n" >>../../pgdata/postgresql.conf
