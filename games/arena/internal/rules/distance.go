package rules

// WrappedDistance returns the steps between two cells through the edges, but not through portals.
func WrappedDistance(a, b Spot) int {
	from, to := a.Cell(), b.Cell()
	dx, dy := max(from.X-to.X, to.X-from.X), max(from.Y-to.Y, to.Y-from.Y)
	return min(dx, Side-dx) + min(dy, Side-dy)
}

// PortalDistance gives the steps to one cell through edges and portals, as if nothing were in the way.
type PortalDistance struct {
	Goal      Spot
	shortcuts []shortcut
}

// shortcut is a portal's entry, and the steps that are left after taking it.
type shortcut struct {
	entry Spot
	rest  int
}

// DistanceTo returns the distance to a goal.
func (t *Terrain) DistanceTo(goal Spot) PortalDistance {
	d := PortalDistance{Goal: goal}
	for _, ends := range t.portals {
		d.shortcuts = append(d.shortcuts, shortcut{ends[0], WrappedDistance(ends[1], goal)}, shortcut{ends[1], WrappedDistance(ends[0], goal)})
	}
	for range d.shortcuts { // each round allows one more jump
		for i := range d.shortcuts {
			d.shortcuts[i].rest = d.From(d.shortcuts[i^1].entry)
		}
	}
	return d
}

// From returns the steps from a cell to the goal.
func (d PortalDistance) From(from Spot) int {
	least := WrappedDistance(from, d.Goal)
	for _, s := range d.shortcuts {
		toEntry := WrappedDistance(from, s.entry)
		if toEntry == 0 { // a head that has come out here must step off and on again
			toEntry = 2
		}
		least = min(least, toEntry+s.rest)
	}
	return least
}
