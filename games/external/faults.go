package external

import "github.com/frontier/frontier/games"

// RemarkKind tells the referee what kind of fault this is.
func (*LoadError) RemarkKind() games.RemarkKind { return games.Unloaded }

// RemarkKind tells the referee what kind of fault this is.
func (f *failure) RemarkKind() games.RemarkKind {
	switch f.kind {
	case tooLate:
		return games.Late
	case tooLarge:
		return games.OverBudget
	}
	return games.Crashed
}
