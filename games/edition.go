package games

// EditionOption names the option of a game whose course has changed its rules over the years.
// [Game.Complete] gives it a year, or a range of years, where a Setup leaves it at [AutoEdition].
const (
	EditionOption = "edition"
	AutoEdition   = "auto"
)

// EditionFinder is implemented by a Game that has an [EditionOption].
type EditionFinder interface {
	// FindEdition returns the one edition under which these agents are to play together,
	// and a warning if some of them were written for another.
	FindEdition(agents []string) (edition, warning string, err error)
}

// Editioned is implemented by the Rules of a game that has an [EditionOption].
type Editioned interface {
	// Edition returns the year or the years of these rules, such as "2018" or "2022-2025".
	Edition() string
}

func editionOf(rules Rules) string {
	if editioned, ok := rules.(Editioned); ok {
		return editioned.Edition()
	}
	return ""
}

// Edition returns the edition of the course whose rules apply, or "" if the game has only one.
func (f *Fixture) Edition() string { return editionOf(f.Rules) }

// EditionWasFound reports whether the edition was worked out from the files at hand, and not asked for.
func (f *Fixture) EditionWasFound() bool { return f.editionFound }
