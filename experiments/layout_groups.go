package experiments

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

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
