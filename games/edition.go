package games

import "maps"

// EditionOption names the option of a game whose course has changed its rules over the years.
// [Game.Complete] gives it a year, or a range of years, where a Setup leaves it at [AutoEdition].
const (
	EditionOption = "edition"
	AutoEdition   = "auto"
)

// Edition returns the edition of the course whose rules apply, or "" if the game has only one.
func (f *Fixture) Edition() string { return f.Traits.Edition }

// EditionWasFound reports whether the edition was detected from the user's files, and not asked for.
func (f *Fixture) EditionWasFound() bool { return f.editionFound }

// ResultOptions returns the options that a [Result] lists. They are those of the Setup, less any
// that a stored run implies.
func (f *Fixture) ResultOptions() map[string]string {
	options := maps.Clone(f.Setup.Options)
	for _, o := range f.Info.Options {
		if options[o.Name] == o.Implied {
			delete(options, o.Name)
		}
	}
	if len(options) == 0 {
		return nil
	}
	return options
}

// UnderEditionWith returns the match under the edition that suits both its own agents and another,
// with which they are to be compared. An edition that was asked for stays, and so does one that the game itself needs.
func (f *Fixture) UnderEditionWith(agent string) (*Fixture, error) {
	finder, hasEditions := f.Game.(EditionFinder)
	if !hasEditions || !f.editionFound {
		return f, nil
	}
	own, _, err := finder.FindEdition(f.Setup.Agents)
	if err != nil || own != f.Edition() {
		return f, err
	}
	edition, _, err := finder.FindEdition(append([]string{agent}, f.Setup.Agents...))
	if err != nil || edition == f.Edition() {
		return f, err
	}
	return Prepare(f.Game, f.Setup.With(map[string]string{EditionOption: edition}))
}

// WithImplied returns the options of a stored run, with those that the game has gained since.
func (i Info) WithImplied(stored map[string]string) map[string]string {
	options := map[string]string{}
	for _, o := range i.Options {
		if o.Implied != "" {
			options[o.Name] = o.Implied
		}
	}
	maps.Copy(options, stored)
	return options
}
