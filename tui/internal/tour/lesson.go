// Package tour is the guided tour: short lessons, each a stepper opened at a telling
// moment under a few lines of text. A lesson is a TOML file.
package tour

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/stepper"
)

//go:embed lessons/*.toml
var builtIn embed.FS

const (
	format    = 1
	extension = ".toml"
	// longestText is what the stepper leaves room for in the smallest terminal.
	longestText = 500
)

// Lesson is a checked lesson, ready to be opened.
type Lesson struct {
	Name, Title, Text string

	fixture *games.Fixture
	opening stepper.Opening
}

// lessonFile is a lesson as it is written.
type lessonFile struct {
	side
	Format            int
	Title, Text       string
	Game, Lens, Break string
	Opponents         []string
	Seed              int64
	Step              int
	End               bool
	Compare           *side
}

// side is what the two halves of a comparison may differ in.
type side struct {
	Label, Agent, Layout string
	Options              map[string]any
}

var keys = strings.Fields("format title text game lens agent opponents layout options seed step end break label compare")

// BuiltIn returns the lessons of the tour.
func BuiltIn(catalog games.Catalog) (lessons []Lesson, err error) {
	names, _ := fs.Glob(builtIn, "lessons/*"+extension) // the pattern is valid
	for _, name := range names {
		text, _ := builtIn.ReadFile(name) // it has just been listed
		lesson, err := parse(catalog, name, string(text), "")
		if err != nil {
			return nil, err
		}
		lessons = append(lessons, lesson)
	}
	return lessons, nil
}

// Read returns the lesson in a file, or those in a folder in the order of their names.
func Read(catalog games.Catalog, path string) (lessons []Lesson, err error) {
	files := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		files = nil
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && name[0] != '.' && strings.EqualFold(filepath.Ext(name), extension) {
				files = append(files, filepath.Join(path, name))
			}
		}
		if files == nil {
			return nil, input.At(path, 0, "the folder has no lessons; a lesson is a file whose name ends in %s", extension)
		}
	}
	for _, file := range files {
		text, err := input.ReadFile(file, input.MaxSize)
		if err != nil {
			return nil, err
		}
		lesson, err := parse(catalog, file, text, filepath.Dir(file))
		if err != nil {
			return nil, err
		}
		lessons = append(lessons, lesson)
	}
	return lessons, nil
}

// locator finds the files that a lesson names. The bare name of a built-in agent or layout is never a file's.
type locator struct {
	info   games.Info
	folder string // of the lesson; empty for one of the tour
}

func (l locator) agent(ref string) string {
	if agent, _, err := l.info.Agent(ref); err == nil && agent.Program == nil {
		return ref
	}
	return l.beside(ref, ".py")
}

func (l locator) layout(ref string) string {
	if l.info.HasLayout(ref) {
		return ref
	}
	extension := layouts.Extension(l.info.Name)
	path := l.beside(ref, extension)
	name := strings.TrimSuffix(path, extension)
	if !input.Exists(path) && l.info.HasLayout(name) {
		return name // "small.lay" is no file of the teacher's
	}
	return path
}

// beside returns the path of the file that ref names beside the lesson, with or without its extension, or else ref.
func (l locator) beside(ref, extension string) string {
	if l.folder == "" || ref == "" {
		return ref
	}
	for _, name := range []string{ref, ref + extension} {
		path, err := filepath.Abs(filepath.Join(l.folder, name))
		if err == nil && input.Exists(path) {
			return path
		}
	}
	return ref
}

func parse(catalog games.Catalog, file, text, folder string) (Lesson, error) {
	f, key, err := decode(file, text)
	var lesson Lesson
	if err == nil {
		lesson, key, err = f.prepare(catalog, folder)
	}
	if refusal, ok := errors.AsType[*input.Error](err); ok && refusal.File == "" {
		err = input.At(file, lineOf(text, key), "%s", refusal.Cause)
	}
	stem := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	lesson.Name = cmp.Or(strings.TrimLeft(stem, "0123456789-"), stem)
	return lesson, err
}

// lineOf returns the line that sets a key, such as "agent" or "compare.agent", or 0.
func lineOf(text, key string) int {
	pattern := `(?ims)\A.*?`
	for part := range strings.SplitSeq(key, ".") {
		pattern += `.*?^[ \t\[]*` + regexp.QuoteMeta(part) + `[ \t]*[=\].]`
	}
	if re, err := regexp.Compile(pattern); err == nil && key != "" && re.MatchString(text) {
		return 1 + strings.Count(re.FindString(text), "\n")
	}
	return 0
}

