package games

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	largestSource = 4 << 20 // the part of a source file that is searched for names
	mostFiles     = 5000    // of one program that count
	mostRoots     = 64      // folders in which its names are looked up
)

var (
	importLine = regexp.MustCompile(`(?m)^[^#\n]*import(?:\s*\([^)]*\)|.*)`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	// A quoted name, and the mode that follows it if the file is opened for writing.
	quotedName = regexp.MustCompile(`["']([^"'\n]{1,200})["'](\)?\s*,\s*(?:mode\s*=\s*)?["'][wax][bt+]*["'])?`)
)

// readSource returns the start of a file, or "" if it cannot be read.
func readSource(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, largestSource))
	return string(bytes.ReplaceAll(data, []byte{0}, nil)) // so that UTF-16 reads too
}

// sources yields the path and the text of the program's file, and then of its other Python files.
func (p Program) sources(yield func(path, text string) bool) {
	if p.Path == "" || !yield(p.Path, readSource(p.Path)) {
		return
	}
	for _, path := range slices.Sorted(maps.Keys(p.files())) {
		if path != p.Path && strings.EqualFold(filepath.Ext(path), ".py") && !yield(path, readSource(path)) {
			return
		}
	}
}

func (p Program) files() map[string]bool {
	u := uses{files: map[string]bool{}}
	if p.Path != "" {
		u.roots = []string{filepath.Dir(p.Path)}
		if filepath.Ext(p.Path) == ".py" { // a module of a package runs in the folder above
			u.roots = append(u.roots, filepath.Dir(u.roots[0]))
		}
		u.add(p.Path)
	}
	_, companion, _ := strings.Cut(p.Settings, "=")
	for _, argument := range append([]string{companion}, p.Command...) {
		if info, err := os.Stat(argument); err == nil && info.Mode().IsRegular() {
			u.add(argument)
		}
	}
	return u.files
}

// Digest sums up what a program is made of. A folder may hold many students' files, so
// a file's neighbours count only if it, or one that counts, imports them or names them in quotes.
func (p Program) Digest() string {
	var sums []string
	for path := range p.files() {
		sum := sha256.New()
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(sum, file) // what cannot be read, the agent cannot read either
			_ = file.Close()
		}
		sums = append(sums, fmt.Sprintf("%q %x", filepath.Base(path), sum.Sum(nil)))
	}
	slices.Sort(sums)
	total := sha256.Sum256([]byte(strings.Join(sums, "\n")))
	return hex.EncodeToString(total[:])
}

// uses gathers the files of a program.
type uses struct {
	roots   []string // where names are looked up, besides next to the file that has them
	files   map[string]bool
	folders []string
}

// add takes in a file with all that it names, or the Python files of a folder.
func (u *uses) add(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil || u.files[path] || len(u.files) >= mostFiles:
	case info.IsDir() && !slices.Contains(u.folders, path):
		u.folders = append(u.folders, path)
		u.addSources(path)
	case info.Mode().IsRegular():
		if u.files[path] = true; strings.EqualFold(filepath.Ext(path), ".py") {
			u.addNamed(path)
		}
	}
}

func (u *uses) addSources(folder string) {
	seen := 0
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if seen++; seen > 10*mostFiles {
			return fs.SkipAll
		}
		if err == nil && entry.IsDir() && seen > 1 && (entry.Name()[0] == '.' || entry.Name() == "site-packages") {
			return fs.SkipDir
		}
		if strings.EqualFold(filepath.Ext(path), ".py") {
			u.add(path)
		}
		return nil
	})
}

func (u *uses) addNamed(path string) {
	source := readSource(path)
	names := namesRead(source)
	for _, name := range names { // a path may be put together, as by os.path.join(here, "save", "model.pickle")
		for _, place := range u.places(path, name) {
			if info, err := os.Stat(place); err == nil && info.IsDir() && len(u.roots) < mostRoots && !slices.Contains(u.roots, place) {
				u.roots = append(u.roots, place)
			}
		}
	}
	for _, line := range importLine.FindAllString(source, -1) {
		for _, name := range word.FindAllString(line, -1) {
			for _, place := range u.places(path, name) {
				u.add(place + ".py")
				u.add(place)
			}
		}
	}
	for _, name := range names {
		for _, place := range u.places(path, name) {
			if info, err := os.Stat(place); err == nil && info.Mode().IsRegular() {
				u.add(place)
			}
		}
	}
}

// places returns where a name in the file at path may lead.
func (u *uses) places(path, name string) (places []string) {
	for _, folder := range slices.Compact(append([]string{filepath.Dir(path)}, u.roots...)) {
		places = append(places, filepath.Join(folder, name))
	}
	return places
}

// namesRead returns what a source has in quotes, but for the files that it opens for writing.
func namesRead(source string) (names []string) {
	seen := map[string]bool{}
	for _, match := range quotedName.FindAllStringSubmatch(source, -1) {
		// A name may start from a root further up, as games/snake/ml/model.pickle does.
		for name, more := match[1], match[2] == ""; more; _, name, more = strings.Cut(name, "/") {
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	return names
}
