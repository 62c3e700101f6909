package scene

// Cell is one entry of a Table board. A state that has no rows is a table with one cell in each row.
type Cell struct {
	Text    string
	Changed bool // it differs from the parent state's
}
