package rules

import "testing"

func TestEastrandyGoesEastWithExactlyItsBias(t *testing.T) {
	for _, c := range []struct {
		legal []Move
		want  [Stop + 1]float64
	}{
		{[]Move{North, South, East}, [...]float64{North: 0.25, South: 0.25, East: 0.5, Stop: 0}},
		{[]Move{North, West}, [...]float64{North: 0.5, West: 0.5, Stop: 0}},
		{[]Move{East}, [...]float64{East: 1, Stop: 0}},
	} {
		var legal MoveSet
		for _, move := range c.legal {
			legal = legal.With(move)
		}
		if got := eastOrElse(legal, 0.5); got != c.want {
			t.Errorf("%v: %v", c.legal, got)
		}
	}
}
