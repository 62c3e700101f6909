package cs188

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// maxTestFileSize allows for the solutions of tracking, which hold every belief of a game.
const maxTestFileSize = 64 << 20

// TestFile holds the values of a .test, .solution or CONFIG file, by their folded keys.
type TestFile map[string]string

// Get returns the value of a key, however the edition spells it, or "".
func (t TestFile) Get(key string) string { return t[Fold(key)] }

var (
	oneLineValue = regexp.MustCompile(`^([^"]*?):\s*"([^"]*)"$`)
	blockStart   = regexp.MustCompile(`^([^"]*?):\s*"""$`)
)

// ReadTestFile reads a .test, .solution or CONFIG file.
func ReadTestFile(path string) (TestFile, error) {
	text, err := input.ReadFile(path, maxTestFileSize)
	if err != nil {
		return nil, err
	}
	return ParseTestFile(path, text)
}

// ParseTestFile reads the text of such a file. Its name is for errors.
func ParseTestFile(name, text string) (TestFile, error) {
	values := TestFile{}
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		line := withoutComment(lines[i])
		oneLine, block := oneLineValue.FindStringSubmatch(line), blockStart.FindStringSubmatch(line)
		switch {
		case line == "":
		case oneLine != nil:
			values[Fold(oneLine[1])] = oneLine[2]
		case block != nil:
			rest := lines[i+1:]
			length := slices.IndexFunc(rest, func(line string) bool { return withoutComment(line) == `"""` })
			if length < 0 {
				return nil, input.At(name, i+1, `the value of %s has no closing """`, block[1])
			}
			values[Fold(block[1])] = strings.Join(rest[:length], "\n")
			i += length + 1
		default:
			return nil, input.At(name, i+1, `expected key: "value", or key: """ to begin a value of several lines`)
		}
	}
	return values, nil
}

func withoutComment(line string) string {
	code, _, _ := strings.Cut(line, "#")
	return strings.TrimSpace(code)
}

// Test is one of the autograder's tests.
type Test struct {
	Name           string // as the autograder's -t takes it, such as test_cases/q2/NAME
	File, Solution TestFile
}

// ReadTest reads the test that the autograder's -t would run, and its solution.
func (f *Folder) ReadTest(name string) (Test, error) {
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.Path, path)
	}
	file, err := ReadTestFile(path + ".test")
	if err != nil {
		return Test{}, err
	}
	solution, err := ReadTestFile(path + ".solution")
	return Test{Name: name, File: file, Solution: solution}, err
}

// Questions returns the names of the folder's questions, such as q1, in the autograder's order.
func (f *Folder) Questions() ([]string, error) {
	root := filepath.Join(f.Path, f.File("test_cases"))
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if input.IsFile(filepath.Join(root, entry.Name(), "CONFIG")) {
			names = append(names, entry.Name())
		}
	}
	if !input.IsFile(filepath.Join(root, "CONFIG")) {
		return names, nil
	}
	config, err := ReadTestFile(filepath.Join(root, "CONFIG"))
	if err != nil || config.Get("order") == "" {
		return names, err
	}
	// Some editions list questions that they have dropped.
	return slices.DeleteFunc(strings.Fields(config.Get("order")), func(name string) bool { return !slices.Contains(names, name) }), nil
}
