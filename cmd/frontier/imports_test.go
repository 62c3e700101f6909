package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/frontier/frontier/"

// layers are the top-level folders, from the top down.
var layers = []string{"cmd", "tui", "reports", "experiments", "games", "algorithms", "layouts"}

// notGames are the folders under games that hold no particular game.
var notGames = []string{"games", "games/scene", "games/lens", "games/internal", "games/external", "games/watched", "games/catalog", "games/cs188test"}

// owner returns the first two elements of a package's path.
func owner(pkg string) string {
	parts := strings.SplitN(pkg, "/", 3)
	return path.Join(parts[:min(2, len(parts))]...)
}

// gameParts are the packages of a game, from the top down. A course's package may have the course's name.
var gameParts = []string{"root", "diagnose", "course", "wire", "agents", "rules", "format1"}

// partOfGame returns the place in gameParts of a package of a game.
func partOfGame(pkg string) int {
	_, inner, isInner := strings.Cut(pkg, "/internal/")
	if !isInner {
		return 0
	}
	if place := slices.Index(gameParts, strings.Split(inner, "/")[0]); place >= 0 {
		return place
	}
	return slices.Index(gameParts, "course")
}

// forbidden says why one of our packages may not import another package, or returns "".
func forbidden(from, imported string) string {
	to, ours := strings.CutPrefix(imported, module)
	layer := func(pkg string) int { return slices.Index(layers, strings.Split(pkg, "/")[0]) }
	isGame := strings.HasPrefix(to, "games/") && !slices.Contains(notGames, owner(to))
	switch {
	case !ours && strings.Contains(imported, "charmbracelet") && layer(from) > layer("tui"):
		return "only cmd and tui know of the terminal"
	case !ours:
		return ""
	case layer(to) < layer(from):
		return "imports run downward only"
	case from == "algorithms/trace":
		return "trace imports nothing of ours"
	case to == "games/catalog" && from != "cmd/frontier":
		return "only cmd/frontier imports the catalog"
	case isGame && from != "games/catalog" && owner(from) != owner(to):
		return "only the catalog knows a particular game"
	case isGame && owner(from) == owner(to) && partOfGame(to) < partOfGame(from):
		return "within a game, imports run from the root to " + strings.Join(gameParts[1:], ", ")
	}
	return ""
}

func TestImportsRunDownward(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && len(entry.Name()) > 1 && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		if !slices.Contains(layers, strings.Split(file, "/")[0]) {
			t.Errorf("%s is in none of the layers", file)
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			checked++
			if why := forbidden(path.Dir(file), strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s: %s", file, spec.Path.Value, why)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTheImportRulesBite(t *testing.T) {
	for from, to := range map[string]string{
		"algorithms/search": module + "games", "tui": module + "games/pacman", "experiments": module + "games/catalog",
		"reports": "github.com/charmbracelet/lipgloss", "algorithms/trace": module + "layouts",
		"games/snake/internal/rules": module + "games/snake/internal/agents", "games/snake/internal/course": module + "games/snake",
		"games/pacman/internal/info8006": module + "games/pacman/internal/diagnose", "games/internal/observe": module + "games/pacman/internal/rules",
		"games/pacman/internal/cs188": module + "games/pacman", "games/watched": module + "games/pacman/internal/cs188",
	} {
		if forbidden(from, to) == "" {
			t.Errorf("%s may import %s", from, to)
		}
	}
}
