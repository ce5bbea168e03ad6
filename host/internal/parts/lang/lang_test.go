package lang_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/arbiter/arbiter/host/internal/parts/lang"
)

// load returns the built-in languages together with a user's own.
func load(t *testing.T, own string) (lang.Table, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "languages.yaml")
	if err := os.WriteFile(file, []byte(own), 0o600); err != nil {
		t.Fatal(err)
	}
	return lang.Load(file)
}

func mustLoad(t *testing.T, own string) lang.Table {
	t.Helper()
	table, err := load(t, own)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// wantCode expects ErrUnknown if code is empty.
func wantCode(t *testing.T, l *lang.Language, err error, code string) {
	t.Helper()
	switch {
	case code == "" && !errors.Is(err, lang.ErrUnknown):
		t.Errorf("got %v, want an unknown language", err)
	case code != "" && (err != nil || l.Code != code):
		t.Errorf("got %+v, %v; want %s", l, err, code)
	}
}

func TestLoad(t *testing.T) {
	t.Run("a user's language claims its extension first", func(t *testing.T) {
		l, err := mustLoad(t, "pypy: {extensions: [.py], run: [pypy3]}").Of(map[string][]byte{"a.py": nil})
		wantCode(t, l, err, "pypy")
	})
	t.Run("a user's language replaces a built-in one", func(t *testing.T) {
		l, err := mustLoad(t, "c: {extensions: [.tcc], run: [tcc]}").Of(map[string][]byte{"a.c": nil})
		wantCode(t, l, err, "")
	})
	t.Run("a language that cannot be run is refused", func(t *testing.T) {
		if _, err := load(t, "ada: {extensions: [.adb]}"); err == nil {
			t.Error("it loaded")
		}
	})
	t.Run("a file that was asked for must exist", func(t *testing.T) {
		if _, err := lang.Load(filepath.Join(t.TempDir(), "absent.yaml")); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("got %v", err)
		}
	})
}

func TestNamed(t *testing.T) {
	table := mustLoad(t, "")
	for name, code := range map[string]string{"cpp": "cpp", "C++": "cpp", "JAVA": "java", "python": "python3", "rs": "rust", "cobol": ""} {
		t.Run(name, func(t *testing.T) {
			l, err := table.Named(name)
			wantCode(t, l, err, code)
		})
	}
}

func TestOf(t *testing.T) {
	table := mustLoad(t, "")
	for _, c := range []struct {
		name  string
		files map[string][]byte
		code  string
	}{
		{"other files are ignored", map[string][]byte{"a.cc": nil, "a.h": nil}, "cpp"},
		{"a capital C is C++", map[string][]byte{"a.C": nil}, "cpp"},
		{"a name in capitals", map[string][]byte{"MAIN.PY": nil}, "python3"},
		{"Python 2", map[string][]byte{"a.py": []byte("#!/usr/bin/python2\n")}, ""},
		{"two languages", map[string][]byte{"a.go": nil, "b.rs": nil}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			l, err := table.Of(c.files)
			wantCode(t, l, err, c.code)
		})
	}
}

func TestClasses(t *testing.T) {
	java, err := mustLoad(t, "").Named("java")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, source, public, main string }{
		{"in a package", "package p; public class A { void main() {} }", "A", "p.A"},
		{"nested", "class A { static class B { void main() {} } }", "", "A$B"},
		{"the public class wins", "class Main { void main() {} } public class A { void main() {} }", "A", "A"},
		{"Main wins over the first", "class A { void main() {} } class Main { void main() {} }", "", "Main"},
		{"in a comment", "class A { /* public class B { void main() {} } */ }", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if public, main := java.Classes([]byte(c.source)); public != c.public || main != c.main {
				t.Errorf("got %q and %q", public, main)
			}
		})
	}
}

func TestOnlyAFoundToolchainIsRemembered(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the tool is a shell script")
	}
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	l := mustLoad(t, "late: {extensions: [.late], run: [late]}")[0]
	keyBefore, _ := json.Marshal(l)
	if _, err := l.Toolchain(); !errors.Is(err, lang.ErrNotInstalled) {
		t.Fatalf("before it is installed: %v", err)
	}
	if err := os.WriteFile(filepath.Join(bin, "late"), []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	found, err := l.Toolchain()
	if err != nil || filepath.Base(found.First) != "late" {
		t.Fatalf("after it is installed: %+v, %v", found, err)
	}
	if again, _ := l.Toolchain(); again != found {
		t.Error("it was looked for again")
	}
	if key, err := json.Marshal(l); err != nil || string(key) != string(keyBefore) {
		t.Errorf("the cache key changed to %s, %v", key, err)
	}
}