// decode reads a lesson's file. With an error it returns the key at fault, if one is.
func decode(file, text string) (f lessonFile, key string, err error) {
	if err := cmp.Or(input.CheckTOML(file, text), input.CheckBackslashes(file, text)); err != nil {
		return f, "", err
	}
	f.Seed = 1
	meta, err := toml.Decode(text, &f)
	switch syntax, isSyntax := errors.AsType[toml.ParseError](err); {
	case f.Format > format:
		return f, "format", input.Errorf("format %d is newer than this Frontier knows (%d); upgrade Frontier", f.Format, format)
	case isSyntax:
		return f, "", input.At(file, syntax.Position.Line, `this is not TOML (%s); a line of a lesson looks like: agent = "bfs"`, syntax.Message)
	case err != nil:
		return f, "", input.Errorf("%s; text goes in quotes, and numbers and true do not", strings.TrimPrefix(err.Error(), "toml: "))
	case len(meta.Undecoded()) > 0:
		unknown := meta.Undecoded()[0]
		if last := unknown[len(unknown)-1]; len(unknown) > 1 && slices.Contains(keys, last) {
			return f, unknown.String(), input.Errorf("%s does not belong under [%s]; move it above that line", last, unknown[0])
		}
		return f, unknown.String(), input.Unknown("key", unknown[len(unknown)-1], keys)
	}
	f.Text = reflow(f.Text)
	for _, needed := range [][2]string{{"title", f.Title}, {"game", f.Game}, {"text", f.Text}} {
		if strings.TrimSpace(needed[1]) == "" {
			return f, needed[0], input.Errorf(`the lesson has no %s; add a line %[1]s = "…"`, needed[0])
		}
	}
	if length := len([]rune(f.Text)); length > longestText {
		return f, "text", input.Errorf("the text has %d characters, and there is room for %d; make two lessons of it", length, longestText)
	} else if f.Step < 0 {
		return f, "step", input.Errorf("step must be at least 0, not %d", f.Step)
	}
	return f, "", nil
}

// reflow joins a text's lines, so that it can be wrapped to any screen.
func reflow(text string) string { return strings.Join(strings.Fields(text), " ") }

// prepare loads a lesson's problems. With an error it returns the key at fault, if one is known.
func (f lessonFile) prepare(catalog games.Catalog, folder string) (l Lesson, key string, err error) {
	game, err := catalog.Find(f.Game)
	if err != nil {
		return l, "game", err
	}
	locate := locator{game.Info(), folder}
	l = Lesson{Title: reflow(f.Title), Text: f.Text, opening: stepper.Opening{Step: f.Step, End: f.End, Break: f.Break, Names: [2]string{f.Label}}}
	setup := games.Setup{Lens: lens.Kind(f.Lens), Seed: f.Seed, Example: true, Agents: append([]string{""}, xslices.Map(f.Opponents, locate.agent)...)}
	if l.fixture, key, err = f.load(game, setup, locate); err != nil {
		return l, key, err
	}
	if f.Compare != nil {
		setup, l.opening.Names[1] = l.fixture.Setup, f.Compare.Label
		setup.Lens = l.fixture.Lens()
		if l.fixture.Layout.OnDisk() {
			setup.Layout = l.fixture.Layout.Source
		}
		if l.opening.Versus, key, err = f.Compare.load(game, setup, locate); err != nil {
			return l, strings.TrimSuffix("compare."+key, "."), err
		}
	}
	_, err = stepper.Open(l.fixture, l.opening)
	return l, "break", err
}

// load prepares a setup with whatever the side sets in it.
func (s side) load(game games.Game, setup games.Setup, locate locator) (fixture *games.Fixture, key string, err error) {
	options := map[string]string{}
	for name, value := range s.Options {
		options[strings.ToLower(name)] = fmt.Sprint(value)
	}
	setup = setup.With(options)
	setup.Agents[0] = cmp.Or(locate.agent(s.Agent), setup.Agents[0])
	setup.Layout = cmp.Or(locate.layout(s.Layout), setup.Layout)
	if _, _, err := game.Info().Agent(setup.Agents[0]); err != nil && s.Agent != "" {
		return nil, "agent", err
	} else if _, err := games.CheckOptions(game.Info().Name, game.Info().Options, setup.Options); err != nil {
		return nil, "options", err
	}
	if fixture, err = games.PrepareExample(game, setup); err != nil {
		return nil, "", err
	} else if fixture.Lens() == "" {
		return nil, "agent", input.Errorf("%s has no thinking to show; choose an agent that `frontier list %s` gives a lens", setup.Agents[0], fixture.Info.Name)
	}
	return fixture, "", nil
}

// Find returns the lessons that ref asks for, and the one to open at once, or -1. It is
// empty for the tour, the name or number of one of its lessons, or a file or a folder.
// After "built-in:", it is never a file or a folder.
func Find(catalog games.Catalog, ref string) (lessons []Lesson, first int, err error) {
	ref, prefixed := strings.CutPrefix(ref, layouts.BuiltInPrefix)
	if !prefixed && (input.Exists(ref) || strings.ContainsAny(ref, `./\`)) {
		if lessons, err = Read(catalog, ref); len(lessons) == 1 {
			return lessons, 0, nil
		}
		return lessons, -1, err
	}
	if lessons, err = BuiltIn(catalog); err != nil || ref == "" {
		return lessons, -1, err
	}
	var names []string
	for i, lesson := range lessons {
		names = append(names, lesson.Name)
		if strings.EqualFold(ref, lesson.Name) || ref == strconv.Itoa(i+1) {
			return lessons, i, nil
		}
	}
	return nil, -1, input.Unknown("lesson", ref, names)
}
