// Package lab is where experiments are picked, composed, run and read.
//
// It has three screens: the menu, the editor of a spec, and the results screen, which
// runs a job and shows its figures.
package lab

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/cli/browser"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/ui"
)

// lab is what the screens need from outside.
type lab struct {
	catalog games.Catalog
	// browse shows a file in a browser. It may not return until the browser ends.
	browse func(path string) error
	// copies are those of the submissions that were opened from a screen of results.
	copies *copies
}

// copies removes throwaway copies, once the screen that they were opened from is left.
type copies struct {
	mu      sync.Mutex
	removes []func()
}

func (c *copies) add(remove func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.removes = append(c.removes, remove)
}

func (c *copies) removeAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, remove := range c.removes {
		remove()
	}
	c.removes = nil
}

// New returns the lab's first screen, which lists the experiments to choose from, those
// of the named game first.
func New(catalog games.Catalog, game string) ui.Screen {
	at := max(0, slices.IndexFunc(catalog, func(g games.Game) bool { return g.Info().Name == game }))
	return newMenu(lab{catalog: slices.Concat(catalog[at:], catalog[:at]), browse: browse})
}

// Run returns the screen that runs an experiment in a folder at once.
func Run(catalog games.Catalog, spec experiments.Spec, dir string) ui.Screen {
	return newResultsScreen(lab{catalog: catalog, browse: browse}, job{spec: spec, dir: dir})
}

// silenceBrowser sends a browser's output to the null device, and not over the screen.
var silenceBrowser = sync.OnceFunc(func() { browser.Stdout, browser.Stderr = nil, nil })

func browse(path string) error {
	if !hasDesktop() {
		return errors.New("there is no desktop")
	}
	silenceBrowser()
	return browser.OpenURL(fileURL(path))
}

// hasDesktop reports whether a browser would get a window. Without one, the system
// falls back on a text browser, which would take over the terminal.
func hasDesktop() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" ||
		os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("WSL_DISTRO_NAME") != ""
}

// fileURL escapes a path, so that a # or a % in a folder's name stays part of it.
func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute(path)), "/")}).String()
}

// page returns the part of a screen under its header, no wider than reads well.
func page(c ui.Canvas, widest int) ui.Canvas {
	width := min(c.W, widest)
	return c.Sub((c.W-width)/2, 1, width, c.H-1)
}
