package search

import "unsafe"

// frontier hands out node indices, best first. It is a binary heap without ties,
// so a search replays exactly.
type frontier struct {
	// inOrder makes it a plain queue that stores nothing: the nodes leave in the
	// order they were made.
	inOrder bool
	next    int32
	heap    []entry
}

type entry struct {
	priority, tie float64
	age           int32 // lower leaves first
	node          int32
}

func (a *entry) before(b *entry) bool {
	if a.priority != b.priority {
		return a.priority < b.priority
	}
	if a.tie != b.tie {
		return a.tie < b.tie
	}
	return a.age < b.age
}

func (f *frontier) clear() { f.next, f.heap = 0, f.heap[:0] }

func (f *frontier) bytes() int64 { return int64(len(f.heap)) * int64(unsafe.Sizeof(entry{})) }

func (f *frontier) push(priority, tie float64, node int32, newestFirst bool) {
	e := entry{priority, tie, node, node}
	if newestFirst {
		e.age = -node
	}
	f.heap = append(f.heap, e)
	i := len(f.heap) - 1
	for i > 0 && e.before(&f.heap[(i-1)/2]) {
		f.heap[i] = f.heap[(i-1)/2]
		i = (i - 1) / 2
	}
	f.heap[i] = e
}

// pop removes the best node. A plain queue has no priorities, and leaves them at 0.
func (f *frontier) pop() entry {
	if f.inOrder {
		f.next++
		return entry{node: f.next - 1}
	}
	return f.popHeap()
}

func (f *frontier) popHeap() entry {
	best, last := f.heap[0], f.heap[len(f.heap)-1]
	f.heap = f.heap[:len(f.heap)-1]
	if len(f.heap) == 0 {
		return best
	}
	i := 0
	for child := 1; child < len(f.heap); child = 2*i + 1 {
		if child+1 < len(f.heap) && f.heap[child+1].before(&f.heap[child]) {
			child++
		}
		if !f.heap[child].before(&last) {
			break
		}
		f.heap[i], i = f.heap[child], child
	}
	f.heap[i] = last
	return best
}
