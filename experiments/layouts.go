package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// resolveLayout finds a layout. It returns a name that means the same for every agent, and the name to store in the spec.
// The stored name is never a submission's file, so that the next batch checks again that all submissions have the same.
func (b *Batch) resolveLayout(asked string, e seatedAgent, options map[string]string) (ref, kept string, err error) {
	ref, shared, err := b.commonLayout(asked, b.setup(asked, e, maps.Clone(options)))
	if err != nil {
		return "", "", err
	}
	ref, err = b.findLayout(ref, e, options)
	if strings.HasPrefix(asked, layouts.BuiltInPrefix) {
		return ref, ref, err
	}
	if filepath.IsAbs(ref) && !looksLikePath(asked) { // a name has come to mean a file, such as a course's
		if name := strings.TrimSuffix(filepath.Base(ref), filepath.Ext(ref)); b.playedBuiltIn(name) {
			return b.resolveLayout(layouts.BuiltInPrefix+name, e, options)
		}
	}
	return ref, cmp.Or(shared, strings.TrimPrefix(ref, layouts.BuiltInPrefix)), err
}

// findLayout returns a layout's full name, its absolute path or its text.
func (b *Batch) findLayout(ref string, e seatedAgent, options map[string]string) (string, error) {
	from := b.spec.source
	f, err := games.Prepare(b.game, b.setup(ref, e, options))
	if err != nil && !looksLikePath(ref) && from.lineOfValue(ref) > 0 && hasFileNamed(from.beside(ref)) {
		f, err = games.Prepare(b.game, b.setup(from.beside(ref), e, options))
	}
	switch {
	case err != nil && ref != "" && strings.Contains(err.Error(), ref):
		return "", from.atValue(ref, err)
	case err != nil:
		return "", b.seatingError(ref, e, options, err)
	case f.Layout.OnDisk():
		return absolute(f.Layout.Source), nil
	case f.Layout.Source == layouts.Inline:
		return ref, nil
	case strings.HasPrefix(ref, layouts.BuiltInPrefix):
		return layouts.BuiltInPrefix + f.Layout.Name, nil
	}
	return f.Layout.Name, nil // of a generated layout, with its settings
}

// commonLayout picks one layout for all agents when submissions have their own files of that name.
// If every submission has the same text, it picks that, and shared is the name by which it was found.
// Otherwise it ignores the submissions' files.
func (b *Batch) commonLayout(ref string, s games.Setup) (picked, shared string, err error) {
	if s, err = complete(b.game, b.info, s); err != nil {
		return ref, "", nil // preparing the match reports the error
	}
	s.Agents = nil
	plain, notFound := b.game.Layout(s)
	var own []layouts.File
	for _, submitted := range b.submissions {
		s.Agents = []string{submitted.Agent}
		if file, _ := b.game.Layout(s); file.OnDisk() && absolute(file.Source) != absolute(plain.Source) {
			own = append(own, file)
		}
	}
	unlike := func(file layouts.File) int {
		return slices.IndexFunc(own, func(other layouts.File) bool { return other.Text != file.Text })
	}
	switch {
	case own == nil:
		return ref, "", nil
	case len(own) == len(b.submissions) && unlike(own[0]) < 0:
		return own[0].Source, s.Layout, nil
	case notFound != nil:
		return "", "", input.Errorf("the agents do not all have the same layout %s beside them; name one file for all, such as %s", s.Layout, own[0].Source)
	}
	ref = layouts.BuiltInPrefix + plain.Name
	if plain.OnDisk() {
		ref = absolute(plain.Source)
	}
	if i := unlike(plain); i >= 0 {
		b.warnings = append(b.warnings, fmt.Sprintf("the layouts in %s are not used, as not every agent has the same beside it; to use one for all, give its path",
			filepath.Dir(own[i].Source)))
	}
	return ref, "", nil
}

// complete has the game fill in a setup, seen through its first agent's lens as in any match.
func complete(game games.Game, info games.Info, s games.Setup) (games.Setup, error) {
	if len(s.Agents) > 0 && s.Agents[0] != "" {
		agent, _, _ := info.Agent(s.Agents[0]) // an unknown one is reported when its match is prepared
		s.Lens = agent.Lens
	}
	return game.Complete(s)
}

