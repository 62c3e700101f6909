package diagram

import "math"

// point is a place or a direction in pixels. y grows downward.
type point struct{ x, y float64 }

func (p point) String() string             { return number(p.x) + " " + number(p.y) }
func (p point) plus(q point) point         { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point        { return point{p.x - q.x, p.y - q.y} }
func (p point) shift(dx, dy float64) point { return point{p.x + dx, p.y + dy} }
func (p point) times(k float64) point      { return point{p.x * k, p.y * k} }
func (p point) length() float64            { return math.Hypot(p.x, p.y) }
func (p point) normal() point              { return point{p.y, -p.x} }

// toward returns the point that lies a share of the way to another.
func (p point) toward(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

// unit returns a direction with length 1. That of no direction is up.
func (p point) unit() point {
	if p.length() == 0 {
		return point{0, -1}
	}
	return p.times(1 / p.length())
}

// polar returns the point at a distance from p, in a direction given in turns, clockwise from the right.
func (p point) polar(distance, turns float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return p.shift(distance*cos, distance*sin)
}

// box is an upright rectangle.
type box struct{ low, high point }

func boxAround(middle point, width, height float64) box {
	return box{middle.shift(-width/2, -height/2), middle.shift(width/2, height/2)}
}

func (b box) middle() point        { return b.low.toward(b.high, 0.5) }
func (b box) grown(by float64) box { return box{b.low.shift(-by, -by), b.high.shift(by, by)} }
func (b box) moved(by point) box   { return box{b.low.plus(by), b.high.plus(by)} }

func (b box) holds(p point) bool {
	return p.x >= b.low.x && p.x <= b.high.x && p.y >= b.low.y && p.y <= b.high.y
}

func (b box) union(c box) box {
	return box{point{min(b.low.x, c.low.x), min(b.low.y, c.low.y)}, point{max(b.high.x, c.high.x), max(b.high.y, c.high.y)}}
}

// overlap returns the width and the height of what two boxes share. One is negative if they are apart.
func (b box) overlap(c box) point {
	return point{min(b.high.x, c.high.x) - max(b.low.x, c.low.x), min(b.high.y, c.high.y) - max(b.low.y, c.low.y)}
}

func (b box) sharedArea(c box) float64 {
	shared := b.overlap(c)
	return max(0, shared.x) * max(0, shared.y)
}

func clamp(x, least, most float64) float64 { return max(least, min(x, most)) }
