package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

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
