package games

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	maxSourceSize = 1 << 20 // the part of a source file that is read
	maxSources    = 32      // of one program
	maxImports    = 100     // of one file
)

// importStatement matches "import NAMES" and "from MODULE import NAMES".
var importStatement = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+([\pL\pN_.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[^#;\n]*)`)

// sources yields the path and the text of the program's file, and then of the files beside it
// that its import statements name, breadth first. It lists no folder, and is only good for a guess:
// what a program really uses is known from [Fixture.Traced].
func (p Program) sources(yield func(path, text string) bool) {
	if p.Path == "" {
		return
	}
	paths := []string{p.Path}
	if !input.IsRegular(p.Path) {
		paths = []string{filepath.Join(p.Path, "__init__.py"), filepath.Join(p.Path, "__main__.py")}
	}
	for i := 0; i < len(paths) && i < maxSources; i++ { // paths grows
		text := strings.ReplaceAll(string(input.HeadOf(paths[i], maxSourceSize)), "\x00", "") // so that UTF-16 reads too
		if !yield(paths[i], text) {
			return
		}
		for _, module := range importedModules(text) {
			file := moduleFile(module, filepath.Dir(paths[i]), filepath.Dir(p.Path))
			if file != "" && !slices.Contains(paths, file) {
				paths = append(paths, file)
			}
		}
	}
}

// importedModules returns the dotted names in a source's import statements. Of "from a import b"
// it returns both a and a.b, since b may be a module.
func importedModules(source string) (modules []string) {
	source = strings.TrimLeft(source, "\ufeff\ufffd") // a byte order mark
	for _, match := range importStatement.FindAllStringSubmatch(source, maxImports) {
		from := match[1]
		names := strings.Trim(match[2], "()")
		if from != "" {
			modules = append(modules, from)
		}
		for name := range strings.SplitSeq(names, ",") {
			if words := strings.Fields(name); len(words) > 0 {
				modules = append(modules, from+"."+words[0])
			}
		}
	}
	return modules[:min(len(modules), maxImports)]
}

// moduleFile returns the file of a module in the first of the folders that has it, or "".
func moduleFile(module string, folders ...string) string {
	relative := filepath.Join(strings.Split(module, ".")...)
	for _, folder := range folders {
		for _, file := range []string{relative + ".py", filepath.Join(relative, "__init__.py")} {
			if path := filepath.Join(folder, file); input.IsRegular(path) {
				return path
			}
		}
	}
	return ""
}

// Digest hashes the files that name a program, and those that its import statements name.
// Copies of one program have the same digest, wherever they are kept.
func (p Program) Digest() string {
	files := p.namedFiles()
	for path := range p.sources {
		files = append(files, path)
	}
	return digestFiles(xslices.Unique(files))
}

// namedFiles returns the files that the user named: the Python file, a file in its settings,
// and those among a command's words.
func (p Program) namedFiles() []string {
	_, companion, _ := strings.Cut(p.Settings, "=")
	return xslices.Unique(xslices.Filter(append([]string{p.Path, companion}, p.Command...), input.IsRegular))
}

func digestFiles(paths []string) string {
	var sums []string
	for _, path := range paths {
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
