package search

type node[S any] struct {
	state   S
	g       float64
	parent  int32
	action  int32
	depth   int32
	waiting bool
}

const pageSize = 256

// nodes holds a search's nodes, each known by its index. They lie in pages, so
// that making more never copies or moves any.
type nodes[S any] struct {
	pages  []*[pageSize]node[S]
	length int32
}

func (all *nodes[S]) at(n int32) *node[S] { return &all.pages[uint32(n)/pageSize][uint32(n)%pageSize] }

// add returns the index of a node for the caller to fill in. It reuses those that
// lie beyond the length.
func (all *nodes[S]) add() int32 {
	if int(all.length) == len(all.pages)*pageSize {
		all.pages = append(all.pages, newPage[S]())
	}
	all.length++
	return all.length - 1
}
