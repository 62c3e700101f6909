// Package layouts holds Frontier's own mazes, boards and problems, and finds a
// layout by name or by path. It does not parse them: that is each game's job.
package layouts

import (
	"embed"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

//go:embed */*.lay textbook/*.txt soccer/*.yaml ropasci/*.json
var files embed.FS

// The sources of a File that was not read from disk.
const (
	BuiltIn   = "built-in"
	Generated = "generated"
	Inline    = "inline" // the text was given in place of a name
)

// BuiltInPrefix begins a name that no file may stand in for: that of a built-in layout, agent, preset or lesson.
const BuiltInPrefix = BuiltIn + ":"

// File is the text of a layout and where it came from.
type File struct {
	Name   string `json:"name"`   // short, without folder or extension
	Source string `json:"source"` // the path that was read, or BuiltIn, Generated or Inline
	Text   string `json:"text"`
	// Seeded is true if another seed of the game would give another text.
	Seeded bool `json:"-"`
}

// OnDisk reports whether Source is a path.
func (f File) OnDisk() bool {
	return f.Source != "" && f.Source != BuiltIn && f.Source != Generated && f.Source != Inline
}

// Origin is how messages refer to the layout: its path, or else its name.
func (f File) Origin() string {
	if f.OnDisk() {
		return f.Source
	}
	return f.Name
}

// Extension returns that of a game's layout files, with its dot, or "" if the game has no built-in files.
func Extension(game string) string {
	entries, _ := files.ReadDir(game) // a game without layouts has no folder
	if len(entries) == 0 {
		return ""
	}
	return filepath.Ext(entries[0].Name())
}

// SameNamedFile returns the layout file in a folder that a bare name could mean, or "" if there is none.
func SameNamedFile(game, name, folder string) string {
	extension := Extension(game)
	if extension == "" || name == "" || strings.ContainsAny(name, `./\:`) {
		return ""
	}
	if file := filepath.Join(folder, name+extension); input.IsFile(file) {
		return file
	}
	return ""
}

// Shelf finds the layouts of one game.
type Shelf struct {
	Game      string   // the folder of the built-in layouts
	Extension string   // of layout files, with its dot; users may leave it out
	Folders   []string // searched for a bare name before the built-in layouts
	Others    []string // further names to offer when one is mistyped, such as generators
}

// Names lists the built-in layouts in alphabetical order.
func (s Shelf) Names() []string {
	entries, _ := files.ReadDir(s.Game) // a game without layouts has no folder
	return xslices.Map(entries, func(entry fs.DirEntry) string { return strings.TrimSuffix(entry.Name(), s.Extension) })
}

// Find returns the layout that ref names. A bare name is looked up in s.Folders,
// then among the built-in layouts, then in the working directory. A name with
// the extension tries the working directory first, and one with a folder is a path.
// After "built-in:", a name is only ever that of a built-in layout.
func (s Shelf) Find(ref string) (File, error) {
	if name, ours := strings.CutPrefix(ref, BuiltInPrefix); ours {
		return s.builtIn(name)
	}
	name := s.stem(ref)
	isPath := strings.ContainsAny(ref, "/"+string(filepath.Separator))
	if (isPath || name != ref) && input.IsFile(ref) {
		return s.read(ref)
	}
	if !isPath {
		for _, folder := range s.Folders {
			if file := filepath.Join(folder, name+s.Extension); input.IsFile(file) {
				return s.read(file)
			}
		}
		if file, err := s.builtIn(name); err == nil {
			return file, nil
		}
	}
	switch {
	case input.IsFile(ref + s.Extension):
		return s.read(ref + s.Extension)
	case isPath, input.IsFile(ref), filepath.Ext(ref) != "":
		return s.read(ref)
	}
	return File{}, input.Unknown("layout", ref, append(s.Names(), s.Others...))
}

func (s Shelf) builtIn(name string) (File, error) {
	text, err := files.ReadFile(s.Game + "/" + strings.ToLower(name) + s.Extension)
	if err != nil {
		return File{}, input.Unknown("built-in layout", name, s.Names())
	}
	return File{Name: strings.ToLower(name), Source: BuiltIn, Text: string(text)}, nil
}

func (s Shelf) read(file string) (File, error) {
	text, err := input.ReadFile(file, input.MaxSize)
	if file == BuiltIn || file == Generated || file == Inline {
		file = "./" + file
	}
	return File{Name: s.stem(filepath.Base(file)), Source: file, Text: text}, err
}

func (s Shelf) stem(name string) string {
	if ext := filepath.Ext(name); strings.EqualFold(ext, s.Extension) {
		return strings.TrimSuffix(name, ext)
	}
	return name
}
