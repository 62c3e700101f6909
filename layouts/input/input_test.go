package input

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func utf16Bytes(s string, bigEndian bool) []byte {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		if bigEndian {
			out = append(out, byte(unit>>8), byte(unit))
		} else {
			out = append(out, byte(unit), byte(unit>>8))
		}
	}
	return out
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	const want = "a é\n\nb\n"
	for name, data := range map[string][]byte{
		"clean":           []byte(want),
		"crlf":            []byte("a é\r\n\r\nb\r\n"),
		"doubled cr":      []byte("a é\r\r\n\r\r\nb\r\r\n"),
		"cr":              []byte("a é\r\rb\r"),
		"bom":             []byte("\ufeff" + want),
		"trailing blanks": []byte("a é \t\n \nb  \n"),
		"no last newline": []byte("a é\n\nb"),
		"no-break space":  []byte("a\u00a0é\n\nb\n"),
		"windows-1252":    []byte("a \xe9\n\nb\n"),
		"utf-16le":        utf16Bytes("\ufeffa é\r\n\r\nb\r\n", false),
		"utf-16be":        utf16Bytes("\ufeff"+want, true),
	} {
		if got, err := Decode(name, data); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for path, cause := range map[string]string{
		filepath.Join(dir, "absent"): "no such file",
		dir:                          "folder",
		write("binary", []byte("\x89PNG\x00\x00\x01")):     "not a text file",
		write("unmarked-utf-16", utf16Bytes("a\n", false)): "save it as plain text (UTF-8)",
		write("marked-not-utf-8", []byte("\ufeff\xe9")):    "save it as plain text (UTF-8)",
		write("huge", make([]byte, 1<<20+1)):               "limit of 1 MiB",
	} {
		_, err := ReadFile(path, 1<<20)
		if refusal, ok := errors.AsType[*Error](err); !ok || refusal.File != path || !strings.Contains(refusal.Cause, cause) {
			t.Errorf("%s: got %v, want a refusal saying %q", path, err, cause)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"dfs", "bfs", "astar", "idastar", "medium", "medium_adv"}
	for typed, want := range map[string]string{
		"bsf": "bfs", "BFS": "bfs", "a-star": "astar", "meduim": "medium", "med": "medium",
		"medium-adv": "medium_adv", "minimax": "", "x": "", "": "",
	} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestPrintableDisarmsEscapes(t *testing.T) {
	if got, want := Printable("a\x1b[2J\u009b\u202eé\tb\n"), "a\ufffd[2J\ufffd\ufffdé b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkReadFile(b *testing.B) {
	path := filepath.Join(b.TempDir(), "large.txt")
	line := strings.Repeat("x", 99) + "\n"
	if err := os.WriteFile(path, []byte(strings.Repeat(line, 500_000)), 0o600); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ReadFile(path, 64<<20); err != nil {
			b.Fatal(err)
		}
	}
}

func TestWithoutFolders(t *testing.T) {
	for message, want := range map[string]string{
		`File "/home/Ada L/x.py", line 3`:            `File "x.py", line 3`,
		`cannot import name 'a' (C:\Users\ada\h.py)`: `cannot import name 'a' (h.py)`,
		`--data=/home/ada/x /usr/bin/python`:         `--data=x python`,
		`prior 0.5 / 2 (1/2) in %%%/%P%/%%%`:         `prior 0.5 / 2 (1/2) in %%%/%P%/%%%`,
	} {
		if got := WithoutFolders(message); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
