// Package cs188test gives tests a folder of the mock of CS188, which README.md describes.
package cs188test

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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

var (
	camelName = regexp.MustCompile(`\b[a-z]+(?:[A-Z][a-z]*)+\b`)
	capital   = regexp.MustCompile(`[A-Z]`)
)

// ToSnakeCase turns a copy into an edition that spells its files, methods, flags and keys in snake case.
func ToSnakeCase(t testing.TB, folder string) {
	t.Helper()
	snake := func(text string) string {
		text = strings.ReplaceAll(text, "--no-graphics", "--no_graphics")
		return camelName.ReplaceAllStringFunc(text, func(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "_$0")) })
	}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		renamed := filepath.Join(filepath.Dir(path), snake(entry.Name()))
		return errors.Join(err, os.Remove(path), os.WriteFile(renamed, []byte(snake(string(data))), 0o600))
	})
	if err != nil {
		t.Fatal(err)
	}
}
