package roster

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// neighbours are the entries of a folder in which several people's programs lie side by side.
type neighbours struct {
	folder     string
	byName     map[string]bool
	byModule   map[string][]string
	byEnding   map[string][]string
	mayHideOwn bool // a module may hide one of Python's, as the folder is one person's
}

func newNeighbours(folder string, entries []string) *neighbours {
	n := &neighbours{folder: folder, byName: map[string]bool{}, byModule: map[string][]string{}, byEnding: map[string][]string{}}
	for _, entry := range entries {
		name := filepath.Base(entry)
		n.byName[name] = true
		if isPython(entry) || input.IsFolder(entry) {
			n.byModule[stem(name)] = append(n.byModule[stem(name)], name)
		} else {
			n.byEnding[filepath.Ext(name)] = append(n.byEnding[filepath.Ext(name)], name)
		}
	}
	return n
}

// filesOf returns a program with the neighbours that it imports or names in quotes, and with theirs. It has no digest yet.
func (n *neighbours) filesOf(name string) Files {
	only := []string{name}
	if n.byName["__init__.py"] && n.mayHideOwn && name != "__init__.py" {
		only = append(only, "__init__.py")
	}
	for i := 0; i < len(only); i++ { // only grows
		for _, used := range n.usedBy(sourcesIn(filepath.Join(n.folder, only[i]))) {
			if !slices.Contains(only, used) {
				only = append(only, used)
			}
		}
	}
	slices.Sort(only)
	return Files{Base: n.folder, Only: only}
}

// UsedBy names the entries beside a Python file that it imports or names, but none that would hide one of Python's modules.
func UsedBy(file string) []string {
	folder := filepath.Dir(file)
	return newNeighbours(folder, listFolder(folder)).filesOf(filepath.Base(file)).Only
}

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+[^\s#]+[ \t]+)?import\b(?:[ \t]*\([^)]*\)|[^#\n]*)`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	// madeName matches the end of a file's name that is put together, as in f"weights{n}.npy" or "*.npy".
	madeName = regexp.MustCompile(`(?:["'}*]|%\d*[ds])(\.\w+)["']`)
)

func (n *neighbours) usedBy(source string) (names []string) {
	for _, module := range importedNames(source) {
		if n.mayHideOwn || !slices.Contains(pythonsOwn, module) {
			names = append(names, n.byModule[module]...)
		}
	}
	for piece := range strings.FieldsFuncSeq(source, func(r rune) bool { return strings.ContainsRune(`"'/\`, r) }) {
		if n.byName[piece] {
			names = append(names, piece)
		}
	}
	for _, match := range madeName.FindAllStringSubmatch(source, -1) {
		names = append(names, n.byEnding[match[1]]...)
	}
	return names
}

// importedNames returns every word in a source's import statements.
func importedNames(source string) []string {
	return word.FindAllString(strings.Join(importLine.FindAllString(source, -1), "\n"), -1)
}

// sourcesIn returns the text of a Python file, or of those in a folder.
func sourcesIn(path string) string {
	const most = 200 // files of a folder
	var texts []string
	_ = filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || len(texts) == most:
			return fs.SkipAll
		case isLeftoverName(entry.Name()):
			return skip(entry)
		case isPython(file):
			texts = append(texts, source(file))
		}
		return nil
	})
	return strings.Join(texts, "\n")
}

func source(path string) string {
	text, _ := input.ReadFile(path, input.MaxSize) // what cannot be read fails when it plays
	return text
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// largestNamedFolder is the size up to which the whole folder of a named program is taken for its submission.
const largestNamedFolder = 20 << 20

// FilesOf returns the files of a program that was named by its own path. They are its whole folder if that is small, and
// holds none of the others' paths. Otherwise they are the program and the neighbours that it uses.
func FilesOf(program string, others []string, home string) (Files, error) {
	isShared := func(folder string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return other != program && holds(folder, other) })
	}
	top := program
	for isPackage(filepath.Dir(top)) && !isShared(filepath.Dir(top)) && !holds(filepath.Dir(top), home) {
		top = filepath.Dir(top)
	}
	folder := filepath.Dir(top)
	here, _ := os.Getwd() // without one, no path could have been made absolute
	if !isShared(folder) && !holds(folder, here) && !holds(folder, home) {
		whole := Files{Base: folder}
		_, err := whole.scan(largestNamedFolder)
		if err == nil {
			return whole, nil
		}
	}
	n := newNeighbours(folder, xslices.Filter(listFolder(folder), func(entry string) bool { return !holds(entry, home) }))
	n.mayHideOwn = !isShared(folder)
	files := n.filesOf(filepath.Base(top))
	_, err := files.scan(mostBytes)
	if err != nil {
		return files, input.At(program, 0, "this cannot be copied for its games, as %v", err)
	}
	return files, nil
}

// holds reports whether a path is a folder, or lies within it.
func holds(folder, path string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator))
}

// pythonsOwn names the modules of Python's library, and NumPy and SciPy. A neighbour of such a name is not what an import means.
var pythonsOwn = strings.Fields(`abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 cProfile calendar cmath cmd code codecs
	collections colorsys concurrent configparser contextlib copy copyreg csv ctypes curses dataclasses datetime dbm decimal difflib dis doctest email enum
	errno fileinput fnmatch fractions functools gc getopt getpass gettext glob graphlib gzip hashlib heapq hmac html http importlib inspect io itertools
	json keyword linecache locale logging lzma marshal math mmap multiprocessing numbers numpy operator optparse os pathlib pdb pickle pkgutil platform
	pprint profile pstats queue random re reprlib resource runpy sched scipy secrets select selectors shelve shlex shutil signal site socket sqlite3 ssl stat
	statistics string struct subprocess sys tarfile tempfile textwrap threading time timeit tkinter token tokenize trace traceback tracemalloc turtle types
	typing unicodedata unittest urllib uuid warnings weakref xml zipfile zlib`)
