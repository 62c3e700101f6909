// Package cs188test gives tests a folder of the mock of CS188, which README.md describes.
package cs188test

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata
var mock embed.FS

// Folder returns a new copy of the project "search", "multiagent" or "tracking", with edits as for Copy.
func Folder(t testing.TB, project string, edits ...string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my project")
	Copy(t, folder, project, edits...)
	return folder
}

// Copy writes a project and the engine into a folder. Each edit is three strings: a file, its old text and the new.
// An empty old text makes the file, or with no new text removes it.
func Copy(t testing.TB, folder, project string, edits ...string) {
	t.Helper()
	for _, part := range []string{"engine", project} {
		files, err := fs.Sub(mock, "testdata/"+part)
		if err == nil {
			err = os.CopyFS(folder, files)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for edit := range slices.Chunk(edits, 3) {
		path := filepath.Join(folder, edit[0])
		data, _ := os.ReadFile(path) // a new file has no text
		var err error
		switch {
		case edit[1] == "" && edit[2] == "":
			err = os.RemoveAll(path)
		case !strings.Contains(string(data), edit[1]):
			t.Fatalf("%s lacks %q", edit[0], edit[1])
		default:
			err = os.WriteFile(path, []byte(strings.Replace(string(data), edit[1], edit[2], 1)), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
