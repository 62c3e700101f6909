package soccer

import (
	"fmt"
	"math"
	"strings"
)

// vec is a place on the pitch, or the way from one to another.
type vec struct{ x, y float64 }

func (a vec) plus(b vec) vec         { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec        { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec    { return vec{a.x * k, a.y * k} }
func (a vec) dot(b vec) float64      { return a.x*b.x + a.y*b.y }
func (a vec) distance(b vec) float64 { return math.Sqrt(a.squared(b)) }

// squared returns the square of the distance to b.
func (a vec) squared(b vec) float64 {
	dx, dy := a.x-b.x, a.y-b.y
	return dx*dx + dy*dy
}

func (a vec) within(distance float64, b vec) bool { return a.squared(b) < distance*distance }

// toward returns the place that lies a distance from a in the direction of b, or b if that is nearer.
func (a vec) toward(b vec, distance float64) vec {
	whole := a.distance(b)
	if whole <= distance {
		return b
	}
	return a.plus(b.minus(a).times(distance / whole))
}

// bearing returns the direction from a to b, in degrees.
func (a vec) bearing(b vec) float64 { return math.Atan2(b.y-a.y, b.x-a.x) * (180 / math.Pi) }

// heading returns the vector of length 1 in a direction.
func heading(degrees float64) vec {
	sin, cos := math.Sincos(degrees * (math.Pi / 180))
	return vec{cos, sin}
}

// String writes a place in whole numbers.
func (a vec) String() string {
	return strings.ReplaceAll(fmt.Sprintf("(%.0f,%.0f)", a.x, a.y), "-0", "0")
}
