package xslices

import (
	"slices"
	"strconv"
	"testing"
)

func isEven(n int) bool { return n%2 == 0 }

func TestEachFunctionKeepsTheOrderAndItsArgument(t *testing.T) {
	numbers := []int{3, 4, 3, 2, 4}
	if got := Map(numbers, strconv.Itoa); !slices.Equal(got, []string{"3", "4", "3", "2", "4"}) {
		t.Errorf("Map gives %q", got)
	}
	if got := Filter(numbers, isEven); !slices.Equal(got, []int{4, 2, 4}) {
		t.Errorf("Filter gives %v", got)
	}
	if got := Unique(numbers); !slices.Equal(got, []int{3, 4, 2}) {
		t.Errorf("Unique gives %v", got)
	}
	if first, found := Find(numbers, isEven); first != 4 || !found {
		t.Errorf("Find gives %d, %v", first, found)
	}
	if Count(numbers, isEven) != 3 || All(numbers, isEven) || !All(numbers[3:], isEven) {
		t.Error("Count or All is wrong")
	}
	negated := func(n int) int { return -n }
	square := func(n int) int { return n * n }
	if Sum(numbers, square) != 54 || Max(numbers, square) != 16 || Max(numbers, negated) != 0 {
		t.Error("Sum or Max is wrong")
	}
	if !slices.Equal(numbers, []int{3, 4, 3, 2, 4}) {
		t.Errorf("the argument has become %v", numbers)
	}
}

func TestAnEmptySlice(t *testing.T) {
	var none []int
	_, found := Find(none, isEven)
	if Map(none, strconv.Itoa) == nil || Filter(none, isEven) != nil || !All(none, isEven) || found {
		t.Error("Map must be empty and not nil, Filter nil, All true, and Find must find nothing")
	}
}
