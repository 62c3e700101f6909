package rules

import (
	"fmt"
	"math"
	"strings"
)

// Vec is a place on the pitch, or the way from one to another.
type Vec struct{ X, Y float64 }

// Plus returns a + b.
func (a Vec) Plus(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Minus returns a - b.
func (a Vec) Minus(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Times returns a scaled by k.
func (a Vec) Times(k float64) Vec { return Vec{a.X * k, a.Y * k} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y }

// Distance returns the distance to b.
func (a Vec) Distance(b Vec) float64 { return math.Sqrt(a.Squared(b)) }

// Squared returns the square of the distance to b.
func (a Vec) Squared(b Vec) float64 {
	dx, dy := a.X-b.X, a.Y-b.Y
	return dx*dx + dy*dy
}

// Within reports whether b is nearer than a distance.
func (a Vec) Within(distance float64, b Vec) bool { return a.Squared(b) < distance*distance }

// Toward returns the place that lies a distance from a in the direction of b, or b if that is nearer.
func (a Vec) Toward(b Vec, distance float64) Vec {
	whole := a.Distance(b)
	if whole <= distance {
		return b
	}
	return a.Plus(b.Minus(a).Times(distance / whole))
}

// Bearing returns the direction from a to b, in degrees.
func (a Vec) Bearing(b Vec) float64 { return math.Atan2(b.Y-a.Y, b.X-a.X) * (180 / math.Pi) }

// Heading returns the vector of length 1 in a direction.
func Heading(degrees float64) Vec {
	sin, cos := math.Sincos(degrees * (math.Pi / 180))
	return Vec{cos, sin}
}

// String writes a place in whole numbers.
func (a Vec) String() string {
	return strings.ReplaceAll(fmt.Sprintf("(%.0f,%.0f)", a.X, a.Y), "-0", "0")
}
