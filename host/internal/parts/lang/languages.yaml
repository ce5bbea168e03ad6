# The built-in languages, under their codes in the problem package format.
# docs/running.md explains the keys. A user's own file has the same form.
c:
  name: C
  extensions: [.c]
  file: main.c
  comments: &c-comments '(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])'''
  sample: "#include <stdio.h>\nint main(void) { return 0; }"
  compile: [gcc, -O2, -std=gnu17, -pipe, -o, program, "{sources}", -lm]
  run: ["{dir}/program"]

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  file: main.cpp
  comments: *c-comments
  sample: "#include <vector>\nint main() {}"
  precompile: bits/stdc++.h
  compile: [g++, -O2, -std=gnu++20, -pipe, -o, program, "{sources}"]
  run: ["{dir}/program"]
  out_of_memory: 'std::bad_alloc'

python3:
  name: Python 3
  extensions: [.py, .py3]
  unless: '\A#!.*python2'
  file: __main__.py
  comments: '(?s)#[^\n]*|""".*?"""|''''''.*?''''''|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'''
  home: [python3, -c, "import sys; print(sys.prefix); print(sys.base_prefix)"]
  sample: pass
  compile: [python3, -S, -m, py_compile, "{sources}"]
  run: [python3, -B, "{dir}/{main}"]
  env: [PYTHONUTF8=1, PYTHONHASHSEED=0, OPENBLAS_NUM_THREADS=1]
  out_of_memory: '(?m)^\S*MemoryError'

java:
  name: Java
  extensions: [.java]
  file: Main.java
  named_by_class: true
  comments: *c-comments
  sample: "class Main { public static void main(String[] args) {} }"
  compile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:ActiveProcessorCount=1, -encoding, UTF-8, -proc:none, -d, ., "{sources}"]
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -Xss64m, "-Xmx{heap}m", -Dfile.encoding=UTF-8, -cp, "{dir}", "{class}"]
  out_of_memory: 'java\.lang\.OutOfMemoryError(?:: (?:Java heap|GC overhead|Requested array)|\s*$|\s+thrown)'

go:
  name: Go
  extensions: [.go]
  file: main.go
  comments: *c-comments
  home: [go, env, GOROOT]
  # Go compiles its standard library on demand, which takes many seconds.
  warm_up: true
  sample: |
    package main

    import (
      _ "bufio"; _ "bytes"; _ "cmp"; _ "container/heap"; _ "container/list"; _ "encoding/json"; _ "fmt"; _ "io"; _ "log"
      _ "maps"; _ "math"; _ "math/big"; _ "math/bits"; _ "math/rand"; _ "os"; _ "slices"; _ "sort"; _ "strconv"; _ "strings"
      _ "runtime/debug"
    )

    func main() {}
  compile: [go, build, -p=2, -ldflags=-s -w, -o, program, "{sources}"]
  run: ["{dir}/program"]
  env: ["GOCACHE={dir}/.cache", "GOMEMLIMIT={heap}MiB", GOMAXPROCS=2, GOTOOLCHAIN=local, GOPROXY=off, GO111MODULE=off, CGO_ENABLED=0]
  out_of_memory: 'fatal error: (runtime: )?(out of memory|cannot allocate memory)'

rust:
  name: Rust
  extensions: [.rs]
  file: main.rs
  comments: *c-comments
  home: [rustc, --print, sysroot]
  sample: "fn main() {}"
  compile: [rustc, -O, --edition, "2021", --crate-name, main, -C, strip=symbols, -o, program, "{main}"]
  run: ["{dir}/program"]
  out_of_memory: 'memory allocation of \d+ bytes failed'

javascript:
  name: JavaScript
  extensions: [.js]
  file: main.js
  comments: *c-comments
  home: [node, -p, "path.dirname(path.dirname(process.execPath))"]
  sample: ";"
  compile: [node, --check, "{main}"]
  run: [node, --stack-size=7800, "--max-old-space-size={heap}", "{dir}/{main}"]
  out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed'
