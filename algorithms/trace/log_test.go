package trace

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"unsafe"
)

func TestSeekingAgreesWithCountingFromTheStart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	log := NewLog(5 * pageSize)
	var ends []int
	pushes := []int{0}
	for i := range 3*pageSize + 7 {
		// One step spans a whole page.
		e := Event{Kind: Kind(random.IntN(int(kinds))), Node: int32(i), Opens: random.IntN(4) == 0 && i/pageSize != 1}
		log.Append(e)
		if e.Opens {
			ends = append(ends, i)
		}
		pushes = append(pushes, pushes[i])
		if e.Kind == Push {
			pushes[i+1]++
		}
	}
	for step, want := range append(ends, log.Len()) {
		if got := log.End(step); got != want || log.Tally(got).Steps != step {
			t.Fatalf("step %d ends at %d after %d steps, want %d", step, got, log.Tally(got).Steps, want)
		}
	}
	for position, want := range pushes {
		if tally := log.Tally(position); tally.Count(Push) != want {
			t.Fatalf("%d pushes at %d, want %d", tally.Count(Push), position, want)
		}
		if position < log.Len() && int(log.At(position).Node) != position {
			t.Fatalf("event %d is %+v", position, log.At(position))
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	log := NewLog(2)
	if !log.Append(Event{Node: 1}) || !log.Append(Event{Node: 2}) || log.Append(Event{Node: 3}) || log.Len() != 2 {
		t.Errorf("a log for 2 events holds %d", log.Len())
	}
	if size := unsafe.Sizeof(Event{}); size != 32 {
		t.Errorf("an event takes %d bytes; the documented limits assume 32", size)
	}
}

func ExampleLog() {
	log := NewLog(100)
	log.Append(Event{Kind: Push, Node: 0})
	log.Append(Event{Kind: Pop, Node: 0, Opens: true})
	log.Append(Event{Kind: Expand, Node: 0})
	log.Append(Event{Kind: Push, Node: 1, Parent: 0})
	log.Append(Event{Kind: Push, Node: 2, Parent: 0})
	for step := range 2 {
		tally := log.Tally(log.End(step))
		fmt.Printf("step %d: %d expanded, %d waiting\n", step, tally.Count(Expand), tally.Frontier)
	}
	// Output:
	// step 0: 0 expanded, 1 waiting
	// step 1: 1 expanded, 2 waiting
}
