package lens

import "github.com/frontier/frontier/layouts/xslices"

const pageSize = 1024

// pages is a list that grows without copying, so that a list of millions never
// needs twice its size in memory.
type pages[T any] struct {
	all    [][]T
	length int32
}

func (p *pages[T]) add(value T) {
	if p.length%pageSize == 0 {
		var page []T // the first grows as needed: most decisions are short
		if p.length > 0 {
			page = make([]T, 0, pageSize)
		}
		p.all = append(p.all, page)
	}
	last := &p.all[len(p.all)-1]
	*last = append(*last, value)
	p.length++
}

func (p *pages[T]) at(i int32) *T { return &p.all[i/pageSize][i%pageSize] }

// pick returns the values at some indices.
func (p *pages[T]) pick(indices []int32) []T {
	return xslices.Map(indices, func(i int32) T { return *p.at(i) })
}

// byNode turns an adapter's way of naming states, which may be nil, into one of naming nodes.
func byNode[S any](states *pages[S], name func(S) string) func(node int32) string {
	if name == nil {
		return func(int32) string { return "" }
	}
	return func(node int32) string { return name(*states.at(node)) }
}