// expandLayouts replaces each folder and pattern among the spec's layouts by its files. The stored
// spec so lists what was played, and means the same after a file has been added to the folder.
func (b *Batch) expandLayouts() error {
	var refs []string
	for _, ref := range b.spec.Layouts {
		files, err := b.layoutsIn(ref)
		if err != nil {
			return b.spec.source.atValue(ref, err)
		}
		refs = append(refs, files...)
	}
	b.spec.Layouts = refs
	return nil
}

// layoutsIn returns the files in a folder or under a pattern, and any other layout as it is.
func (b *Batch) layoutsIn(ref string) ([]string, error) {
	path := ref
	if from := b.spec.source; !looksLikePath(ref) && from.lineOfValue(ref) > 0 && input.IsFolder(from.beside(ref)) {
		path = from.beside(ref)
	}
	if !input.IsFolder(path) && !isPattern(path) {
		return []string{ref}, nil
	}
	if _, err := b.game.Layout(games.Setup{Layout: ref}); err == nil { // it is also a layout's name, or its text
		return []string{ref}, nil
	}
	if input.IsFolder(path) {
		return b.layoutsInFolder(path)
	}
	folder, pattern := splitPattern(path)
	matches, err := doublestar.Glob(os.DirFS(folder), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		return nil, input.Errorf("%s is no pattern: a bracket is left open", ref)
	}
	var files []string
	for _, match := range matches {
		if !slices.ContainsFunc(strings.Split(match, "/"), isHidden) {
			files = append(files, absolute(filepath.Join(folder, match)))
		}
	}
	if files == nil {
		return nil, input.Errorf("no file matches the pattern %s", ref)
	}
	slices.Sort(files)
	return files, nil
}

// layoutsInFolder returns the files that have the game's extension, and warns of the others.
func (b *Batch) layoutsInFolder(folder string) (files []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fileError("read the folder", folder, err)
	}
	extension := layouts.Extension(b.info.Name)
	var others []string
	for _, entry := range entries {
		name := entry.Name()
		path := absolute(filepath.Join(folder, name))
		switch {
		case isHidden(name):
		case input.IsFile(path) && strings.HasSuffix(strings.ToLower(name), extension):
			files = append(files, path)
		default:
			others = append(others, name)
		}
	}
	if files == nil {
		return nil, input.At(folder, 0, "this folder has no %s file; name the layouts by a pattern, such as '%s'", extension, filepath.Join(folder, "*"))
	}
	if others != nil {
		left := others[0]
		if len(others) > 1 {
			left += fmt.Sprintf(" and %d more", len(others)-1)
		}
		b.warnings = append(b.warnings, fmt.Sprintf("only the %s files in %s are played, not %s", extension, folder, left))
	}
	return files, nil
}

// splitPattern splits a pattern into the longest folder that exists, whose name may have brackets, and the rest.
func splitPattern(path string) (folder, pattern string) {
	folder = filepath.Dir(path)
	pattern = filepath.Base(path)
	for !input.IsFolder(folder) && folder != filepath.Dir(folder) {
		folder, pattern = filepath.Dir(folder), filepath.Base(folder)+"/"+pattern
	}
	return folder, pattern
}

// isLayoutText reports whether ref is a layout typed in place of a name, whose slashes are no path separators:
// it has several lines, or begins as a maze or a tree does.
func isLayoutText(ref string) bool {
	text := strings.TrimSpace(ref)
	return strings.Contains(ref, "\n") || strings.HasPrefix(text, "%%") || strings.Contains(text, "[") && strings.HasSuffix(text, "]")
}

func isPattern(ref string) bool {
	if isLayoutText(ref) || input.Exists(ref) {
		return false
	}
	_, pattern := splitPattern(ref)
	return strings.ContainsAny(pattern, "*?[")
}

// isLayoutPath reports whether ref is a path or a pattern, which is then the same as path.
func isLayoutPath(ref, path string) bool {
	if isLayoutText(ref) {
		return input.Exists(path)
	}
	return hasFolder(ref) || isPattern(ref) || looksLikePath(ref) && input.Exists(path)
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }
