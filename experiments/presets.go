package experiments

import (
	"embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

//go:embed presets/*.toml
var presetFiles embed.FS

// Presets returns the built-in experiments, in the order a course meets them:
// that of the numbers which begin their files' names.
func Presets() []Spec {
	entries, _ := presetFiles.ReadDir("presets") // embedded, so it is there
	specs := make([]Spec, len(entries))
	for i, entry := range entries {
		text, _ := presetFiles.ReadFile("presets/" + entry.Name())
		_, name, _ := strings.Cut(entry.Name(), "-")
		spec, err := parseSpec(name, string(text))
		if err != nil {
			panic(fmt.Sprintf("a built-in preset is broken: %v", err)) // the tests read them all
		}
		spec.source = specSource{}
		specs[i] = spec
	}
	return specs
}

// Find returns the preset of the given name, or else reads the spec file at that
// path. An experiment's folder stands for the spec stored in it.
func Find(ref string) (Spec, error) {
	name, prefixed := strings.CutPrefix(ref, layouts.BuiltInPrefix)
	var names []string
	for _, preset := range Presets() {
		if strings.EqualFold(preset.Name, name) {
			return preset, nil
		}
		names = append(names, preset.Name)
	}
	if prefixed {
		return Spec{}, input.Unknown("preset", name, names)
	}
	for _, path := range []string{ref, filepath.Join(ref, specFile), ref + ".toml"} {
		if input.IsFile(path) && ref != "" {
			return ReadSpec(path)
		}
	}
	if looksLikePath(ref) {
		return ReadSpec(ref) // which says why it cannot be read
	}
	return Spec{}, input.Unknown("preset", ref, names)
}

func looksLikePath(ref string) bool { return hasFolder(ref) || filepath.Ext(ref) != "" }

func hasFolder(ref string) bool { return strings.ContainsAny(ref, "/"+string(filepath.Separator)) }
