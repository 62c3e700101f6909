package rules

// InArea reports whether a place, in a team's own coordinates, is in its penalty area.
func InArea(x, y int) bool { return x <= -AreaLine && y >= -AreaSide && y <= AreaSide }

// CrowdExempt reports whether a place, in a team's own coordinates, is spared by the crowd rule.
func CrowdExempt(at Vec) bool { return at.Within(ExemptRadius, Vec{-HalfLength, 0}) }

func (e *Engine) clearArea(s *State, side Side) {
	var listed [TeamSize]int
	count := 0
	sign := side.Sign()
	for n := range TeamSize {
		if p := &s.Players[side][n]; p.Ban == 0 && InArea(sign*p.X, p.Y) {
			listed[count] = n
			count++
		}
	}
	if count > AreaLimit {
		e.sendOff(s, side, listed, count, AreaLimit, AreaBan)
	}
}

func (e *Engine) clearCrowd(s *State, side Side) {
	var listed [TeamSize]int
	count := 0
	ball := s.Ball.At()
	for n := range TeamSize {
		if p := &s.Players[side][n]; p.Ban == 0 && p.At().Within(CrowdRadius, ball) && !CrowdExempt(p.At().Times(float64(side.Sign()))) {
			listed[count] = n
			count++
		}
	}
	if count > CrowdLimit {
		e.sendOff(s, side, listed, count, CrowdLimit, CrowdBan)
	}
}

// sendOff bans listed players at random until few enough remain.
func (e *Engine) sendOff(s *State, side Side, listed [TeamSize]int, count, limit, counter int) {
	for ; count > limit; count-- {
		i := e.Chance.Offender(side, listed[:count])
		n := listed[i]
		copy(listed[i:], listed[i+1:])
		s.Players[side][n] = Player{Y: -side.Sign() * (HalfWidth + radius(n)), Ban: counter}
		if b := &s.Ball; b.OwnedBy(side, n) {
			*b = Ball{X: b.X, Y: b.Y}
		}
		e.Bans = append(e.Bans, Ban{side, n, counter})
	}
}
